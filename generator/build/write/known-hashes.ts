// Lets `generate` skip reading files that nothing has touched since it last read or wrote them, as git's index does.
// `check` never relies on this.
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { readCacheFile, writeCacheFile } from '../cache/file.js';
import { hashOf } from '../../compiler/hash.js';

type Entry = [path: string, inode: number, changed: number, modified: number, size: number, hash: string];

const entryOf = (path: string, { ino, ctimeMs, mtimeMs, size }: Stats, hash: string): Entry => [
  path,
  ino,
  ctimeMs,
  mtimeMs,
  size,
  hash,
];

/** The hashes of one folder's files. Times are by that folder's file system. */
export class KnownHashes {
  private readonly store: string;
  private readonly entries: Map<string, Entry>;
  private isChanged = false;

  constructor(
    private readonly folder: string,
    private readonly startTime: number,
  ) {
    this.store = hashOf(`hashes ${folder}`);
    const stored = JSON.parse(readCacheFile(this.store)?.toString() ?? '[]') as Entry[];
    this.entries = new Map(stored.map((entry) => [entry[0], entry]));
  }

  hashOf(path: string, stats: Stats): string {
    const [, inode, changed, modified, size, known] = this.entries.get(path) ?? [];
    const isUntouched =
      inode === stats.ino && changed === stats.ctimeMs && modified === stats.mtimeMs && size === stats.size;
    if (known && isUntouched) return known;
    const hash = hashOf(readFileSync(`${this.folder}/${path}`));
    // A file that changed in this tick of the clock could change again in it, and look the same.
    if (stats.ctimeMs < this.startTime) this.set(entryOf(path, stats, hash));
    return hash;
  }

  /** Call this straight after the file is put in place. */
  noteWritten(path: string, hash: string): void {
    this.set(entryOf(path, lstatSync(`${this.folder}/${path}`), hash));
  }

  /** Keeps the entries of `paths` that are older than `now`. */
  save(paths: string[], now: number): void {
    if (!this.isChanged) return;
    const kept = paths.map((path) => this.entries.get(path)).filter((entry) => entry && entry[2] < now);
    writeCacheFile(this.store, JSON.stringify(kept));
  }

  private set(entry: Entry): void {
    this.entries.set(entry[0], entry);
    this.isChanged = true;
  }
}
