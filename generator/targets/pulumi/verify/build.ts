// Compiles a generated package without installing anything into it.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { cacheFolder, PACKAGE_ROOT } from '../../../installation.js';
import { sha256 } from '../../kit/archive.js';
import { run } from '../../kit/process.js';

interface Manifest {
  name: string;
  pulumi: { name: string };
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

export interface BuiltPackage {
  folder: string;
  npmName: string;
  pluginName: string;
  /** The `node_modules` that holds its dependencies. */
  libraries: string;
}

/** Installs them once for each set of versions. */
async function installLibraries(manifest: Manifest, progress: (message: string) => void): Promise<string> {
  const text = JSON.stringify({
    private: true,
    dependencies: { ...manifest.dependencies, ...manifest.devDependencies },
  });
  // The plugin's archive holds these libraries, so those that they need in turn must be pinned too.
  const lock = readFileSync(join(PACKAGE_ROOT, 'dist/pinned-libraries.json'), 'utf8');
  const folder = join(cacheFolder(), `pulumi-libraries-${sha256(text + lock).slice(0, 12)}`);
  if (!existsSync(folder)) {
    progress("installing the Pulumi package's dependencies, once");
    mkdirSync(cacheFolder(), { recursive: true });
    const partial = mkdtempSync(`${folder}.partial-`);
    try {
      writeFileSync(join(partial, 'package.json'), text);
      writeFileSync(join(partial, 'package-lock.json'), lock);
      await run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'], {
        cwd: partial,
      });
      renameSync(partial, folder);
    } catch (cause) {
      // Another run may have finished first.
      if (!existsSync(folder)) throw cause;
    } finally {
      rmSync(partial, { recursive: true, force: true });
    }
  }
  return join(folder, 'node_modules');
}

export async function buildPackage(
  source: string,
  folder: string,
  progress: (message: string) => void,
  compilerFlags: string[] = [],
): Promise<BuiltPackage> {
  const manifest = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8')) as Manifest;
  const libraries = await installLibraries(manifest, progress);
  progress('compiling the Pulumi package');
  cpSync(source, folder, {
    recursive: true,
    filter: (path) => path === source || basename(path) !== 'node_modules',
  });
  symlinkSync(libraries, join(folder, 'node_modules'), 'junction');
  await run(process.execPath, [join(libraries, 'typescript/bin/tsc'), ...compilerFlags], { cwd: folder });
  return { folder, libraries, npmName: manifest.name, pluginName: manifest.pulumi.name };
}
