// What only whole, built processes can show: threads, kills, rivals and a changed tool.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { render } from '../../../generator/build/render.js';
import { contentsOf } from '../../support/folders.js';
import { run } from '../../support/needs.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';

const SOURCES = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
  'generator',
  'scripts',
  'templates',
];
const tool = scratchRoot();
const env = { ...process.env, MODSMITH_CACHE_DIR: scratchRoot() };

beforeAll(async () => {
  for (const name of SOURCES) cpSync(join(PACKAGE_ROOT, name), join(tool, name), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(tool, 'node_modules'));
  await run('npm', ['run', 'build'], { cwd: tool });
});

const start = (...args) =>
  spawn(process.execPath, [join(tool, 'generator/bin.js'), ...args], { env, stdio: 'ignore' });
const exitCodeOf = async (...args) => (await once(start(...args), 'exit'))[0];

function products(count, description) {
  const product = (n) =>
    widgetProduct({ properties: [{ name: 'note', type: 'String', description }] }, { name: `Shop${n}` });
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`products/shop${n}/api.yaml`, product(n)]),
  );
}

/** Run from source, the library keeps to one thread. */
async function expectCurrent(root) {
  const { targets } = await render({ root, cache: false });
  const written = Object.keys(contentsOf(join(root, 'out'))).filter((path) => !path.endsWith('-manifest'));
  const expected = [...targets].flatMap(([target, files]) =>
    [...files].map(([path, { bytes }]) => ({ path: `${target}/${path}`, bytes })),
  );
  expect(written.sort()).toEqual(expected.map(({ path }) => path).sort());
  const differing = expected.filter(
    ({ path, bytes }) => !readFileSync(join(root, 'out', path)).equals(bytes),
  );
  expect(differing.map(({ path }) => path)).toEqual([]);
}

test('threads that share a large input give the bytes of one thread', async () => {
  const root = scratchRoot(products(10, 'A long story. '.repeat(7000)));
  expect(await exitCodeOf('generate', '--root', root)).toBe(0);
  await expectCurrent(root);
});

test('a run that is killed while it moves files into place fails check, and the next one mends it', async () => {
  const root = scratchRoot(products(60, 'A note.'));
  const child = start('generate', '--root', root);
  const exit = once(child, 'exit');
  // Timers are too coarse: all the files move within a fraction of a second.
  const deadline = Date.now() + 120_000;
  while (!existsSync(join(root, 'out/terraform/.modsmith-manifest')) && Date.now() < deadline);
  child.kill('SIGKILL');
  expect(await exit).toEqual([null, 'SIGKILL']);
  const isComplete = existsSync(join(root, 'out/deploymentmanager/shop9/widget.jinja.schema'));
  if (!isComplete) expect(await exitCodeOf('check', '--root', root)).toBe(1);
  expect(await exitCodeOf('generate', '--root', root)).toBe(0);
  await expectCurrent(root);
});

test("two runs at once, from different definitions, leave one's output whole", async () => {
  const roots = ['One.', 'The other.'].map((text) => scratchRoot(products(20, text)));
  const out = scratchRoot();
  const both = (command) =>
    Promise.all(roots.map((root) => exitCodeOf(command, '--root', root, '--out', out)));
  for (let round = 0; round < 2; round++) {
    rmSync(out, { recursive: true });
    expect(await both('generate')).toEqual([0, 0]);
    expect((await both('check')).sort()).toEqual([0, 1]);
  }
});

test('a change to the tool or to a packaged template is not hidden by the cache', async () => {
  const root = scratchRoot(products(1, 'A note.'));
  const generated = async (path) => {
    expect(await exitCodeOf('generate', '--root', root, '--target', 'terraform')).toBe(0);
    return readFileSync(join(root, 'out/terraform', path), 'utf8');
  };
  expect(await generated('main.go')).toContain('To regenerate it');
  for (const name of readdirSync(join(tool, 'dist/bundle')).filter((name) => name.endsWith('.js'))) {
    const path = join(tool, 'dist/bundle', name);
    writeFileSync(path, readFileSync(path, 'utf8').replace('To regenerate it', 'To make it again'));
  }
  expect(await generated('internal/products/shop0api/product.go')).toContain('To make it again');
  writeFiles(tool, { 'templates/terraform/README.md.hbs': 'Changed.' });
  expect(await generated('README.md')).toBe('Changed.');
});
