// The side that is compared against: another root, or a copy of this one at some commit.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { pathsBesideOverrides } from '../../compiler/load/layout.js';
import { isSafePath } from '../../build/write/manifest.js';
import { CommitCopy, findCommit, unknownBase } from './git.js';

export interface Base {
  /** Holds the definitions, overrides and templates. */
  folder: string;
  /** Makes other paths of the base appear in the folder. */
  fetch(paths: string[]): void;
}

/** Hooks may live anywhere in the root. Editors' schema comments look like such paths too. */
export function hookFilesElsewhere(folder: string): string[] {
  return pathsBesideOverrides(folder).filter((path) => isSafePath(path) && !path.startsWith('docs/schemas/'));
}

/** A folder counts if it is a root. So a branch that shares its name with some other folder still works. */
export async function withBase<T>(root: string, base: string, use: (base: Base) => Promise<T>): Promise<T> {
  if (base === '') throw new UsageError('--base is empty. Give it a git ref or a folder.');
  if (existsSync(resolve(base, 'products'))) return use({ folder: resolve(base), fetch: () => undefined });
  const commit = findCommit(root, base);
  if (!commit) {
    if (!statSync(base, { throwIfNoEntry: false })) throw unknownBase(root, base);
    throw new UsageError(`${resolve(base)} has no products/ folder. Give --base a root, or a git ref.`);
  }
  const copy = new CommitCopy(root, commit, realpathSync(mkdtempSync(join(tmpdir(), 'modsmith-base-'))));
  try {
    copy.fetch(['products', 'overrides', 'templates', 'guides']);
    const hooks = hookFilesElsewhere(copy.folder);
    if (hooks.length > 0) copy.fetch(hooks);
    // Before its first product, a repository has no such folder.
    mkdirSync(join(copy.folder, 'products'), { recursive: true });
    return await use(copy);
  } finally {
    rmSync(copy.folder, { recursive: true, force: true });
  }
}
