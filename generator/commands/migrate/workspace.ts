// Reads a folder of Terraform files. Each folder in it is a module with names of its own.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  error,
  InputError,
  startOf,
  UsageError,
  type Diagnostic,
} from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { decodeSaved, type Saved } from './encoding.js';
import type { Parse } from '../../formats/hcl/parse.js';
import type { SourceFile } from '../../formats/hcl/syntax.js';

const NATIVE_SYNTAX = /\.(tf|tofu|(tf|tofu)test\.hcl)$/;
const JSON_SYNTAX = /\.(tf|tofu)\.json$/;

export interface Module {
  /** From the migrated folder, which is `.` itself. */
  folder: string;
  files: (SourceFile & Saved)[];
  /** Files in Terraform's JSON syntax, which are never rewritten. */
  jsonFiles: { path: string; text: string }[];
}

/** Hidden folders hold downloaded modules, and links to folders lead to code that others may share. */
function listFiles(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => byText(a.name, b.name))
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory()) return listFiles(root, path);
      return NATIVE_SYNTAX.test(path) || JSON_SYNTAX.test(path) ? [path] : [];
    });
}

function readSaved(root: string, path: string): Saved {
  const refuse = (reason: string) =>
    new InputError([error('unreadable-file', startOf(path), `${path} ${reason}`)]);
  try {
    if (statSync(join(root, path)).isFile()) return decodeSaved(readFileSync(join(root, path)));
  } catch (cause) {
    throw refuse(`cannot be read (${(cause as NodeJS.ErrnoException).code ?? 'unknown cause'})`);
  }
  throw refuse('is not a file');
}

/** Tests in `tests/` speak of the module above them. */
function moduleOf(path: string): string {
  const folder = posix.dirname(path);
  return path.endsWith('test.hcl') && posix.basename(folder) === 'tests' ? posix.dirname(folder) : folder;
}

/** Throws `InputError` with every file that cannot be read or parsed. */
export function readModules(root: string, parse: Parse): Module[] {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${root} is not a folder.`);
  const paths = listFiles(root, '.');
  if (paths.length === 0) throw new UsageError(`There are no Terraform files in ${root}.`);
  const modules = new Map<string, Module>();
  const problems: Diagnostic[] = [];
  for (const path of paths) {
    const folder = moduleOf(path);
    const module = modules.get(folder) ?? { folder, files: [], jsonFiles: [] };
    modules.set(folder, module);
    try {
      const saved = readSaved(root, path);
      if (JSON_SYNTAX.test(path)) module.jsonFiles.push({ path, text: saved.text });
      else module.files.push({ ...parse(path, saved.text), ...saved });
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      problems.push(...cause.diagnostics);
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  return [...modules.values()];
}
