import { describe, expect, it } from 'vitest';
import { checkEmulatorFiles, runEmulatorHookCases } from '../../../generator/emulator/index.js';
import { widgetProduct } from '../../support/root.js';
import { field, serve, widgetRoot, WIDGETS } from './client.js';

const HOOKS = {
  'overrides/shop/hooks/paint.ts': "export const colour: string = 'red';",
  'overrides/shop/hooks/main.ts': `
    import type { EmulatorHook } from 'modsmith';
    import { colour } from './paint.js';
    export const admit: EmulatorHook = (widget, context) => {
      if (widget.crash) throw new Error('oops');
      if (widget.size === 13) context.reject(400, 'Unlucky');
      return { ...widget, colour };
    };`,
};
const ADMIT = { file: 'hooks/main.ts', function: 'admit' };
const rootWith = (quirks, files = {}) =>
  widgetRoot({}, {}, { ...HOOKS, 'overrides/shop/emulator.yaml': quirks, ...files });
const codes = (root) =>
  checkEmulatorFiles(root).map(({ code, location }) => `${code} ${location.file}:${location.line}`);

describe("a root's own emulator.yaml", () => {
  it('runs TypeScript hooks that import each other', async () => {
    const root = rootWith({ resources: { Widget: { defaults: { owner: '{{project}}' }, admit: ADMIT } } });
    const { call } = await serve({ root });
    const create = async (body) => (await call('POST', `${WIDGETS}?widgetId=one`, body)).body;
    expect((await create({ size: 13 })).error).toMatchObject({ code: 400, message: 'Unlucky' });
    expect((await create({ crash: true })).error).toMatchObject({
      code: 500,
      message: expect.stringContaining('oops'),
    });
    expect(await create({})).toMatchObject({ colour: 'red', owner: 'p' });
  });

  it('refuses an async hook, and outlives its rejection', async () => {
    const hooks = HOOKS['overrides/shop/hooks/main.ts'].replace('= (widget', '= async (widget');
    const root = rootWith(
      { resources: { Widget: { admit: ADMIT } } },
      { 'overrides/shop/hooks/main.ts': hooks },
    );
    const { call, stored } = await serve({ root });
    for (const size of [1, 13])
      expect((await call('POST', `${WIDGETS}?widgetId=one`, { size })).body.error.message).toContain(
        'admit in overrides/shop/hooks/main.ts cannot be async',
      );
    expect(stored()).toEqual([]);
  });

  it('reports the cases that do not hold', () => {
    const cases = [
      { input: {}, expected: { colour: 'red' } },
      { input: {}, expected: { colour: 'blue' } },
      { input: { size: 13 }, error: 'Unlucky' },
      { input: {}, error: 'Unlucky' },
    ];
    const { count, failures } = runEmulatorHookCases(
      rootWith({ resources: { Widget: { admit: { ...ADMIT, cases } } } }),
    );
    expect([count, failures.length]).toEqual([4, 2]);
  });

  it.each([
    ['resources:\n  Wigdet: {}', 'unknown-resource', 2],
    ['resources:\n  Widget:\n    default: {}', 'unknown-key', 3],
    ['resources:\n  Widget:\n    not_found: No {{nmae}}', 'unknown-url-variable', 3],
    ['resources:\n  Widget:\n    id_pattern: "("', 'invalid-regex', 3],
    ['resources:\n  Widget:\n    admit: { file: hooks/none.ts, function: admit }', 'missing-hook', 3],
    ['resources:\n  Widget:\n    admit: { file: hooks/main.ts, function: admt }', 'missing-hook', 3],
    ['resources:\n  Widget:\n    admit: { file: ../../../x.ts, function: admit }', 'outside-root', 3],
  ])('locates the mistake in %j', (text, code, line) => {
    expect(codes(rootWith(text))).toEqual([`${code} overrides/shop/emulator.yaml:${line}`]);
  });

  it.each([
    ['defaults: { colur: red }', 17, 'Did you mean "colour"?'],
    ['defaults: { "parts[].sise": 1 }', 17, 'Did you mean "size"?'],
    ['defaults: { parts.size: 1 }', 17, 'Write "parts[]" for every item.'],
    ['defaults: { "colour[].x": 1 }', 17, 'Write "colour", since it is no list.'],
    ['defaults: { colour.x: 1 }', 17, expect.stringContaining('Correct the name')],
    ['keep_zero: [colour, "parts[].sise"]', 25, 'Did you mean "size"?'],
    ['no_default: [parts.sise]', 18, 'Did you mean "size"?'],
    ['server_owned: [colur, owner]', 20, 'Did you mean "colour"?', 'warning'],
    [
      'defaults: { owner: me }',
      17,
      'If the API has it, list it under `omitted` in the definition.',
      'warning',
    ],
    ['url_aliases: { project/: v2/ }', 20, 'Did you mean "projects/"?'],
  ])('locates the path that names nothing in %s', (line, column, suggestion, severity = 'error') => {
    const parts = { type: 'NestedObject', properties: [field('size', 'Integer')] };
    const properties = [field('colour'), field('parts', 'Array', { item_type: parts })];
    const files = { 'overrides/shop/emulator.yaml': `resources:\n  Widget:\n    ${line}` };
    const found = checkEmulatorFiles(widgetRoot({ properties }, {}, files));
    expect(found).toMatchObject([{ severity, location: { line: 3, column } }]);
    expect(found[0].suggestion).toEqual(suggestion);
  });

  it('warns of a misspelt enum', () => {
    const files = { 'overrides/shop/emulator.yaml': 'enum_numbers:\n  colur: { RED: 1 }' };
    expect(checkEmulatorFiles(widgetRoot({ properties: [field('colour')] }, {}, files))).toMatchObject([
      { location: { line: 2 }, suggestion: 'Did you mean "colour"?' },
    ]);
  });

  it('locates a syntax error in a hook, and a mistake in a mapping', () => {
    const root = rootWith(
      { resources: { Widget: { admit: ADMIT } } },
      {
        'overrides/shop/hooks/main.ts': '\nexport const admit = (;',
        'products/shop/mapping.yaml':
          'resources:\n  - name: Widget\n    product: shpo\n    resource: W\n    rules:\n      - { from: a..b, to: c }',
      },
    );
    expect(codes(root)).toEqual([
      'invalid-mapping products/shop/mapping.yaml:6',
      'unknown-product products/shop/mapping.yaml:3',
      'hook-syntax overrides/shop/hooks/main.ts:2',
    ]);
  });

  it('refuses a mapping onto a resource that is itself stored elsewhere', () => {
    const mapping = (product) => ({
      resources: [{ name: 'Widget', product, resource: 'Widget', rules: [] }],
    });
    const root = rootWith('', {
      'products/shop/mapping.yaml': mapping('store'),
      'products/store/api.yaml': widgetProduct({}, { name: 'Store' }),
      'products/store/mapping.yaml': mapping('shop'),
    });
    expect(codes(root)).toEqual([
      'invalid-mapping products/shop/mapping.yaml:4',
      'invalid-mapping products/store/mapping.yaml:4',
    ]);
  });

  it('does not call a product with errors missing', async () => {
    const root = rootWith('', {
      'products/shop/mapping.yaml': {
        resources: [{ name: 'Widget', product: 'store', resource: 'Widget', rules: [] }],
      },
      'products/store/api.yaml': 'name: [',
    });
    expect(codes(root)).toEqual([]);
    await expect(serve({ root, products: ['shop'] })).rejects.toThrow('products/store/api.yaml:1');
  });

  it('does not start with a faulty file', async () => {
    await expect(serve({ root: rootWith('resources:\n  Wigdet: {}') })).rejects.toThrow('emulator.yaml:2:3');
  });
});
