// What both migrations share: their options, and the way from each module's new texts to diffs and files.
import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createFiles } from '../../build/write/create-files.js';
import {
  diagnostic,
  InputError,
  startOf,
  UsageError,
  type Diagnostic,
} from '../../compiler/diagnostics/diagnostic.js';
import { tidy } from '../../compiler/diagnostics/report.js';
import { PACKAGE_KEYS } from '../../targets/terraform/keys.js';
import { withAddresses, type ImportEdits } from './addresses.js';
import { unifiedDiff } from './patch.js';
import { addressOf, type Renaming, type Subject } from './subjects.js';
import type { BrokenModule, Module, Workspace } from './workspace.js';

export interface MigrationOptions {
  /** The Terraform configuration. Folders below it are migrated too. */
  folder: string;
  /** Where the definitions are. Defaults to the current folder, or to the package if that has none. */
  root?: string;
  /** What the generated provider's type names start with. Defaults to the root's. */
  prefix?: string;
  write?: boolean;
}

export interface Migration {
  /** The files that change, with paths from the folder. */
  changes: { path: string; diff: string }[];
  moves: { file: string; from: string; to: string }[];
  /** An error is something that was left as it was. A warning is something to know of what was done. */
  diagnostics: Diagnostic[];
  /** What to know before applying. */
  advice: string[];
}

export interface ModuleMigration<Type extends Renaming> {
  /** The new text of each file, by path. */
  texts: Map<string, string>;
  moved: Subject<Type>[];
  diagnostics: Diagnostic[];
}

export function checkPrefix(prefix: string | undefined): void {
  if (prefix !== undefined && !new RegExp(String(PACKAGE_KEYS.prefix.pattern)).test(prefix))
    throw new UsageError(`"${prefix}" is not a prefix. Use lower-case letters and digits, such as gcp.`);
}

/** Mistakes in definitions get paths from the folder too, like every other finding of a migration. */
export function fromDefinitions<T>(folder: string, root: string, load: () => T): T {
  try {
    return load();
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    const rebased = ({ location }: Diagnostic) => ({
      ...location,
      file: relative(folder, join(root, location.file)),
    });
    throw new InputError(
      cause.diagnostics.map((diagnostic) => ({ ...diagnostic, location: rebased(diagnostic) })),
    );
  }
}

/** A file that several modules link to is written once, and only if they all need the same of it. */
function filesToWrite(
  folder: string,
  files: { path: string; bytes: Buffer; changed: boolean }[],
): Map<string, Buffer> {
  const byTarget = new Map<string, (typeof files)[number]>();
  for (const file of files) {
    const target = realpathSync(join(folder, file.path));
    const other = byTarget.get(target) ?? file;
    byTarget.set(target, other);
    if (!other.bytes.equals(file.bytes))
      throw new InputError([
        diagnostic('shared-file', startOf(file.path), { file: file.path, other: other.path }),
      ]);
  }
  return new Map(
    [...byTarget.values()].filter(({ changed }) => changed).map(({ path, bytes }) => [path, bytes]),
  );
}

/** A syntax error is no failure of the migration where the module has nothing to migrate. */
function problemsOf({ folder, problems, text }: BrokenModule, types: string[]): Diagnostic[] {
  const isUnrelated =
    problems.every(({ code }) => code === 'hcl-syntax') && !types.some((type) => text.includes(type));
  return problems.map((problem) => ({
    ...problem,
    message: `${problem.message}, so the module in ${folder} is left as it was`,
    severity: isUnrelated ? 'warning' : 'error',
  }));
}

export interface Outcome<Type extends Renaming> {
  /** The names of the types that were looked for. */
  types: string[];
  modules: Map<Module, ModuleMigration<Type>>;
  importEdits: ImportEdits<Type>;
  advice: string[];
}

/** Writes every changed file or none. */
export function conclude<Type extends Renaming>(
  { folder, broken, parse }: Workspace,
  { types, modules, importEdits, advice }: Outcome<Type>,
  write = false,
): Migration {
  const moved = new Map([...modules].map(([module, migration]) => [module, migration.moved]));
  const files = [...modules].flatMap(([module, { texts }]) =>
    module.files.map((file) => {
      const { path, text, asSaved, encode } = file;
      const migrated = withAddresses(texts.get(path) ?? text, file, module, { moved, parse, importEdits });
      const [before, after] = [asSaved(text), asSaved(migrated)];
      return { path, before, after, changed: after !== before, bytes: encode(after) };
    }),
  );
  const writes = filesToWrite(folder, files);
  if (write) createFiles(folder, writes, { force: true });
  return {
    changes: files
      .filter(({ changed }) => changed)
      .map(({ path, before, after }) => ({ path, diff: unifiedDiff(path, before, after) })),
    moves: [...moved.values()].flat().map((subject) => ({
      file: subject.file.path,
      from: addressOf(subject),
      to: addressOf(subject, subject.type.to),
    })),
    diagnostics: tidy([
      ...broken.flatMap((module) => problemsOf(module, types)),
      ...[...modules.values()].flatMap(({ diagnostics }) => diagnostics),
    ]),
    advice: [...new Set(advice)],
  };
}
