// Which files of a root are read, and what is said of the others.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { check, diff, generate, render, startEmulator, validate, watch } from '../../../generator/index.js';
import { scratchRoot, shippedFile, widgetProduct, writeFiles } from '../../support/root.js';

const API = 'products/shop/api.yaml';
const WIDGET = 'products/shop/Widget.yaml';
const TARGETS = ['terraform'];
const types = [{ name: 'Box', type: 'NestedObject', properties: [{ name: 'width', type: 'Integer' }] }];
const whole = (...properties) =>
  widgetProduct({ properties: [{ name: 'box', type: 'Box' }, ...properties] }, { types });
const {
  resources: [widget],
  ...bare
} = whole();
const split = (...properties) => ({ [API]: bare, [WIDGET]: whole(...properties).resources[0] });

const problems = (files) => validate({ root: scratchRoot(files), targets: TARGETS });

describe('a resource in a file of its own', () => {
  test('gives the same packages as in api.yaml', async () => {
    const textsOf = async (files) => {
      const overrides = { 'overrides/shop/terraform.yaml': { resources: { Widget: { name: 'Thing' } } } };
      const { targets, diagnostics } = await render({ root: scratchRoot({ ...files, ...overrides }) });
      expect(diagnostics).toEqual([]);
      return [...targets.values()].flatMap((ofTarget) =>
        [...ofTarget].map(([path, { hash }]) => [path, hash]),
      );
    };
    expect(await textsOf(split())).toEqual(await textsOf({ [API]: whole() }));
  });

  test('has its mistakes reported in that file, as have the other files', async () => {
    const found = await problems({
      [API]: { ...bare, scopes: 'all' },
      [WIDGET]: `${dump(widget)}  - name: size\n    type: Integr\n`,
      'products/shop/Gadget.yml': `${dump({ ...widget, name: 'Gadget' })}update_msk: true\n`,
    });
    expect(found.map(({ code, location, sourceLine }) => [code, location.file, sourceLine])).toEqual([
      ['unknown-key', 'products/shop/Gadget.yml', 'update_msk: true'],
      ['unknown-type', WIDGET, '    type: Integr'],
      ['wrong-type', API, 'scopes: all'],
    ]);
  });

  test.each([
    ['is in api.yaml too', { [API]: whole(), [WIDGET]: widget }, 'duplicate-name', `at ${API}:6`],
    ['has the wrong name', { [API]: bare, 'products/shop/Widgets.yaml': widget }, 'misnamed-file', WIDGET],
    ['is in lower case', { [API]: bare, 'products/shop/widget.yaml': widget }, 'misnamed-file', WIDGET],
    ['lacks its URL', { [API]: bare, [WIDGET]: { name: 'Widget' } }, 'missing-key', 'base_url'],
    ['is absent', { [API]: bare }, 'missing-key', 'resources'],
  ])('is an error if it %s', async (_name, files, code, text) => {
    const [found, ...others] = await problems(files);
    expect([found.severity, found.code, others]).toEqual(['error', code, []]);
    expect(`${found.message} ${found.suggestion}`).toContain(text);
  });

  test('is not taken for an override if it keeps its `resources` around it', async () => {
    const found = await problems({ [API]: bare, [WIDGET]: { resources: [widget] } });
    expect(found).toContainEqual(expect.objectContaining({ message: 'Unknown key "resources"' }));
  });

  test("fits the editors' schemas", () => {
    const fits = (kind, data) =>
      new Ajv({ strictTypes: false }).validate(
        JSON.parse(shippedFile(`docs/schemas/${kind}.schema.json`)),
        data,
      );
    expect([fits('api', bare), fits('resource', widget), fits('resource', bare)]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('is watched, and makes the output stale when it changes', async () => {
    const root = scratchRoot(split());
    const [stop, written] = [new AbortController(), []];
    const onResult = ({ targets }) => {
      if (written.push(targets[0].written) === 2) stop.abort();
      else writeFiles(root, split({ name: 'note', type: 'String' }));
    };
    await watch({
      root,
      targets: TARGETS,
      intervalMs: 10,
      signal: stop.signal,
      onResult,
      onFailure: (failure) => {
        throw failure;
      },
    });
    expect(written[1]).toContainEqual(expect.stringContaining('widget_resource.go'));
    writeFiles(root, split());
    expect((await check({ root, targets: TARGETS })).files.map(({ state }) => state)).toContain('stale');
  });

  test('is compared by diff, to which moving it is no change', async () => {
    const base = scratchRoot(split({ name: 'note', type: 'String' }));
    const root = scratchRoot(split());
    expect(await diff({ root, base, targets: TARGETS })).toMatchObject({ breaking: true });
    expect(await diff({ root, base: scratchRoot({ [API]: whole() }), targets: TARGETS })).toMatchObject({
      changes: [],
      files: [],
    });
  });

  test('is served by the emulator', async () => {
    const emulator = await startEmulator({ root: scratchRoot(split()) });
    try {
      const url = `${emulator.environment.GOOGLE_SHOP_CUSTOM_ENDPOINT}projects/p/widgets?widgetId=w`;
      const headers = { authorization: `Bearer ${emulator.environment.GOOGLE_OAUTH_ACCESS_TOKEN}` };
      const reply = await fetch(url, { method: 'POST', headers, body: '{"box":{"width":2}}' });
      expect(await reply.json()).toMatchObject({ box: { width: 2 } });
    } finally {
      await emulator.close();
    }
  });
});

describe('a file that nothing reads is reported with where it belongs', () => {
  const override = { resources: { Widget: { name: 'Thing' } } };
  const settings = { terraform: { prefix: 'acme' } };
  const TERRAFORM = 'overrides/shop/terraform.yaml';
  const README = 'templates/terraform/README.md.hbs';
  test.each([
    ['overrides/terraform.yaml', override, 'overrides/<product>/terraform.yaml'],
    ['overrides/shop.yaml', override, 'overrides/shop/<target>.yaml'],
    ['overrides/shop/terraform.YAML', override, TERRAFORM],
    ['overrides/shop/terraform.yaml.txt', override, TERRAFORM],
    ['overrides/shop/terraform.json', JSON.stringify(override, null, 2), TERRAFORM],
    ['overrides/shop/terraform (1).yaml', override, '"terraform"'],
    ['overrides/shop/terraform/overrides.yaml', override, TERRAFORM],
    ['overrides/terraform/shop.yaml', override, TERRAFORM],
    ['overrides/shop.terraform.yaml', override, TERRAFORM],
    ['override/shop/terraform.yaml', override, TERRAFORM],
    ['products/shop/terraform.yaml', override, TERRAFORM],
    ['products/shop/Terraform.yaml', override, TERRAFORM],
    ['products/shop/overrides/terraform.yaml', override, TERRAFORM],
    ['products/shop/emulator.yaml', override, 'overrides/shop/emulator.yaml'],
    ['provider.yaml', settings, 'products/provider.yaml'],
    ['products/providers.yaml', settings, 'products/provider.yaml'],
    ['products/settings.yaml', settings, 'products/provider.yaml'],
    ['products/shop/provider.yaml', settings, 'products/provider.yaml'],
    ['overrides/provider.yaml', settings, 'products/provider.yaml'],
    ['breaking-changes.yaml', { changes: [] }, 'products/breaking-changes.yaml'],
    ['products/shop/mappings.yaml', { product: 'other' }, 'products/shop/mapping.yaml'],
    ['products/other.yaml', whole(), 'products/other/api.yaml'],
    ['products/shop/v2/api.yaml', whole(), API],
    ['products/Gadget.yaml', { ...widget, name: 'Gadget' }, 'products/<product>/Gadget.yaml'],
    ['products/shop/resources/gadget.yaml', { ...widget, name: 'Gadget' }, 'products/shop/Gadget.yaml'],
    ['products/shop/Gadget.YAML', { ...widget, name: 'Gadget' }, 'products/shop/Gadget.yaml'],
    ['overrides/shop/Gadget.yaml', { ...widget, name: 'Gadget' }, 'products/shop/Gadget.yaml'],
    ['templates/terrafrom/README.md.hbs', '', README],
    ['templates/terraform/readme.md.hbs', '', README],
    ['template/terraform/README.md.hbs', '', README],
    ['templates/terraform/resource.md.hbs', '', 'templates/terraform/docs/resource.md.hbs'],
    ['templates/terraform/partials/referense.hbs', '', 'templates/terraform/partials/reference.hbs'],
    ['templates/terraform/main.go', '', 'templates/terraform/main.go.hbs'],
  ])('%s', async (file, content, home) => {
    expect(await problems({ [API]: whole(), [file]: content })).toMatchObject([
      { location: { file }, suggestion: expect.stringContaining(home) },
    ]);
  });
});

test('ordinary neighbours are not reported', async () => {
  const beside = [
    'README.md',
    'LICENSE',
    '.DS_Store',
    'Thumbs.db',
    'desktop.ini',
    'notes.txt',
    '.hidden.yaml',
  ];
  const folders = [
    '',
    'products/',
    'products/shop/',
    'overrides/',
    'overrides/shop/',
    'templates/',
    'templates/terraform/',
  ];
  const copies = [
    '.yaml~',
    '.yaml.bak',
    '.yaml.orig',
    '.yaml.swp',
    '.old.yaml',
    ' copy.yaml',
    ' 2.yaml',
    '_BASE_42.yaml',
  ];
  const read = { ...split(), 'overrides/shop/terraform.yaml': { name: 'Store' } };
  const root = scratchRoot({
    ...read,
    ...Object.fromEntries(folders.flatMap((folder) => beside.map((name) => [folder + name, 'Text.\n']))),
    ...Object.fromEntries(
      Object.entries(read).flatMap(([file, data]) => copies.map((end) => [file.replace('.yaml', end), data])),
    ),
    'Pulumi.yaml': { name: 'app', runtime: 'yaml', resources: {} },
    'provider.yaml': { apiVersion: 'pkg.crossplane.io/v1', kind: 'Provider' },
    'ansible.yml': [{ hosts: 'all' }],
    'products/shop/import-report.md': '# Report\n',
    'products/shop/OWNERS.yaml': { reviewers: ['a'] },
    'products/shop/openapi.yaml': { openapi: '3.0.0', paths: {} },
    'products/shop/api.json':
      '{\n  "name": "shop",\n  "version": "v1",\n  "resources": {},\n  "schemas": {}\n}',
    'overrides/shop/hooks/name.go': 'package hooks\n',
    'overrides/shop/hooks/testdata/terraform.yaml': { input: 1 },
    'overrides/shop/diagram.png': Buffer.from([0x89, 0x50, 0, 0xff]),
    'templates/email/welcome.html.hbs': '',
    'templates/terraform/README.md.hbs': '{{> legal}}\n',
    'templates/terraform/README.md.hbs~': '',
    'templates/terraform/partials/legal.hbs': 'All ours.\n',
    'products/shop/shared/terms.yaml': { version: '1.0.0' },
  });
  symlinkSync('shop/shared/terms.yaml', join(root, 'products/provider.yaml'));
  const { diagnostics, targets } = await render({ root, targets: TARGETS });
  expect(diagnostics).toEqual([]);
  expect(targets.get('terraform').get('README.md').text).toContain('All ours.');
});

test.each([
  'templates/terraform/runtime/internal/core/paths.go',
  'templates/pulumi/runtime/core/values.ts',
  'templates/ansible/runtime/extra.py',
])('a root cannot replace or add %s', async (file) => {
  await expect(
    generate({ root: scratchRoot({ [API]: whole(), [file]: '' }), targets: TARGETS }),
  ).rejects.toMatchObject({
    diagnostics: [{ code: 'fixed-file', severity: 'error', location: { file } }],
  });
});
