import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { check } from '../../../generator/build/check.js';
import { generate } from '../../../generator/build/generate.js';
import { watch } from '../../../generator/build/watch.js';
import { contentsOf } from '../../support/folders.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';

/** Lets a test make the nth call of a file operation fail. */
const sabotage = vi.hoisted(() => ({ operation: '', remaining: 0 }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const failing =
    (operation) =>
    (path, ...rest) => {
      if (
        sabotage.operation === operation &&
        String(path).includes('staging') &&
        sabotage.remaining-- === 0
      ) {
        throw Object.assign(new Error('ENOSPC: no space left on device'), {
          code: 'ENOSPC',
          syscall: 'write',
        });
      }
      return fs[operation](path, ...rest);
    };
  return { ...fs, writeFileSync: failing('writeFileSync'), renameSync: failing('renameSync') };
});

const API = 'products/shop/api.yaml';
const OTHER = { 'products/mall/api.yaml': widgetProduct({}, { name: 'Mall' }) };
const withNote = widgetProduct({ properties: [{ name: 'note', type: 'String' }] });

async function generated(files = {}) {
  const root = scratchRoot({ [API]: widgetProduct(), ...files });
  const options = { root, targets: ['ansible'] };
  const [{ folder, written }] = (await generate(options)).targets;
  const module = join(
    folder,
    written.find((path) => path.endsWith('modules/gcp_shop_widget.py')),
  );
  const states = async () =>
    Object.fromEntries(
      (await check(options)).files.map(({ path, state }) => [
        relative(folder, path).split('/').at(-1),
        state,
      ]),
    );
  return { root, options, folder, module, states };
}

test('a second run writes nothing, and check passes', async () => {
  const { options, states } = await generated();
  expect((await generate(options)).targets).toMatchObject([{ written: [], removed: [] }]);
  expect(await states()).toEqual({});
});

test('check tells stale, edited, missing and leftover files apart, and generate mends them', async () => {
  const { root, options, module, states } = await generated(OTHER);
  writeFiles(root, { [API]: withNote });
  appendFileSync(module.replace('.py', '_info.py'), '# mine\n');
  rmSync(join(module, '../../../galaxy.yml'));
  rmSync(join(root, 'products/mall'), { recursive: true });
  expect(await states()).toMatchObject({
    'gcp_shop_widget.py': 'stale',
    'gcp_shop_widget_info.py': 'edited',
    'galaxy.yml': 'missing',
    'gcp_mall_widget.py': 'leftover',
  });
  await generate(options);
  expect(await states()).toEqual({});
  expect(contentsOf(join(root, 'out'))).toEqual(
    contentsOf(join((await generated({ [API]: withNote })).root, 'out')),
  );
});

test('a run with errors leaves the output as it was', async () => {
  const { root, options } = await generated();
  const before = contentsOf(join(root, 'out'));
  writeFiles(root, { [API]: withNote, 'products/mall/api.yaml': 'name: [' });
  await expect(generate(options)).rejects.toThrow('products/mall/api.yaml:');
  expect(contentsOf(join(root, 'out'))).toEqual(before);
});

test("users' files are neither deleted nor overwritten", async () => {
  const { root, options, folder, module, states } = await generated();
  const theirs = module.replace('shop', 'mall');
  writeFileSync(theirs, 'mine');
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  await generate(options);
  expect(await states()).toEqual({});
  writeFiles(root, OTHER);
  await expect(generate(options)).rejects.toMatchObject({
    diagnostics: [{ code: 'not-ours', location: { file: relative(root, theirs) } }],
  });
  expect([theirs, join(folder, 'notes.txt')].map((path) => readFileSync(path, 'utf8'))).toEqual([
    'mine',
    'mine',
  ]);
});

test('a generated file that was replaced, header and all, stops the run and is not overwritten', async () => {
  const { root, options, module, states } = await generated();
  const readme = join(module, '../../../README.md');
  writeFileSync(readme, 'My own words.\n');
  expect(await states()).toEqual({ 'README.md': 'blocked' });
  await expect(generate(options)).rejects.toMatchObject({
    diagnostics: [{ code: 'not-ours', location: { file: relative(root, readme) } }],
  });
  expect(readFileSync(readme, 'utf8')).toBe('My own words.\n');
});

test('an edited file that is no longer generated is kept and named, but other line ends are no edit', async () => {
  const { root, options, folder, module } = await generated(OTHER);
  const info = module.replace('.py', '_info.py');
  appendFileSync(module, '# mine\n');
  writeFileSync(info, readFileSync(info, 'utf8').replaceAll('\n', '\r\n'));
  rmSync(join(root, 'products/shop'), { recursive: true });
  const outdated = { path: module, state: 'leftover', mendable: false };
  expect((await check(options)).files).toContainEqual(outdated);
  expect((await generate(options)).targets[0].kept).toEqual([relative(folder, module)]);
  expect(readFileSync(module, 'utf8')).toContain('# mine');
  expect(existsSync(info)).toBe(false);
  expect((await check(options)).files).toEqual([outdated]);
});

test('a copy of a generated file fails check, but is left for its owner to delete', async () => {
  const { options, module } = await generated();
  const copy = module.replace('.py', '_copy.py');
  writeFileSync(copy, readFileSync(module));
  await generate(options);
  expect((await check(options)).files).toEqual([{ path: copy, state: 'leftover', mendable: false }]);
});

