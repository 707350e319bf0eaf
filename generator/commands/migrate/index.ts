// Rewrites Terraform configuration from one resource type to the counterpart that a `mapping.yaml` gives it.
import { realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import {
  error,
  InputError,
  startOf,
  UsageError,
  type Diagnostic,
} from '../../compiler/diagnostics/diagnostic.js';
import { tidy } from '../../compiler/diagnostics/report.js';
import { createFiles } from '../../build/write/create-files.js';
import { finalText, importWarnings } from './addresses.js';
import { loadCounterparts, rootWithMappings, type Counterpart } from './counterparts.js';
import { loadParser } from '../../formats/hcl/parse.js';
import { migrateModule } from './module.js';
import { unifiedDiff } from './patch.js';
import { hclNameOf } from './routes.js';
import { readModules } from './workspace.js';

export interface MigrateOptions {
  /** The Terraform configuration. Folders below it are migrated too. */
  folder: string;
  /** Where the mappings are. Defaults to the current folder, or to the package if that has none. */
  root?: string;
  /** The configuration's own name for the generated provider, where another provider has the usual one. */
  provider?: string;
  write?: boolean;
}

export interface Migration {
  /** The files that change, with paths from the folder. */
  changes: { path: string; diff: string }[];
  moves: { file: string; from: string; to: string }[];
  /** An error is a resource that was left as it was. A warning is a setting that was dropped, or an id to check. */
  diagnostics: Diagnostic[];
  /** What to know before applying. */
  advice: string[];
}

/** Mistakes in definitions get paths from the folder too, like every other finding of a migration. */
function counterpartsFor(folder: string, root: string): Map<string, Counterpart> {
  try {
    return loadCounterparts(root);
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

/** Guards that the new type has, and switches on by default. */
function adviceFor(type: Counterpart): string[] {
  if (type.kind !== 'resource') return [];
  const { from, to } = type.mapping;
  return to.resource.fields
    .filter((field) => field.blocksDelete && field.defaultValue === true)
    .filter(({ name }) => !from.resource.fields.some((field) => field.name === name))
    .map((field) => `${type.to} refuses to be destroyed until you apply ${hclNameOf(field)} = false.`);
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
    if (!other.bytes.equals(file.bytes)) {
      const message = `${file.path} and ${other.path} are one file, which their modules need changed in different ways`;
      throw new InputError([
        error('shared-file', startOf(file.path), message, 'Replace the link with a copy.'),
      ]);
    }
  }
  return new Map(
    [...byTarget.values()].filter(({ changed }) => changed).map(({ path, bytes }) => [path, bytes]),
  );
}

/** Writes every changed file or none. Throws `InputError`, with paths from the folder, if a file does not parse. */
export async function migrateTerraform(options: MigrateOptions): Promise<Migration> {
  if (options.provider !== undefined && !/^[a-z][a-z0-9-]*$/.test(options.provider))
    throw new UsageError(
      `"${options.provider}" is not a provider's local name. Give its key in required_providers.`,
    );
  const folder = resolve(options.folder);
  const counterparts = counterpartsFor(folder, rootWithMappings(resolve(options.root ?? '.')));
  const parse = await loadParser();
  const modules = readModules(folder, parse).map((module) => ({
    ...module,
    ...migrateModule(module, counterparts, parse, options.provider),
  }));
  const files = modules.flatMap((module) =>
    module.files.map((file) => {
      const { path, text, asSaved, encode } = file;
      const [before, after] = [asSaved(text), asSaved(finalText(file, module, modules, parse))];
      return { path, before, after, changed: after !== before, bytes: encode(after) };
    }),
  );
  const writes = filesToWrite(folder, files);
  if (options.write) createFiles(folder, writes, { force: true });
  const moved = modules.flatMap((module) => module.moved);
  return {
    changes: files
      .filter(({ changed }) => changed)
      .map(({ path, before, after }) => ({ path, diff: unifiedDiff(path, before, after) })),
    moves: moved.map(({ file, type, name }) => ({
      file: file.path,
      from: `${type.from}.${name}`,
      to: `${type.to}.${name}`,
    })),
    diagnostics: tidy(
      modules.flatMap((module) => [...module.diagnostics, ...importWarnings(module, modules)]),
    ),
    advice: [...new Set(moved.flatMap(({ type }) => adviceFor(type)))],
  };
}
