// A small file in the cache, which starts with its own hash. Any trouble with one only costs time.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { hashOf } from '../../compiler/hash.js';

const HASH_LENGTH = 40;

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Undefined if it is absent, damaged or half written. */
export function readCacheFile(path: string): Buffer | undefined {
  const bytes = attempt(() => readFileSync(path));
  const content = bytes?.subarray(HASH_LENGTH);
  return content && bytes?.toString('latin1', 0, HASH_LENGTH) === hashOf(content) ? content : undefined;
}

export function writeCacheFile(path: string, content: Buffer): void {
  attempt(() => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.concat([Buffer.from(hashOf(content)), content]));
  });
}
