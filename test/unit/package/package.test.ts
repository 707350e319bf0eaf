import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { buildPackages } from '../../../generator/index.js';
import { tarball, textMember } from '../../../generator/targets/kit/archive.js';
import { contentsOf } from '../../support/folders.js';
import {
  acmeRoot,
  addField,
  breakUsers,
  edit,
  setVersion,
  SETTINGS,
  unpacked,
} from '../../support/packages.js';
import { scratchRoot, writeFiles } from '../../support/root.js';

const COLLECTION = 'ansible/acme-cloud-0.1.0.tar.gz';

async function pack(root, options = {}) {
  const dest = options.dest ?? join(scratchRoot(), 'dist');
  await buildPackages({ root, dest, targets: ['ansible'], ...options });
  return dest;
}

const refusal = (root, options = {}) =>
  pack(root, options).then(
    () => 'none',
    (failure) => failure.diagnostics?.map(({ message }) => message).join('\n') ?? failure.message,
  );

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test('gives the same bytes in another folder, year and umask', async () => {
  const first = await pack(acmeRoot());
  vi.useFakeTimers({ now: new Date(2041, 5, 5), toFake: ['Date'] });
  const umask = process.umask(0o077);
  const second = await pack(acmeRoot()).finally(() => process.umask(umask));
  expect(readFileSync(join(second, COLLECTION)).equals(readFileSync(join(first, COLLECTION)))).toBe(true);
});

test('keeps earlier versions, and never gives one other bytes', async () => {
  const root = acmeRoot();
  const dest = await pack(root);
  await pack(root, { dest });
  const before = contentsOf(dest);
  addField(root, 'owner');
  expect(await refusal(root, { dest, targets: ['deploymentmanager', 'ansible'] })).toContain(
    'is another build of version 0.1.0',
  );
  expect(contentsOf(dest)).toEqual(before);
  setVersion(root, '0.1.1');
  await pack(root, { dest });
  expect(readdirSync(join(dest, 'ansible'))).toHaveLength(2);
});

test('a tarball keeps long and accented paths', async () => {
  const files = { [`${'long/'.repeat(60)}${'n'.repeat(120)}`]: 'a', 'é/ü.txt': 'b'.repeat(512), empty: '' };
  const members = new Map(Object.entries(files).map(([path, text]) => [path, textMember(text)]));
  const folder = scratchRoot({ 'a.tgz': tarball(members) });
  expect(contentsOf(await unpacked(join(folder, 'a.tgz')))).toEqual(files);
});

describe('the licence', () => {
  const collectionOf = async (root) => contentsOf(await unpacked(join(await pack(root), COLLECTION)));

  test("is SPDX's text, until the root has its own", async () => {
    const root = acmeRoot();
    expect((await collectionOf(root)).LICENSE).toContain('Apache License');
    writeFiles(root, { 'LICENSE.md': '' });
    expect((await collectionOf(root)).LICENSE).toContain('Apache License');
    writeFiles(root, { 'LICENSE.md': 'Ours.\n' });
    expect((await collectionOf(root)).LICENSE).toBe('Ours.\n');
    edit(root, SETTINGS, 'ansible: {', 'ansible: { license: MIT,');
    expect((await collectionOf(root)).LICENSE).toContain('MIT License');
  });

  test('is a file for Galaxy when SPDX does not list it', async () => {
    const root = acmeRoot();
    edit(root, SETTINGS, 'Apache-2.0', 'LicenseRef-Acme');
    writeFiles(root, { LICENSE: 'Ours.\n' });
    expect(JSON.parse((await collectionOf(root))['MANIFEST.json']).collection_info).toMatchObject({
      license: [],
      license_file: 'LICENSE',
      repository: 'https://git.acme.test/cloud',
    });
  });
});

test.each([
  ['1.2.3', '1.3.0', breakUsers, 'too small for Ansible'],
  ['1.2.3', '2.0.0', breakUsers, 'none'],
  ['1.2.3', '2.0.0-rc.1', breakUsers, 'none'],
  ['0.2.3', '0.2.4', breakUsers, 'too small for Ansible'],
  ['0.2.3', '0.3.0', breakUsers, 'none'],
  ['1.2.3', '1.2.3', (root) => addField(root, 'owner'), 'must be later than 1.2.3'],
  ['1.2.3', '1.2.2', () => undefined, 'must be later than 1.2.3'],
  ['1.2.3', '1.2.3', () => undefined, 'none'],
])('judges the step from %s to %s (%#)', async (from, to, change, expected) => {
  const [base, root] = [acmeRoot(), acmeRoot()];
  setVersion(base, from);
  setVersion(root, to);
  change(root);
  expect(await refusal(root, { base })).toContain(expected);
});

test.each([
  [{ tag: 'v0.2.0' }, 'The tag v0.2.0 does not name version 0.1.0'],
  [{ platforms: ['linux'] }, '"linux" is no platform'],
  [{ targets: undefined, sign: 'key' }, /MODSMITH_TOOL_GO names[^]*MODSMITH_TOOL_GPG names[^]*--target/],
])('refuses %o before it builds anything', async (options, expected) => {
  for (const tool of ['GO', 'GPG']) vi.stubEnv(`MODSMITH_TOOL_${tool}`, join(scratchRoot(), 'absent'));
  const [dest, progress] = [join(scratchRoot(), 'dist'), vi.fn()];
  expect(await refusal(acmeRoot(), { dest, progress, ...options })).toMatch(expected);
  expect(progress).not.toHaveBeenCalled();
  expect(existsSync(dest)).toBe(false);
});
