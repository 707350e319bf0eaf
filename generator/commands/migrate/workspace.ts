// Reads a folder of Terraform files. Each folder in it is a module with names of its own.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import {
  diagnostic,
  InputError,
  startOf,
  UsageError,
  type Diagnostic,
} from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { decodeSaved, type Saved } from './saving.js';
import { loadParser, type Parse } from '../../formats/hcl/parse.js';
import { textOf } from '../../core/index.js';
import {
  attributeNamed,
  blocksNamed,
  constantOf,
  type Block,
  type SourceFile,
} from '../../formats/hcl/syntax.js';

const NATIVE_SYNTAX = /\.(tf|tofu|(tf|tofu)test\.hcl)$/;
const JSON_SYNTAX = /\.(tf|tofu)\.json$/;

export interface Module {
  /** From the migrated folder, which is `.` itself. */
  folder: string;
  files: (SourceFile & Saved)[];
  /** Files in Terraform's JSON syntax, which are never rewritten. */
  jsonFiles: { path: string; text: string }[];
}

/** A module with a file that cannot be read or parsed. Nothing in it is changed. */
export interface BrokenModule {
  folder: string;
  problems: Diagnostic[];
  /** All of it that could be read. */
  text: string;
}

export interface Workspace {
  folder: string;
  modules: Module[];
  broken: BrokenModule[];
  parse: Parse;
}

export const isTest = ({ path }: { path: string }): boolean => path.endsWith('test.hcl');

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
  const at = startOf(path);
  try {
    if (statSync(join(root, path)).isFile()) return decodeSaved(readFileSync(join(root, path)), path);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const { code: reason = 'unknown cause' } = cause as NodeJS.ErrnoException;
    throw new InputError([diagnostic('unreadable-file', at, { file: path, reason })]);
  }
  throw new InputError([diagnostic('unreadable-file/kind', at, { file: path })]);
}

/** Tests in `tests/` speak of the module above them. */
function moduleOf(path: string): string {
  const folder = posix.dirname(path);
  return isTest({ path }) && posix.basename(folder) === 'tests' ? posix.dirname(folder) : folder;
}

export async function readWorkspace(named: string): Promise<Workspace> {
  const root = resolve(named);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${root} is not a folder.`);
  const paths = listFiles(root, '.');
  if (paths.length === 0) throw new UsageError(`There are no Terraform files in ${root}.`);
  const workspace: Workspace = { folder: root, modules: [], broken: [], parse: await loadParser() };
  for (const folder of new Set(paths.map(moduleOf))) {
    const module: Module = { folder, files: [], jsonFiles: [] };
    const broken: BrokenModule = { folder, problems: [], text: '' };
    for (const path of paths.filter((other) => moduleOf(other) === folder)) {
      try {
        const saved = readSaved(root, path);
        broken.text += saved.text;
        if (JSON_SYNTAX.test(path)) module.jsonFiles.push({ path, text: saved.text });
        else module.files.push({ ...workspace.parse(path, saved.text), ...saved });
      } catch (cause) {
        if (!(cause instanceof InputError)) throw cause;
        broken.problems.push(...cause.diagnostics);
      }
    }
    if (broken.problems.length > 0) workspace.broken.push(broken);
    else workspace.modules.push(module);
  }
  return workspace;
}

export interface Call {
  caller: Module;
  file: SourceFile;
  block: Block;
  source: string;
  /** Absent if the source is remote, or is not among the modules. */
  callee?: Module;
}

/** The folder that a local source names. */
export const folderOf = (caller: string, source: string): string | undefined =>
  /^\.\.?(\/|$)/.test(source) ? posix.join(caller, source, '.').replace(/\/$/, '') : undefined;

/** `block` is a `module` block. */
export function callOf(caller: Module, file: SourceFile, block: Block, modules: Module[]): Call {
  const written = attributeNamed(block, 'source');
  const source = textOf(written && constantOf(written.value));
  return {
    caller,
    file,
    block,
    source,
    callee: modules.find(({ folder }) => folder === folderOf(caller.folder, source)),
  };
}

export const callsIn = (caller: Module, modules: Module[]): Call[] =>
  caller.files.flatMap((file) =>
    blocksNamed(file, 'module').map((block) => callOf(caller, file, block, modules)),
  );
