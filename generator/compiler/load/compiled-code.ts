// Keeps V8's compiled form of a large CommonJS library between runs, as Node 22 can and Node 20 cannot.
import { readFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { readCacheFile, writeCacheFile } from './cache-file.js';
import { hashOf } from './hash.js';

let folder: string | undefined;

/** Until this is given a folder, nothing is kept or reused. */
export function keepCompiledCodeIn(path: string | undefined): void {
  folder = path;
}

/** Loads a file into `require`'s own cache, where its users then find it. */
export function preload(file: string): void {
  const require = createRequire(file);
  if (folder === undefined || require.cache[file]) return;
  const source = readFileSync(file);
  const entry = join(folder, hashOf(`${process.version} ${process.arch} ${hashOf(source)}`));
  const cachedData = readCacheFile(entry);
  const script = new Script(Module.wrap(source.toString()), { filename: file, cachedData });
  const module = Object.assign(new Module(file), { filename: file, loaded: true });
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(module.exports, require, module, file, dirname(file));
  require.cache[file] = module;
  if (!cachedData || script.cachedDataRejected) writeCacheFile(entry, script.createCachedData());
}
