// Keeps what does not depend on our code from run to run, outside the repository.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from '../../../generator/installation.js';
import { newFolder } from '../../../generator/targets/kit/scratch.js';

export const hashOf = (...parts) =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
const fileOf = (key) => join(newFolder(cacheFolder(), 'official'), `${hashOf(key)}.json`);

export const recall = (key) =>
  existsSync(fileOf(key)) ? JSON.parse(readFileSync(fileOf(key), 'utf8')) : undefined;

export function keep(key, value) {
  writeFileAtomic.sync(fileOf(key), JSON.stringify(value), { fsync: false });
  return recall(key);
}

export const cached = async (key, make) => recall(key) ?? keep(key, await make());
