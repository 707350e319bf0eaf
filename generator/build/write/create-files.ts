// Puts an importer's files into a root: all of them, or none.
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { diagnostic, InputError, startOf, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { isInside } from '../../compiler/load/text.js';

export interface CreateOptions {
  /** Replaces files that exist with other text. */
  force?: boolean;
}

/** The deepest part of a path that exists, counting a link that leads nowhere. */
function deepestExisting(path: string): string {
  try {
    lstatSync(path);
    return path;
  } catch {
    return deepestExisting(dirname(path));
  }
}

type Content = string | Uint8Array;

function obstacle(root: string, file: string, text: Content, force: boolean): Diagnostic | undefined {
  const at = startOf(file);
  const path = resolve(root, file);
  if (!isInside(root, path)) return diagnostic('outside-root', at, { file });
  const existing = deepestExisting(path);
  const real = existsSync(existing) ? realpathSync(existing) : undefined;
  if (real === undefined || (existsSync(root) && !isInside(realpathSync(root), real)))
    return diagnostic('outside-root/write', at, { file });
  const stats = lstatSync(real);
  if (existing !== path)
    return stats.isDirectory() ? undefined : diagnostic('file-exists/parent', at, { file, parent: existing });
  if (!stats.isFile()) return diagnostic('file-exists/folder', at, { file });
  return force || readFileSync(path).equals(Buffer.from(text))
    ? undefined
    : diagnostic('file-exists', at, { file });
}

/**
 * Writes `files`, whose keys are paths from the root. Throws `InputError` if any is in the way of another
 * file, and in that case, or if a write fails, leaves the root as it was.
 */
export function createFiles(
  rootFolder: string,
  files: ReadonlyMap<string, Content>,
  { force = false }: CreateOptions = {},
): void {
  const root = resolve(rootFolder);
  const obstacles = [...files].flatMap(([file, text]) => obstacle(root, file, text, force) ?? []);
  if (obstacles.length > 0) throw new InputError(obstacles);
  const undo: (() => void)[] = [];
  const backups: string[] = [];
  try {
    for (const [file, text] of files) {
      const named = resolve(root, file);
      const path = existsSync(named) ? realpathSync(named) : named;
      const newFolder = mkdirSync(dirname(path), { recursive: true });
      if (newFolder) undo.push(() => rmSync(newFolder, { recursive: true }));
      const [draft, backup] = [`${path}.${process.pid}.new`, `${path}.${process.pid}.old`];
      const mode = lstatSync(path, { throwIfNoEntry: false })?.mode;
      undo.push(() => rmSync(draft, { force: true }));
      writeFileSync(draft, text, { flag: 'wx', mode });
      if (mode !== undefined) {
        // The umask has narrowed the mode that the draft was made with.
        chmodSync(draft, mode);
        renameSync(path, backup);
        backups.push(backup);
      }
      undo.push(() => (mode === undefined ? rmSync(path, { force: true }) : renameSync(backup, path)));
      renameSync(draft, path);
    }
  } catch (cause) {
    for (const step of undo.reverse()) step();
    throw cause;
  }
  for (const backup of backups) rmSync(backup);
}
