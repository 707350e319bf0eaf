// A root of awkward definitions, built under a second prefix.
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { loadProject } from '../../../generator/build/project.js';
import { hclResource } from '../../../generator/targets/terraform/hcl.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { installProvider } from './providers.js';
import { instanceOf, openEmulator, openWorkspace, summaries, unwrapped, writesTo } from './support.js';

const TEXT = 'Quotes " \' ` \\ */ """ {{x}} ${y} $${z} %{if} <b> é 漢 \u{1F600} \uFEFF\nand a second line';
const field = (name, type, rest = {}) => ({ name, type, description: TEXT, ...rest });
const object = (...properties) => ({ type: 'NestedObject', properties });
const nested = (depth) =>
  field('inner', 'NestedObject', { properties: [depth > 0 ? nested(depth - 1) : field('leaf', 'String')] });
const nestedValue = (depth) => ({ inner: depth > 0 ? nestedValue(depth - 1) : { leaf: 'deep' } });

const PRODUCT = widgetProduct({
  description: TEXT,
  properties: [
    ...['count', 'type', 'func'].map((name) => field(name, 'Integer')),
    field('id', 'String', { output: true }),
    field('note', 'String', { default_value: TEXT }),
    field('secret', 'String', { sensitive: true, ignore_read: true }),
    field('ratio', 'Double'),
    field('big', 'Integer', { int64: true }),
    field('document', 'Json'),
    field('marker', 'NestedObject', { properties: [] }),
    field('grid', 'Array', { item_type: { type: 'Array', item_type: 'Integer' } }),
    field('rows', 'Array', {
      item_type: { type: 'Array', item_type: object(field('cell', 'String'), field('wide', 'Boolean')) },
    }),
    field('parts', 'Map', {
      key_name: 'partId',
      value_type: object(field('size', 'Integer'), field('colour', 'String')),
    }),
    field('weights', 'Map', { value_type: 'Double' }),
    field('rules', 'Array', {
      is_set: true,
      item_type: object(field('port', 'Integer'), field('open', 'Boolean')),
    }),
    field('dynamic', 'NestedObject', { properties: [nested(12)] }),
    field('colour', 'String'),
    field('zone', 'String', { immutable: true }),
  ],
});
PRODUCT.resources.push({
  name: 'Test',
  base_url: 'projects/{{project}}/tests',
  update_verb: 'PATCH',
  update_mask: true,
  properties: [field('name', 'String', { output: true }), field('title', 'String', { required: true })],
});

const HOOKS = `package anything
import ("modsmith/hook"; "errors"; "strings")
func wrap(body map[string]any, _ hook.Context) (map[string]any, error) {
  if body["title"] == "refused" { return nil, errors.New("that title is taken") }
  body["title"] = "[" + body["title"].(string) + "]"
  return body, nil
}
func unwrap(body map[string]any, _ hook.Context) (map[string]any, error) {
  body["title"] = strings.Trim(body["title"].(string), "[]")
  return body, nil
}`;
const CASES = [
  { name: TEXT, input: { title: 'a', n: [1.5, null] }, expected: { title: '[a]', n: [1.5, null] } },
];
const FILES = {
  'products/provider.yaml': { terraform: { prefix: 'gcp' } },
  'products/shop/api.yaml': PRODUCT,
  'overrides/shop/hooks/titles_linux.go': HOOKS,
  'overrides/shop/terraform.yaml': {
    resources: {
      Widget: { properties: { colour: { exclude: true }, ratio: { name: 'proportion' } } },
      Test: {
        encoder: { file: 'hooks/titles_linux.go', function: 'wrap', cases: CASES },
        decoder: { file: 'hooks/titles_linux.go', function: 'unwrap' },
      },
    },
  },
};

const VALUES = {
  name: 'w',
  count: 2,
  func: 0,
  ratio: 0.1,
  secret: 'hunter2',
  document: '{ "b": [1, null], "a": "<" }',
  marker: {},
  grid: [[1, 2], [3]],
  rows: [[{ cell: TEXT }]],
  parts: { [TEXT]: { size: 1 }, lid: { colour: 'red' } },
  weights: { a: 0.3 },
  rules: [{ port: 80, open: true }, { port: 22 }],
  dynamic: nestedValue(12),
};

