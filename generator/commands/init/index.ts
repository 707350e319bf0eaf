import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { createFiles } from '../../build/write/create-files.js';
import { PACKAGE_ROOT } from '../../installation.js';
import { filesBelow, namesIn } from '../../compiler/load/layout.js';

export interface InitOptions {
  /** The folder to start. It may exist, and hold other things. */
  root: string;
  /** Writes only the editors' schemas, replacing older ones. */
  schemasOnly?: boolean;
}

/** Paths from the root. */
export interface InitResult {
  written: string[];
  /** Files that were there already, such as a README, which stay as they are. */
  kept: string[];
}

/** A package cannot ship hidden files, so the starter spells their dot as `dot-`. */
function shipped(folder: string, into = ''): [string, string][] {
  const source = join(PACKAGE_ROOT, 'docs', folder);
  return filesBelow(source).map((file) => [
    into + file.replace(/^dot-/, '.'),
    readFileSync(join(source, file), 'utf8'),
  ]);
}

/** Starts a root. It refuses one that has products already. */
export function init({ root: folder, schemasOnly = false }: InitOptions): InitResult {
  const root = resolve(folder);
  if (!schemasOnly && namesIn(join(root, 'products')).length > 0)
    throw new UsageError(
      `${root} has products already. To write only the editors' schemas, pass --schemas-only.`,
    );
  const starter = schemasOnly ? [] : shipped('starter');
  const kept = starter.map(([file]) => file).filter((file) => existsSync(join(root, file)));
  const files = new Map([
    ...starter.filter(([file]) => !kept.includes(file)),
    ...shipped('schemas', 'schemas/'),
  ]);
  createFiles(root, files, { force: schemasOnly });
  return { written: [...files.keys()], kept };
}