test('neither a link nor the manifest leads outside the output', async () => {
  const { root, options, folder, module } = await generated();
  const outside = join(root, 'precious.py');
  writeFileSync(outside, readFileSync(module));
  writeFileSync(join(folder, '.modsmith-manifest'), '000000000000 ../../precious.py\n', { flag: 'a' });
  await generate(options);
  expect(existsSync(outside)).toBe(true);
  rmSync(join(module, '..'), { recursive: true });
  mkdirSync(join(root, 'elsewhere'));
  symlinkSync(join(root, 'elsewhere'), join(module, '..'));
  await expect(generate(options)).rejects.toThrow('in the way');
  expect(readdirSync(join(root, 'elsewhere'))).toEqual([]);
});

test('links in a root are followed within it, but not out of it or in circles', async () => {
  const root = scratchRoot({
    [API]: widgetProduct(),
    'kept/README.md.hbs': '{{markdownHeader}}\nOurs.\n',
    'overrides/shop/notes.txt': '',
  });
  const outside = scratchRoot({ 'README.md.hbs': 'Secret.\n' });
  mkdirSync(join(root, 'templates/ansible'), { recursive: true });
  symlinkSync(join(root, 'kept'), join(root, 'templates/ansible/collection'));
  symlinkSync('..', join(root, 'overrides/shop/loop'));
  symlinkSync('self', join(root, 'overrides/shop/self'));
  await generate({ root, targets: ['ansible'] });
  const readme = join(root, 'out/ansible/ansible_collections/modsmith/gcp/README.md');
  expect(readFileSync(readme, 'utf8')).toContain('Ours.');
  rmSync(join(root, 'templates/ansible/collection'));
  symlinkSync(outside, join(root, 'templates/ansible/collection'));
  await expect(generate({ root, targets: ['ansible'] })).rejects.toThrow('leads out of the root');
});

test('one product is written without touching another, which stays in the package', async () => {
  const { root, options, states } = await generated(OTHER);
  writeFiles(root, { [API]: withNote, 'products/mall/api.yaml': { ...withNote, name: 'Mall' } });
  await generate({ ...options, products: ['shop'] });
  expect((await check({ ...options, products: ['shop'] })).files).toEqual([]);
  expect(Object.keys(await states()).filter((name) => !name.includes('mall'))).toEqual([]);
  expect(await states()).toHaveProperty(['gcp_mall_widget.py'], 'stale');
});

test('a full disk changes nothing', async () => {
  const { root, options } = await generated();
  const before = contentsOf(join(root, 'out'));
  writeFiles(root, OTHER);
  Object.assign(sabotage, { operation: 'writeFileSync', remaining: 2 });
  await expect(generate(options)).rejects.toThrow(`no space left on device '${join(root, 'out')}'`);
  expect(contentsOf(join(root, 'out'))).toEqual(before);
});

test('a run that stops between any two files fails check, and the next run leaves nothing of it', async () => {
  const { root, options, states } = await generated();
  const before = contentsOf(join(root, 'out'));
  for (const remaining of [0, 1, 2, 3]) {
    writeFiles(root, OTHER);
    Object.assign(sabotage, { operation: 'renameSync', remaining });
    await expect(generate(options)).rejects.toThrow();
    expect(await states()).not.toEqual({});
    rmSync(join(root, 'products/mall'), { recursive: true });
    await generate(options);
    expect(contentsOf(join(root, 'out'))).toEqual(before);
  }
});

test("a run waits for another's lock, but not for a dead one's", async () => {
  const { root, options, states } = await generated();
  const lock = join(root, 'out/.modsmith.lock');
  writeFiles(root, { [API]: withNote });
  const signOfLife = (minutes) => utimesSync(lock, new Date(), new Date(Date.now() + minutes * 60_000));
  mkdirSync(lock);
  signOfLife(10);
  const waiting = generate(options);
  expect(await states()).not.toEqual({});
  expect(await Promise.race([waiting, sleep(500, 'still waiting')])).toBe('still waiting');
  signOfLife(-1);
  await waiting;
  expect(await states()).toEqual({});
});

test('watching survives a bad edit', async () => {
  const { root, options, module } = await generated();
  const stop = new AbortController();
  const edits = ['name: [', withNote];
  const outcomes = [];
  const record = (outcome) => () => {
    outcomes.push(outcome);
    if (edits.length > 0) setTimeout(() => writeFiles(root, { [API]: edits.shift() }), 20);
    else stop.abort();
  };
  await watch({
    ...options,
    intervalMs: 10,
    signal: stop.signal,
    onResult: record('written'),
    onFailure: record('failed'),
  });
  expect(outcomes).toEqual(['written', 'failed', 'written']);
  expect(readFileSync(module, 'utf8')).toContain('note');
});

test('watching sees a hook that lies outside overrides/', async () => {
  const hook = (word) => `def expand(value, context):\n    return "${word}"\n`;
  const custom_expand = { file: '../../shared/hook.py', function: 'expand' };
  const { root, options } = await generated({
    'shared/hook.py': hook('old'),
    'overrides/shop/ansible.yaml': { resources: { Widget: { properties: { name: { custom_expand } } } } },
  });
  const stop = new AbortController();
  const written = [];
  const onResult = ({ targets }) => {
    if (written.push(targets[0].written) > 1) stop.abort();
    else setTimeout(() => writeFiles(root, { 'shared/hook.py': hook('new') }), 20);
  };
  await watch({ ...options, intervalMs: 10, signal: stop.signal, onResult, onFailure: () => stop.abort() });
  expect(written).toEqual([[], [expect.stringContaining('hooks/')]]);
});
