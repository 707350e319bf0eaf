// Rendered units on disk, named by a hash of all their inputs. The cache lives outside the root, where a
// pull request cannot plant an entry. Any trouble with it only costs time.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { attempt, cachePath, readCacheFile } from './file.js';
import { hashOf } from '../../compiler/hash.js';
import { renderCacheFolder } from '../../installation.js';
import type { Blob, HeldBlob, StoredBlob, Unit } from '../unit.js';

/** A pack turned out to be damaged or gone after its entry had been trusted. */
export class DamagedCache extends Error {}

const MOST_BYTES = 2 ** 30;
const MOST_FILES = 30_000;
const PRUNE_INTERVAL_MS = 3_600_000;

function readExtent({ pack, offset, length }: StoredBlob): Buffer {
  const descriptor = openSync(cachePath(pack), 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}

/** May throw `DamagedCache`. */
export function bytesOf(blob: Blob): Buffer {
  // Bytes from another thread arrive as a plain array. This shares their memory.
  if ('bytes' in blob) return Buffer.from(blob.bytes.buffer, blob.bytes.byteOffset, blob.bytes.length);
  const bytes = attempt(() => readExtent(blob));
  if (!bytes || hashOf(bytes) !== blob.hash) throw new DamagedCache(blob.pack);
  return bytes;
}

/** Reads the entry alone, and none of its blobs. */
export function storedUnit(key: string): Unit | undefined {
  const entry = readCacheFile(key);
  return entry && (JSON.parse(entry.toString()) as Unit);
}

export class UnitStore {
  private readonly folder = renderCacheFolder();
  private isPrepared = false;

  has(key: string): boolean {
    return existsSync(cachePath(key));
  }

  /** Writes the blobs that no earlier pack holds, and gives the unit's entry. Undefined if that fails. */
  pack(unit: Unit): string | undefined {
    const blobs = [
      unit.summary,
      unit.shares,
      ...Object.values(unit.fragments),
      ...unit.files.map(({ blob }) => blob),
    ];
    const held = blobs.filter((blob): blob is HeldBlob => blob !== undefined && 'bytes' in blob);
    // Named by its contents, so that nothing else can take the place of what a later entry points into.
    const pack = hashOf(`pack ${held.map(({ hash }) => hash).join()}`);
    let end = 0;
    const place = (blob: Blob): StoredBlob => {
      if (!('bytes' in blob)) return blob;
      const [offset, { length }] = [end, blob.bytes];
      end += length;
      return { hash: blob.hash, pack, offset, length };
    };
    const stored: Unit = {
      ...unit,
      summary: unit.summary && place(unit.summary),
      shares: unit.shares && place(unit.shares),
      fragments: Object.fromEntries(
        Object.entries(unit.fragments).map(([name, blob]) => [name, place(blob)]),
      ),
      files: unit.files.map((file) => ({ ...file, blob: place(file.blob) })),
    };
    const draft = cachePath(`${pack}.${process.pid}`);
    const entry = attempt(() => {
      this.prepare();
      writeFileSync(draft, Buffer.concat(held.map(({ bytes }) => bytes)));
      renameSync(draft, cachePath(pack));
      return JSON.stringify(stored);
    });
    attempt(() => rmSync(draft, { force: true }));
    return entry;
  }

  private prepare(): void {
    if (this.isPrepared) return;
    this.isPrepared = true;
    mkdirSync(this.folder, { recursive: true });
    const stamp = join(this.folder, 'pruned');
    if (Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0) < PRUNE_INTERVAL_MS) return;
    writeFileSync(stamp, '');
    this.prune();
  }

  /** Removes the oldest entries that are beyond the limits. */
  private prune(): void {
    const entries = readdirSync(this.folder)
      .filter((name) => /^[0-9a-f]{40}(\.\d+)?$/.test(name))
      .map((name) => ({
        path: join(this.folder, name),
        stats: statSync(join(this.folder, name), { throwIfNoEntry: false }),
      }))
      .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
    let total = 0;
    entries.forEach(({ path, stats }, position) => {
      total += stats?.size ?? 0;
      if (total > MOST_BYTES || position >= MOST_FILES) rmSync(path, { force: true });
    });
  }
}
