// A small file in the cache, which starts with its own hash. Any trouble with one only costs time.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hashOf } from '../../compiler/hash.js';
import { renderCacheFolder } from '../../installation.js';

const HASH_LENGTH = 40;

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const cachePath = (name: string): string => `${renderCacheFolder()}/${name}`;

/** Undefined if it is absent, damaged or half written. */
export function readCacheFile(name: string): Buffer | undefined {
  const bytes = attempt(() => readFileSync(cachePath(name)));
  const content = bytes?.subarray(HASH_LENGTH);
  return content && bytes?.toString('latin1', 0, HASH_LENGTH) === hashOf(content) ? content : undefined;
}

export function writeCacheFile(name: string, content: string | Buffer): void {
  attempt(() => {
    mkdirSync(renderCacheFolder(), { recursive: true });
    writeFileSync(cachePath(name), Buffer.concat([Buffer.from(hashOf(content)), Buffer.from(content)]));
  });
}
