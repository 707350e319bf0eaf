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
import { attempt } from './file.js';
import { hashOf } from '../../compiler/hash.js';
import type { Blob, Unit, UnitFile } from '../unit.js';

/** An entry's contents turned out to be wrong after its index had been trusted. */
export class DamagedCache extends Error {}

const MOST_BYTES = 2 ** 30;
const MOST_ENTRIES = 10_000;
const PRUNE_INTERVAL_MS = 3_600_000;
/** An entry starts with its index's hash and length. */
const PREFIX_BYTES = 40 + 10;

interface Extent {
  hash: string;
  offset: number;
  length: number;
}

interface Index extends Omit<Unit, 'summary' | 'fragments' | 'files'> {
  summary?: Extent;
  fragments: Record<string, Extent>;
  files: (Omit<UnitFile, 'blob'> & { blob: Extent })[];
}

const mapValues = <A, B>(record: Record<string, A>, change: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

function readExtent(path: string, offset: number, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}

function storedBlob(path: string, start: number, { hash, offset, length }: Extent): Blob {
  let loaded: Buffer | undefined;
  return {
    hash,
    get bytes() {
      if (loaded) return loaded;
      const bytes = attempt(() => readExtent(path, start + offset, length));
      if (!bytes || hashOf(bytes) !== hash) throw new DamagedCache(path);
      return (loaded = bytes);
    },
  };
}

export class UnitStore {
  private isPrepared = false;

  constructor(private readonly folder: string) {}

  has(key: string): boolean {
    return existsSync(`${this.folder}/${key}`);
  }

  /** Reads the index alone. A blob loads when its bytes are asked for, and may then throw `DamagedCache`. */
  get(key: string): Unit | undefined {
    const path = join(this.folder, key);
    return attempt(() => {
      const prefix = readExtent(path, 0, PREFIX_BYTES).toString('latin1');
      const text = readExtent(path, PREFIX_BYTES, Math.min(Number(prefix.slice(40)), 2 ** 26));
      if (hashOf(Buffer.concat([Buffer.from(key), text])) !== prefix.slice(0, 40)) return undefined;
      const index = JSON.parse(text.toString()) as Index;
      const blobOf = (extent: Extent) => storedBlob(path, PREFIX_BYTES + text.length, extent);
      return {
        ...index,
        summary: index.summary && blobOf(index.summary),
        fragments: mapValues(index.fragments, blobOf),
        files: index.files.map((file) => ({ ...file, blob: blobOf(file.blob) })),
      };
    });
  }

  set(key: string, unit: Unit): void {
    const contents: Uint8Array[] = [];
    let offset = 0;
    const place = ({ hash, bytes }: Blob): Extent => {
      contents.push(bytes);
      return { hash, offset: (offset += bytes.length) - bytes.length, length: bytes.length };
    };
    const index: Index = {
      ...unit,
      summary: unit.summary && place(unit.summary),
      fragments: mapValues(unit.fragments, place),
      files: unit.files.map((file) => ({ ...file, blob: place(file.blob) })),
    };
    const text = Buffer.from(JSON.stringify(index));
    const prefix = Buffer.from(
      hashOf(Buffer.concat([Buffer.from(key), text])) + String(text.length).padStart(10, '0'),
    );
    const draft = join(this.folder, `${key}.${process.pid}`);
    attempt(() => {
      this.prepare();
      writeFileSync(draft, Buffer.concat([prefix, text, ...contents]));
      renameSync(draft, join(this.folder, key));
    });
    attempt(() => rmSync(draft, { force: true }));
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
      if (total > MOST_BYTES || position >= MOST_ENTRIES) rmSync(path, { force: true });
    });
  }
}
