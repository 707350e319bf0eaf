import {
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { contentsOf } from '../../support/folders.js';
import { scratchRoot, shippedFile, widgetProduct, writeFiles } from '../../support/root.js';

const TARGETS = ['terraform', 'pulumi', 'ansible'];
const TEMPLATE = 'templates/ansible/collection/README.md.hbs';

let cache;
beforeEach(() => {
  cache = scratchRoot();
  vi.stubEnv('MODSMITH_CACHE_DIR', cache);
});
afterEach(() => vi.unstubAllEnvs());

const hook = (n) => `def expand(value, context):\n    return value + "${n}"\n`;
const pick = (items, n) => items[n % items.length];

function damageOne(folder, n) {
  const path = join(
    folder,
    pick(
      Object.keys(contentsOf(folder)).filter((name) => !name.includes('manifest')),
      n,
    ),
  );
  const bytes = readFileSync(path);
  bytes[(n * 7919) % bytes.length] ^= 1;
  writeFileSync(path, n % 5 === 0 ? bytes.subarray(0, bytes.length / 2) : bytes);
}

const EDITS = {
  definition: (root, n) =>
    writeFiles(root, {
      'products/shop/api.yaml': widgetProduct({ properties: [{ name: `field${n % 3}`, type: 'String' }] }),
    }),
  product: (root, n) =>
    n % 2
      ? writeFiles(root, { 'products/mall/api.yaml': widgetProduct({}, { name: 'Mall' }) })
      : rmSync(join(root, 'products/mall'), { recursive: true, force: true }),
  override: (root, n) =>
    writeFiles(root, {
      'overrides/shop/terraform.yaml': { resources: { Widget: { description: `Kind ${n % 3}.` } } },
    }),
  hook: (root, n) => writeFiles(root, { 'shared/hook.py': hook(n % 3) }),
  template: (root, n) => writeFiles(root, { [TEMPLATE]: `{{markdownHeader}}\nText ${n % 3}.\n` }),
  resourceFile: (root, n) =>
    n % 4
      ? writeFiles(root, {
          'products/shop/Gadget.yaml': widgetProduct({ name: 'Gadget', description: `Kind ${n % 3}.` })
            .resources[0],
        })
      : rmSync(join(root, 'products/shop/Gadget.yaml'), { force: true }),
  settings: (root, n) => writeFiles(root, { 'products/provider.yaml': { version: `1.${n % 3}.0` } }),
  output: (root, n) => damageOne(join(root, 'out'), n),
  cache: (root, n) => {
    damageOne(join(cache, 'render'), n);
    rmSync(join(root, 'out'), { recursive: true });
  },
};

function newRoot() {
  return scratchRoot({
    'products/shop/api.yaml': widgetProduct(),
    'shared/hook.py': hook(0),
    'overrides/shop/ansible.yaml': {
      resources: {
        Widget: {
          properties: { name: { custom_expand: { file: '../../shared/hook.py', function: 'expand' } } },
        },
      },
    },
  });
}

test('after any change, a cached run gives the bytes of an uncached one', async () => {
  const root = newRoot();
  await generate({ root, targets: TARGETS });
  const kinds = Object.keys(EDITS);
  const steps = [
    ...kinds.map((kind) => [kind, 1]),
    ...fc.sample(fc.tuple(fc.constantFrom(...kinds), fc.nat(1000)), { seed: 3, numRuns: 16 }),
  ];
  for (const [kind, n] of steps) {
    EDITS[kind](root, n);
    const out = scratchRoot();
    await generate({ root, targets: TARGETS });
    await generate({ root, targets: TARGETS, out, cache: false });
    expect(contentsOf(join(root, 'out')), `${kind} ${n}`).toEqual(contentsOf(out));
  }
});

test('an edit that keeps the size and modification time is still mended, as is a folder swapped in', async () => {
  const root = newRoot();
  const settle = async () => {
    for (let run = 0; run < 2; run++) await sleep(20).then(() => generate({ root, targets: ['ansible'] }));
  };
  await settle();
  const expected = contentsOf(join(root, 'out'));
  const path = join(
    root,
    'out',
    Object.keys(expected).find((name) => name.endsWith('meta/runtime.yml')),
  );
  const { size, atime, mtime } = statSync(path);
  const header = readFileSync(path, 'utf8').split('\n')[0];
  writeFiles(root, { 'older/runtime.yml': `${header}\nolder` });
  writeFileSync(path, header.padEnd(size, 'x'));
  utimesSync(path, atime, mtime);
  await settle();
  expect(contentsOf(join(root, 'out'))).toEqual(expected);
  rmSync(dirname(path), { recursive: true });
  renameSync(join(root, 'older'), dirname(path));
  await settle();
  expect(contentsOf(join(root, 'out'))).toEqual(expected);
});

test('overrides that become a link out of the root are refused, as they are without the cache', async () => {
  const root = scratchRoot({ 'products/shop/api.yaml': widgetProduct(), 'overrides/notes.txt': '' });
  await generate({ root, targets: ['ansible'] });
  symlinkSync(scratchRoot({ 'ansible.yaml': {} }), join(root, 'overrides/shop'));
  await expect(generate({ root, targets: ['ansible'] })).rejects.toThrow('leads out of the root');
});

test('only a changed product is rendered again', async () => {
  const root = newRoot();
  EDITS.product(root, 1);
  const rendered = async () => {
    let count = 0;
    await generate({ root, targets: TARGETS, onProgress: () => count++ });
    return count;
  };
  expect([await rendered(), await rendered()]).toEqual([2, 0]);
  EDITS.definition(root, 1);
  expect(await rendered()).toBe(1);
});

test('damage to the end of every entry, past its index, is noticed and mended', async () => {
  const root = newRoot();
  await generate({ root, targets: TARGETS });
  const expected = contentsOf(join(root, 'out'));
  for (const name of readdirSync(join(cache, 'render'))) {
    const path = join(cache, 'render', name);
    writeFileSync(path, Buffer.concat([readFileSync(path).subarray(0, -2), Buffer.from('??')]));
  }
  rmSync(join(root, 'out'), { recursive: true });
  await generate({ root, targets: TARGETS });
  expect(contentsOf(join(root, 'out'))).toEqual(expected);
});

test('a cache that cannot be written is done without', async () => {
  vi.stubEnv('MODSMITH_CACHE_DIR', join(scratchRoot({ file: shippedFile('package.json') }), 'file'));
  const { targets } = await generate({ root: newRoot(), targets: ['ansible'] });
  expect(targets[0].written).not.toEqual([]);
});
