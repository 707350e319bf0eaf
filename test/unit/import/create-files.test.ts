import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { createFiles } from '../../../generator/build/write/create-files.js';

let folder: string;
let root: string;
const files = (entries: Record<string, string>) => new Map(Object.entries(entries));
const listing = () => readdirSync(folder, { recursive: true }).sort();

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'create-files-'));
  root = join(folder, 'root');
  mkdirSync(root);
  writeFileSync(join(root, 'kept.yaml'), 'mine');
});
afterEach(() => rmSync(folder, { recursive: true }));

describe('createFiles', () => {
  it('writes nothing when one file is in the way, until it is forced', () => {
    const wanted = files({ 'a/new.yaml': 'new', 'kept.yaml': 'theirs' });
    expect(() => createFiles(root, wanted)).toThrow('kept.yaml already exists');
    expect(listing()).toEqual(['root', 'root/kept.yaml']);
    createFiles(root, wanted, { force: true });
    expect(listing()).toEqual(['root', 'root/a', 'root/a/new.yaml', 'root/kept.yaml']);
    expect(readFileSync(join(root, 'kept.yaml'), 'utf8')).toBe('theirs');
  });

  it('accepts a file that already has the same text', () => {
    expect(() => createFiles(root, files({ 'kept.yaml': 'mine' }))).not.toThrow();
  });

  it('refuses paths and links that leave the root, even when forced', () => {
    symlinkSync(folder, join(root, 'link'));
    symlinkSync(join(folder, 'absent'), join(root, 'broken'));
    for (const file of ['../out.yaml', 'link/out.yaml', 'broken'])
      expect(() => createFiles(root, files({ [file]: 'x' }), { force: true })).toThrow(/the root/);
    expect(readdirSync(folder)).toEqual(['root']);
  });

  it('undoes earlier writes when a later one fails', () => {
    const clashing = files({ 'kept.yaml': 'theirs', 'a/b': 'a file', 'a/b/c': 'needs a folder' });
    expect(() => createFiles(root, clashing, { force: true })).toThrow();
    expect(listing()).toEqual(['root', 'root/kept.yaml']);
    expect(readFileSync(join(root, 'kept.yaml'), 'utf8')).toBe('mine');
  });
});