describeWith(['go', 'terraform'], 'awkward definitions', () => {
  let root, provider, widget;
  beforeAll(async () => {
    root = scratchRoot(FILES);
    provider = await installProvider(join(root, 'out'), root);
    widget = loadProject({ root, targets: ['terraform'] }).views[0].products[0].resources.find(
      ({ name }) => name === 'Widget',
    );
  });
  async function open() {
    const emulator = await openEmulator(root);
    const workspace = openWorkspace(emulator, [provider]);
    const settle = async (text) => {
      workspace.write('main.tf', text);
      await workspace.apply();
      expect(summaries(await workspace.plan())).toEqual([]);
      return emulator.stored()[0].body;
    };
    return { emulator, workspace, settle };
  }

  it('give Go that passes gofmt, go vet and its hook cases', async () => {
    const cwd = join(root, 'out/terraform');
    expect((await run(requireTool('gofmt'), ['-l', cwd])).stdout).toBe('');
    await runGo('vet', ['./...'], { cwd });
    expect((await runGo('test', ['-v', './internal/products/...'], { cwd })).stdout).toContain(
      '--- PASS: TestHook1Case1',
    );
  });

  it('carry every kind of value there and back', async () => {
    const { emulator, workspace, settle } = await open();
    const text = (values) =>
      hclResource('gcp_shop_widget', 'w', widget, values).replace('\n', '\nbig = 18446744073709551615\n');
    const { name: _name, secret: _secret, func: _func, ...stored } = VALUES;
    expect(await settle(text(VALUES))).toMatchObject({
      ...stored,
      note: TEXT,
      big: '18446744073709551615',
      document: { a: '<', b: [1, null] },
      rules: expect.arrayContaining(VALUES.rules),
    });
    expect(instanceOf(workspace, 'w').attributes).toMatchObject({
      widget_count: 2,
      proportion: 0.1,
      id: 'projects/my-project/widgets/w',
    });

    emulator.edit('shop', 'Widget', 'projects/my-project/widgets/w', (body) => (body.colour = 'hidden'));
    const changed = { parts: { lid: { size: 2 } }, rules: [{ port: 22 }], grid: [[1]] };
    const updated = { ...VALUES, ...changed, marker: null, secret: 'hunter3' };
    workspace.write('main.tf', text(updated));
    expect((await workspace.run(['plan'])).output).not.toContain('hunter');
    const { parts, rules, grid, marker, colour } = await settle(text(updated));
    expect({ parts, rules, grid, marker, colour }).toEqual({ ...changed, colour: 'hidden' });
    expect(writesTo(emulator).at(-1).body.secret).toBe('hunter3');

    workspace.write('main.tf', text({ ...updated, zone: 'b' }));
    expect(await workspace.plan()).toMatchObject([{ actions: ['delete', 'create'] }]);
  });

  it('send the digits of a large number in JSON as they were written', async () => {
    const { emulator, workspace } = await open();
    const document = '{"id":18446744073709551615}';
    workspace.write('main.tf', hclResource('gcp_shop_widget', 'w', widget, { name: 'w', document }));
    emulator.inject({ method: 'POST', bodyContains: document, status: 400, message: 'Those digits.' });
    expect(unwrapped(await workspace.apply([], { accept: [1] }))).toContain('Those digits.');
  });

  it('keep a sensitive value out of a refusal', async () => {
    const { emulator, workspace } = await open();
    workspace.write('main.tf', hclResource('gcp_shop_widget', 'w', widget, { name: 'w', secret: 'hunter2' }));
    emulator.inject({ method: 'POST', status: 400, message: 'The secret hunter2 is too weak.' });
    expect(unwrapped(await workspace.apply([], { accept: [1] }))).toContain(
      'The secret [secret] is too weak.',
    );
  });

  it('run encoders and decoders, with an id that the server assigns', async () => {
    const { workspace, settle } = await open();
    const text = (title) => `resource "gcp_shop_test" "t" { title = "${title}" }`;
    const { name } = await settle(text('first'));
    expect(await settle(text('second'))).toMatchObject({ name, title: '[second]' });
    expect(instanceOf(workspace, 't').attributes).toMatchObject({ id: name, title: 'second' });
    workspace.write('main.tf', text('refused'));
    expect(unwrapped(await workspace.apply([], { accept: [1] }))).toContain('encoding: that title is taken');
  });
});
