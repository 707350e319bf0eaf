// Compares one target's folder with what would be generated. Nothing here writes.
import { lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { remembered } from '../../compiler/collections.js';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { GENERATED_MARK } from '../../targets/kit/header.js';
import { hashOf } from '../../compiler/hash.js';
import type { GeneratedFile, GeneratedFiles } from './file.js';
import type { KnownHashes } from './known-hashes.js';
import {
  formatManifest,
  isSafePath,
  parseManifest,
  readManifestText,
  shortHash,
  type ManifestEntry,
} from './manifest.js';

/**
 * `stale`: as we wrote it, from older inputs. `edited`: changed since we wrote it. `conflicted`: by a merge.
 * `leftover`: ours, but no longer generated. `blocked`: something that is not ours is in the way.
 */
export type FileState = 'missing' | 'stale' | 'edited' | 'conflicted' | 'leftover' | 'blocked';

export interface FileDifference {
  path: string;
  state: FileState;
  /** What belongs there. */
  file?: GeneratedFile;
}

export interface Comparison {
  folder: string;
  differences: FileDifference[];
  unchanged: number;
  /** No longer generated, and edited since we wrote them. They leave the manifest, and stay on the disk. */
  kept: string[];
  recorded: ManifestEntry[];
  entries: ManifestEntry[];
  /** The manifest as it should be. */
  manifest: string;
  manifestIsCurrent: boolean;
  known?: KnownHashes;
}

const HEADER_BYTES = 600;
const hasMark = (bytes: Buffer) => bytes.subarray(0, HEADER_BYTES).includes(GENERATED_MARK);

/** Git wrote those lines, so replacing the file loses nobody's work. */
const hasConflict = (bytes: Buffer) => /^<{7} .*^={7}\r?$.*^>{7} /ms.test(bytes.toString());

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (failure) {
    if ((failure as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined;
    throw failure;
  }
}

/** Whether a path's folders are all real ones, or absent: a link among them could lead anywhere. */
function reachability(folder: string): (path: string) => boolean {
  const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')));
  const isReal: (path: string) => boolean = remembered(
    (path) => path === '' || (isReal(parentOf(path)) && statOf(`${folder}/${path}`)?.isDirectory() !== false),
  );
  return (path) => isReal(parentOf(path));
}

function stateOf(
  folder: string,
  path: string,
  file: GeneratedFile,
  recordedHashes: string[] | undefined,
  known: KnownHashes | undefined,
): FileState | undefined {
  const stats = statOf(`${folder}/${path}`);
  if (!stats) return 'missing';
  if (!stats.isFile()) return 'blocked';
  const read = () => readFileSync(`${folder}/${path}`);
  const hash = known ? known.hashOf(path, stats) : hashOf(read());
  const lostMode = file.executable && process.platform !== 'win32' && (stats.mode & 0o100) === 0;
  if (hash === file.hash) return lostMode ? 'edited' : undefined;
  if (recordedHashes?.includes(shortHash(hash))) return 'stale';
  if (recordedHashes && hasConflict(read())) return 'conflicted';
  // The header vouches for a file whose manifest was lost. One that has lost its header is someone's own now.
  const isMarked = hasMark(read());
  if (!recordedHashes) return isMarked ? 'stale' : 'blocked';
  return isMarked || !hasMark(file.bytes) || stats.size === 0 ? 'edited' : 'blocked';
}

/** A checkout may have changed its line ends, which loses nobody's work. */
function isAsWritten(bytes: Buffer, recordedHashes: string[]): boolean {
  const forms = [bytes, bytes.toString().replaceAll('\r\n', '\n')];
  return forms.some((form) => recordedHashes.includes(shortHash(hashOf(form))));
}

/** `inScope` says which products' files may be touched; the others keep their place in the manifest. */
export function compareFolder(
  folder: string,
  files: GeneratedFiles,
  inScope: (product?: string) => boolean,
  known?: KnownHashes,
): Comparison {
  const manifestText = readManifestText(folder);
  const recorded = parseManifest(manifestText ?? '', folder);
  const hashes = new Map<string, string[]>();
  for (const { path, hash } of recorded) hashes.set(path, [...(hashes.get(path) ?? []), hash]);
  const isReachable = reachability(folder);
  const entries = recorded.filter((entry) => !inScope(entry.product));
  const differences: FileDifference[] = [];
  let unchanged = 0;
  for (const [path, file] of files) {
    if (!isSafePath(path))
      throw new UsageError(`Refusing to write "${path}", which is not a plain path inside ${folder}.`);
    if (!inScope(file.product)) continue;
    entries.push({ path, hash: shortHash(file.hash), product: file.product });
    const state = isReachable(path) ? stateOf(folder, path, file, hashes.get(path), known) : 'blocked';
    if (state) differences.push({ path, state, file });
    else unchanged++;
  }
  const current = new Set(entries.map((entry) => entry.path));
  const kept: string[] = [];
  for (const [path, recordedHashes] of hashes) {
    if (current.has(path) || !isReachable(path) || !statOf(join(folder, path))?.isFile()) continue;
    const bytes = readFileSync(join(folder, path));
    if (isAsWritten(bytes, recordedHashes)) differences.push({ path, state: 'leftover' });
    else if (hasMark(bytes)) kept.push(path);
  }
  const manifest = formatManifest(entries);
  return {
    folder,
    differences,
    unchanged,
    kept,
    recorded,
    entries,
    manifest,
    manifestIsCurrent: manifestText === manifest,
    known,
  };
}

/** Folders in which tools build, and may copy our headers. */
const BUILD_FOLDERS = new Set(['node_modules', 'bin', 'dist', 'lib', 'vendor', '__pycache__']);

/** Files that have our header but are in no manifest. `generate` cannot be sure of those, so it leaves them. */
export function unlistedFiles({ folder, entries, recorded }: Comparison): string[] {
  const listed = new Set([...entries, ...recorded].map((entry) => entry.path));
  const search = (prefix: string): string[] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((item) => {
      const path = prefix + item.name;
      if (item.name.startsWith('.') || listed.has(path)) return [];
      if (item.isDirectory()) return BUILD_FOLDERS.has(item.name) ? [] : search(`${path}/`);
      const isSource = item.isFile() && /\.\w{2,6}$/.test(item.name) && !item.name.endsWith('.exe');
      return isSource && hasMark(readFileSync(join(folder, path))) ? [path] : [];
    });
  return statOf(folder) ? search('').sort() : [];
}
