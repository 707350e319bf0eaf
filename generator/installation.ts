import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackageRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findPackageRoot(dirname(folder));
}

/** All the code that is running: `generator/`, or the bundle that the build makes of it. */
export const CODE_FOLDER = dirname(fileURLToPath(import.meta.url));

/** The folder that holds modsmith's own `package.json` and `templates/`. */
export const PACKAGE_ROOT = findPackageRoot(CODE_FOLDER);

export const CORE_SOURCES = join(PACKAGE_ROOT, 'generator/core');

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as { version: string })
    .version;
}

/** Where rendered files and installed tools are kept, outside any root. */
export function cacheFolder(): string {
  const { MODSMITH_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(MODSMITH_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'modsmith'));
}

export const renderCacheFolder = (): string => join(cacheFolder(), 'render');

/** The expression library of Ansible's runtime, which other packages in Python get a copy of. */
export const PYTHON_EXPRESSIONS = 'templates/ansible/runtime/core/cel.py';
