import { appendFileSync, cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProject } from '../../../generator/build/project.js';
import { hooksOf } from '../../../generator/compiler/model/hooks.js';
import { allFields } from '../../../generator/compiler/model/walk.js';
import { check, generate, render, validate } from '../../../generator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { scratchRoot, shippedFile } from '../../support/root.js';

const root = join(PACKAGE_ROOT, 'test/fixtures/released/root');
const released = JSON.parse(shippedFile('test/fixtures/released/root-contents.json'));

const resourcesOf = (products) =>
  products.flatMap((product) =>
    product.resources.map((resource) => ({ product, resource, id: `${product.id}.${resource.name}` })),
  );

test('released definitions, overrides and hooks have no errors, and render in every target', async () => {
  expect((await validate({ root })).filter(({ severity }) => severity === 'error')).toEqual([]);
  expect([...(await render({ root })).targets.keys()]).toEqual(
    expect.arrayContaining(Object.keys(released.targets)),
  );
});

test('released definitions keep every field', () => {
  const resources = resourcesOf(loadProject({ root }).products);
  const fields = resources.map(({ id, resource }) => [id, allFields(resource).map(({ path }) => path)]);
  expect(Object.fromEntries(fields)).toEqual(released.fields);
});

test.each(Object.keys(released.targets))(
  'released overrides and settings mean the same in %s',
  async (name) => {
    const [{ target, settings, products }] = loadProject({ root, targets: [name] }).views;
    const surface = await target.loadSurface();
    const resources = resourcesOf(products);
    expect({
      package: surface.packageName(settings),
      version: settings.version,
      resources: resources.map(({ product, resource }) => surface.resourceName(product, resource, settings)),
      hooks: products.flatMap(hooksOf).map(({ hook }) => `${hook.file} ${hook.function}`),
      hidden: resources.flatMap(({ id, resource }) =>
        allFields(resource).flatMap(({ hidden, path }) => (hidden ? `${id}.${path}` : [])),
      ),
    }).toEqual(released.targets[name]);
  },
);

test('a released manifest still tells edited files from stale ones, and which to remove', async () => {
  const options = { root: scratchRoot(), targets: ['deploymentmanager'] };
  cpSync(root, options.root, { recursive: true });
  const folder = join(options.root, 'out/deploymentmanager');
  appendFileSync(join(folder, 'README.md'), 'Mine.\n');
  const { files } = await check(options);
  expect(files.filter(({ state }) => state !== 'stale' && state !== 'missing')).toMatchObject([
    { path: join(folder, 'README.md'), state: 'edited' },
  ]);
  for (const name of ['products', 'overrides'])
    rmSync(join(options.root, name, 'cloudscheduler'), { recursive: true });
  expect((await generate(options)).targets[0].removed).toContain('cloudscheduler/job.jinja');
  expect(existsSync(join(folder, 'cloudscheduler'))).toBe(false);
});
