// Keeps V8's compiled form of a large CommonJS library between runs, as Node 22 can and Node 20 cannot.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { createRequire, Module } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { threadId } from 'node:worker_threads';

const sha1 = (...parts: (string | Buffer)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');

let folder: string | undefined;

/** Until this is given a folder, nothing is kept or reused. */
export function keepCompiledCodeIn(path: string | undefined): void {
  folder = path;
}

/** V8 does not check what it is given for damage, so an entry starts with its hash. */
function readEntry(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    return bytes.toString('latin1', 0, 40) === sha1(bytes.subarray(40)) ? bytes.subarray(40) : undefined;
  } catch {
    return undefined;
  }
}

function writeEntry(path: string, code: Buffer): void {
  try {
    const draft = `${path}.${process.pid}${threadId}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, Buffer.concat([Buffer.from(sha1(code)), code]));
    renameSync(draft, path);
  } catch {
    // The next run compiles it again.
  }
}

/** Loads a file into `require`'s own cache, where its users then find it. */
export function preload(file: string): void {
  const require = createRequire(file);
  if (folder === undefined || require.cache[file]) return;
  const source = readFileSync(file);
  const entry = join(folder, sha1(process.version, process.arch, source));
  const cachedData = readEntry(entry);
  const script = new Script(Module.wrap(source.toString()), { filename: file, cachedData });
  const module = Object.assign(new Module(file), { filename: file, loaded: true });
  const run = script.runInThisContext() as (...scope: unknown[]) => void;
  run(module.exports, require, module, file, dirname(file));
  require.cache[file] = module;
  if (!cachedData || script.cachedDataRejected) writeEntry(entry, script.createCachedData());
}
