import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, diff, generate, render, validate } from '../../../generator/index.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';

const FIELDS = `export default {
  renderProduct: ({ id, resources }) => ({
    files: { [id + '.txt']: resources[0].fields.filter((f) => !f.hidden).map((f) => f.rename ?? f.name).join('\\n') + '\\n' },
    summary: id,
  }),
  renderPackage: async (ids, { settings }) => ({ 'index.txt': settings.version + ' ' + ids }),
};`;
const shop = (...names) => widgetProduct({ properties: names.map((name) => ({ name, type: 'String' })) });
const rootWith = (files = {}) =>
  scratchRoot({
    'products/provider.yaml': { targets: { fields: './targets/fields.mjs' }, fields: { version: '2.0.0' } },
    'products/shop/api.yaml': shop('colour', 'size'),
    'targets/fields.mjs': FIELDS,
    ...files,
  });
const targets = ['fields'];
const written = (root, name) => readFileSync(join(root, 'out/fields', name), 'utf8');

test('it is generated and checked, with its settings and overrides', async () => {
  const root = rootWith({
    'overrides/shop/fields.yaml': { resources: { Widget: { properties: { size: { name: 'bulk' } } } } },
  });
  expect(await validate({ root })).toEqual([]);
  await generate({ root, targets });
  expect(written(root, 'index.txt')).toBe('2.0.0 shop');
  expect(written(root, 'shop.txt')).toContain('colour\nbulk');
  expect((await check({ root, targets })).files).toEqual([]);
  writeFiles(root, { 'products/shop/api.yaml': shop('size') });
  expect((await check({ root, targets })).files).toMatchObject([{ state: 'stale' }]);
});

test('a package is found as the root would import it', async () => {
  const root = rootWith({
    'products/provider.yaml': { targets: { fields: '@acme/fields' } },
    'node_modules/@acme/fields/package.json': '{ "exports": { "import": "./main.mjs" } }',
    'node_modules/@acme/fields/main.mjs': FIELDS,
  });
  await generate({ root, targets });
  expect(written(root, 'index.txt')).toBe('0.1.0 shop');
});

test('it is not cached, since it may read anything', async () => {
  const root = rootWith({
    'targets/fields.mjs': `let runs = 0; export default { renderProduct: () => ({ files: { 'runs.txt': 'run ' + ++runs } }) };`,
  });
  await generate({ root, targets });
  await generate({ root, targets });
  expect(written(root, 'runs.txt')).toBe('run 2');
});

describe('diff', () => {
  test("shows its files and what breaks it, and never runs the base's module", async () => {
    const base = rootWith();
    const root = rootWith({ 'products/shop/api.yaml': shop('colour') });
    writeFiles(base, { 'targets/fields.mjs': 'throw new Error("The base ran");' });
    const { files, changes, notes } = await diff({ root, base, targets });
    expect(notes).toEqual([]);
    expect(files).toMatchObject([{ target: 'fields', path: 'shop.txt', removed: 1, added: 0 }]);
    expect(changes).toMatchObject([{ path: 'shop.Widget.size', breaks: ['fields'] }]);
  });

  test('shows what a change to the module does', async () => {
    const base = rootWith();
    await generate({ root: base, targets });
    const root = rootWith({ 'targets/fields.mjs': FIELDS.replace("' ' + ids", "': ' + ids") });
    expect((await diff({ root, base, targets })).files).toMatchObject([{ path: 'index.txt' }]);
  });

  test('shows a new target as added files', async () => {
    const base = scratchRoot({ 'products/shop/api.yaml': shop('colour', 'size') });
    const { files, breaking } = await diff({ root: rootWith(), base, targets });
    expect(files.map(({ state }) => state)).toEqual(['added', 'added']);
    expect(breaking).toBe(false);
  });
});

const giving = (files) =>
  `export default { renderProduct: () => ({ files: ${files} }), renderPackage: () => ({ all: '' }) };`;

test.each([
  [
    'a missing file',
    { 'products/provider.yaml': 'targets: { fields: ./none.js }' },
    'none.js does not exist',
  ],
  [
    'a file beyond the root',
    { 'products/provider.yaml': 'targets: { fields: ./../x.js }' },
    'outside the root',
  ],
  ['no export', { 'targets/fields.mjs': 'export const x = 1;' }, 'no function renderProduct'],
  ['a failure', { 'targets/fields.mjs': giving('null.x') }, 'could not render shop'],
  ['a path that leads out', { 'targets/fields.mjs': giving(`{ '../x': '' }`) }, 'not a plain path'],
  ['a file without text', { 'targets/fields.mjs': giving('{ x: 1 }') }, 'no text for x'],
  ['one path twice', { 'targets/fields.mjs': giving(`{ all: '' }`) }, 'gives all twice'],
  [
    'a name that is taken',
    { 'products/provider.yaml': 'targets: { fields: ./targets/fields.mjs, pulumi: x }' },
    'cannot be called pulumi',
  ],
  [
    'a name that is no folder',
    { 'products/provider.yaml': 'targets: { fields: ./targets/fields.mjs, ../Up: x }' },
    '../Up',
  ],
])('%s is an error in provider.yaml', async (_what, files, message) => {
  const { diagnostics } = await render({ root: rootWith(files), targets });
  expect(diagnostics).toMatchObject([
    { message: expect.stringContaining(message), location: { file: 'products/provider.yaml' } },
  ]);
});
