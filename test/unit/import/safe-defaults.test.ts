// What an import does without flags must not leak, delete or duplicate anything.
import { describe, expect, it } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { importMagicModules } from '../../../generator/commands/import/magic-modules/index.js';
import { formatDiagnostic } from '../../../generator/compiler/diagnostics/report.js';
import { scratchRoot } from '../../support/root.js';
import { imported, library, text } from './discovery-fixture.js';
import { field, importWidget, object, shopFiles, widget } from './magic-modules/sources.js';

const namesIn = (root) =>
  loadProject({ root }).views.map(({ products }) =>
    products.flatMap((one) => one.resources).map(({ name }) => name),
  );

describe('secrets', () => {
  const sensitive = ({ product }) =>
    product.resources[0].fields.filter((one) => one.sensitive).map(({ name }) => name);

  it('are sensitive however Magic Modules marks them', async () => {
    const properties = [
      field('a', { write_only: true }),
      field('b', { write_only_legacy: true }),
      field('c', { type: 'Array', item_type: { type: 'String', sensitive: true } }),
      object('outer', [field('d')], { sensitive: true, flatten_object: true }),
      field('open'),
    ];
    const result = await importWidget({ properties });
    expect(sensitive(result)).toEqual(['a', 'b', 'c', 'd']);
    expect(result.gaps).toEqual(['write_only_legacy b']);
  });

  const UNMARKED = {
    admin_password: 'Signs in.',
    clientKey: 'Output only. Base64-encoded private key of the client.',
    data: 'Required. The secret data.',
    apiKey: 'The name of the Secret Manager secret version that holds the key.',
    passwordHint: 'Shown at sign-in.',
  };

  it('are guessed from names and descriptions in Magic Modules, and reported', async () => {
    const properties = Object.entries(UNMARKED).map(([name, description]) => field(name, { description }));
    const result = await importWidget({ properties });
    expect(sensitive(result)).toEqual(['admin_password', 'clientKey', 'data']);
    expect(result.repairs).toContain('assumed_secret data');
  });

  it('are guessed likewise in a Discovery document', async () => {
    const properties = Object.fromEntries(
      Object.entries(UNMARKED).map(([name, words]) => [name, text(words)]),
    );
    const { resource } = await imported(library({ properties }));
    const names = resource.properties.filter((one) => one.sensitive).map(({ name }) => name);
    expect(names.sort()).toEqual(['admin_password', 'clientKey', 'data']);
  });
});

describe('an id that is escaped in URLs', () => {
  it('may hold slashes, at the end of the URL', async () => {
    const { product } = await importWidget({
      base_url: 'projects/{{project}}/widgets',
      self_link: 'projects/{{project}}/widgets/{{%name}}',
      id_format: '{{name}}',
    });
    const [resource] = product.resources;
    expect(resource.fields.find(({ name }) => name === 'name').allowSlashes).toBe(true);
    expect(resource).toMatchObject({
      read: { url: 'projects/{{project}}/widgets/{{name}}' },
      idFormat: '{{%name}}',
    });
  });

  it('may hold slashes in the middle, and keeps every import format', async () => {
    const { product } = await importWidget({
      base_url: 'shelves/{{%shelf}}/widgets',
      import_format: ['shelves/{{%shelf}}/widgets/{{name}}', '{{%shelf}}/{{name}}'],
      parameters: [field('shelf', { required: true, url_param_only: true })],
    });
    expect(product.resources[0]).toMatchObject({
      read: { url: 'shelves/{{shelf}}/widgets/{{name}}' },
      importFormats: ['shelves/{{%shelf}}/widgets/{{name}}', '{{%shelf}}/{{name}}'],
    });
  });

  it('is guessed from a Discovery description', async () => {
    const name = text('Required. It may hold slashes, which must be URL-encoded in a path.');
    const { fields } = await imported(
      library({ methods: { create: { parameters: {} } }, properties: { name } }),
    );
    expect([fields.name.allow_slashes, fields.name.name_format]).toEqual([true, undefined]);
  });
});

describe('an incomplete resource', () => {
  const sources = shopFiles([
    widget(),
    widget({ name: 'Gadget', base_url: 'gadgets', mutex: '{{shelf}}', schema_version: 1 }),
    widget({ name: 'Gizmo', base_url: 'gizmos', mutex: '{{shelf}}' }),
  ]);

  it.each([
    [false, ['Widget'], '2 left out by `exclude: true`, 0 generated'],
    [true, ['Gadget', 'Gizmo', 'Widget'], '0 left out by `exclude: true`, 2 generated'],
  ])('when asked for (%s) gives packages of %j, and one line', async (withIncomplete, names, counts) => {
    const root = scratchRoot();
    await importMagicModules({ from: scratchRoot(sources), root, withIncomplete });
    expect(namesIn(root)).toEqual(Array(4).fill(names));
    const { warnings } = await generate({ root, targets: ['ansible'] });
    expect(warnings.map((found) => formatDiagnostic(found, root))).toEqual([
      expect.stringMatching(`^[^\n]* 2 resources are incomplete: ${counts}[^\n]*$`),
    ]);
  });
});

it.each([
  ['ABANDON', 'ABANDON', []],
  ['PREVENT', 'PREVENT', []],
  ['DELETE', undefined, []],
  ['FORCE', undefined, ['deletion_policy_default']],
  ['DELETE_IF_DRAFTED', 'PREVENT', ['deletion_policy_default']],
])('the default deletion policy %s becomes %s', async (given, kept, expected) => {
  const { resource, gaps } = await importWidget({ deletion_policy_default: given });
  expect([resource.deletion_policy_default, gaps]).toEqual([kept, expected]);
});

describe('a resource whose id the server assigns', () => {
  const required = { required: true };

  it.each([
    ['its display name', [field('displayName')], ['displayName']],
    ['a short name before a display name', [field('displayName'), field('shortName')], ['shortName']],
    ['a name within its parent', [field('parent', required), field('title', required)], ['parent', 'title']],
    ['no field that does not name it', [field('kind', required), field('description')], undefined],
    ['no name that may repeat', [field('displayName', { description: 'It need not be unique.' })], undefined],
    ['no name that is not read back', [field('displayName', { ignore_read: true })], undefined],
    ['no name if users can give the id', [field('displayName'), field('widgetId')], undefined],
    [
      'no name if the list spans parents',
      [field('displayName'), field('shop', { ...required, url_param_only: true })],
      undefined,
    ],
  ])('is found by %s', async (_what, fields, identity) => {
    const { resource, read } = await importWidget({
      base_url: 'widgets?view=full',
      properties: [field('name', { output: true }), ...fields],
    });
    expect(resource.identity).toEqual(identity);
    expect(/# Guess: .*\n( +#.*\n)* +identity:/.test(read('products/shop/api.yaml'))).toBe(Boolean(identity));
  });

  it('is not found by a required field or a description in a Discovery document', async () => {
    const properties = { name: text('Output only. Its path.'), kind: text('Required. What it holds.') };
    const { resource } = await imported(library({ methods: { create: { parameters: {} } }, properties }));
    expect(resource.identity).toBeUndefined();
  });
});
