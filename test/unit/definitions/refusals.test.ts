// Input that fits the schema, but that would give a wrong package.
import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { render, validate } from '../../../generator/index.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const API = 'products/shop/api.yaml';

/** Each problem as its code and the line that it points at. */
async function problems(files, target = 'terraform') {
  const found = await validate({ root: scratchRoot(files), targets: [target] });
  return found.map(({ severity, code, sourceLine }) => `${severity} ${code} at ${sourceLine?.trim()}`);
}

const withField = (keys, resource = {}, product = {}) => ({
  [API]: widgetProduct({ ...resource, properties: [{ name: 'size', type: 'String', ...keys }] }, product),
});
const withLine = (line, type = 'Integer') => ({
  [API]: `${dump(withField({ type })[API])}        ${line}\n`,
});
const overriding = (keys) => ({
  'overrides/shop/ansible.yaml': { resources: { Widget: { properties: { size: keys } } } },
  'overrides/shop/hook.py': 'def convert(value, context):\n    return value\n',
});
const hook = { file: 'hook.py', function: 'convert' };

describe('a list that repeats an item', () => {
  test.each([
    ['enum values', withField({ type: 'Enum', enum_values: ['BASIC', 'PREMIUM', 'BASIC'] }), 'BASIC'],
    [
      "an item's enum values",
      withField({ type: 'Array', item_type: { type: 'Enum', enum_values: ['A', 'A'] } }),
      'A',
    ],
    [
      'an unused type',
      withField({}, {}, { types: [{ name: 'T', type: 'Enum', enum_values: ['A', 'A'] }] }),
      'A',
    ],
    ['a constraint', withField({ exactly_one_of: ['size', 'size'] }), 'size'],
    ['values below a map key', withField({ reads_back_as: { A: ['B', 'B'] } }), 'B'],
    ['actions', withField({}, { async: { actions: ['create', 'create'] } }), 'create'],
    [
      'an override',
      {
        ...withField({ type: 'KeyValueLabels' }),
        ...overriding({ validation: { forbidden_keys: ['k', 'k'] } }),
      },
      'k',
    ],
  ])('is refused in %s', async (_name, files, item) => {
    expect(await problems(files, 'ansible')).toEqual([`error duplicate-item at - ${item}`]);
  });

  test("is fine in users' values", async () => {
    const examples = [{ name: 'twice', values: { name: 'w', size: ['a', 'a'] } }];
    const field = { type: 'Array', item_type: 'String', default_value: ['a', 'a'] };
    expect(await problems(withField(field, { examples }))).toEqual([]);
  });
});

describe('keys that cannot both hold', () => {
  const laterKey = (keys) => `error contradiction at ${dump(keys).trim().split('\n').at(-1)}`;

  test.each([
    { type: 'Integer', zero_is_unset: true, send_empty_value: true },
    { stamp: true, required: true },
    { server_default: 'a', server_default_from: 'name' },
    { default_from: 'project', default_value: 'a' },
    { type: 'Boolean', default_value: false, stamp: true },
    { required: true, server_default: 'a' },
    { output: true, default_from: 'project' },
    { output: true, send_empty_value: true },
    { client_side: true, url_param_only: true },
    { ignore_read: true, read_name: 'other' },
    { immutable: true, update_url: 'resize' },
    { name_format: 'short', name_pattern: 'sizes/{{size}}' },
    {
      type: 'NestedObject',
      properties: [{ name: 'key', type: 'String' }],
      flatten_object: true,
      sensitive: true,
    },
  ])('are refused on a field: %j', async (keys) => {
    expect(await problems(withField(keys))).toEqual([laterKey(keys)]);
  });

  test.each([
    { immutable: true, update_url: 'widgets/{{name}}:edit' },
    { exclude_delete: true, delete_verb: 'POST' },
    { exclude_list: true, collection_url_key: 'items' },
  ])('are refused on a resource: %j', async (keys) => {
    expect(await problems(withField({}, keys))).toEqual([laterKey(keys)]);
  });

  test('are refused when one comes from a named type, or from the list that the field is in', async () => {
    const types = [{ name: 'Count', type: 'Integer', zero_is_unset: true }];
    const virtual_fields = [{ name: 'note', type: 'String', default_from_api: true }];
    expect(
      await problems(withField({ type: 'Count', send_empty_value: true }, { virtual_fields }, { types })),
    ).toEqual([
      'error contradiction at default_from_api: true',
      'error contradiction at zero_is_unset: true',
    ]);
  });

  test('are only warned of where the importer once wrote them', async () => {
    const imported = (keys) => ({
      [API]: `# Imported from Magic Modules, whose licence still covers the descriptions.\n${dump(withField(keys)[API])}`,
    });
    expect(await problems(imported({ output: true, send_empty_value: true }))).toEqual([
      'warning contradiction at send_empty_value: true',
    ]);
    expect(await problems(imported({ output: true, required: true }))).toEqual([
      'error contradiction at required: true',
    ]);
  });

  test('a value cannot mean both ready and failed', async () => {
    const ready = { status_field: 'state', ready_values: ['DONE'], failed_values: ['LOST', 'DONE'] };
    expect(await problems(withField({}, { ready }))).toEqual(['error contradiction at - DONE']);
  });

  test.each([
    [{ output: true }, { custom_expand: hook }, 'contradiction at file: hook.py'],
    [{ ignore_read: true }, { custom_flatten: hook }, 'contradiction at file: hook.py'],
    [
      {},
      { custom_expand: { ...hook, cases: [{ input: 1, expected: 1, error: 'no' }] } },
      "contradiction at error: 'no'",
    ],
    [{ validation: { max_length: 3 } }, { validation: { min_length: 4 } }, 'contradiction at min_length: 4'],
    [{ default_value: 'long' }, { validation: { max_length: 3 } }, 'invalid-default at max_length: 3'],
  ])('are refused between %j and the override %j', async (keys, override, expected) => {
    expect(await problems({ ...withField(keys), ...overriding(override) }, 'ansible')).toEqual([
      `error ${expected}`,
    ]);
  });

  test.each([
    { type: 'Integer', zero_is_unset: true, send_empty_value: false },
    { type: 'Integer', zero_is_unset: true, default_value: 3 },
    { default_from_api: true, server_default: 'a', stamp: true },
    { required: true, send_empty_value: true, reads_back_as: { a: ['b'] }, conflicts: [] },
    { output: true, immutable: true, default_from_api: true, validation: { format: 'duration' } },
  ])('do not include %j', async (keys) => {
    expect(await problems(withField(keys))).toEqual([]);
  });
});

describe('a number', () => {
  test.each([
    'default_value: 9007199254740993',
    'server_default: -9007199254740993',
    'default_value: 9.007199254740993e15',
    'default_value: 0x20000000000001',
    'validation: { max: 9223372036854775807 }',
    'validation: { max: .inf }',
    'validation: { min: -.Inf }',
    'validation: { max: .nan }',
  ])('that cannot be held is refused: %s', async (line) => {
    expect(await problems(withLine(line, 'Double'))).toContain(`error inexact-number at ${line}`);
  });

  test.each([
    'default_value: 9007199254740991',
    'default_value: 3.14159265358979323846',
    'validation: { max: 1000000000000000000 }',
    'validation: { max: 1.7976931348623157e308 }',
  ])('that keeps its value is fine: %s', async (line) => {
    expect(await problems(withLine(line, 'Double'))).toEqual([]);
  });
});

describe('text', () => {
  const text = dump(withField({ default_value: 'Zürich' })[API]);
  test.each([
    [
      'one Windows-1252 byte',
      Buffer.concat([Buffer.from(`${text}# caf`), Buffer.from([0xe9, 10])]),
      text.split('\n').length,
    ],
    ['Windows-1252 with CR line ends', Buffer.from(`#\r#\r# \x93\r${text}`, 'latin1'), 3],
    ['UTF-16 without its mark', Buffer.from(text.replace('ü', 'u'), 'utf16le'), 1],
    ['half a UTF-16 character', Buffer.from(`\ufeff#\n# \ud83d\n${text}`, 'utf16le'), 2],
  ])('with %s is refused at its line', async (_name, bytes, line) => {
    expect(await validate({ root: scratchRoot({ [API]: bytes }), targets: ['terraform'] })).toMatchObject([
      { code: 'invalid-encoding', location: { file: API, line }, suggestion: 'Save the file as UTF-8.' },
    ]);
  });

  test("that is not UTF-8 is refused in the hook's own file", async () => {
    const source = Buffer.from('def convert(value, context):\n    return "Zürich"\n', 'latin1');
    const files = {
      ...withField({}),
      ...overriding({ custom_expand: hook }),
      'overrides/shop/hook.py': source,
    };
    expect(await problems(files, 'ansible')).toEqual(['error invalid-encoding at return "Z\ufffdrich"']);
  });
});

describe('a pattern that Go cannot compile', () => {
  const regex = '^(a{100}){100}$';
  test.each([
    ['a field', withField({ validation: { regex } }), 'regex'],
    ['an override', { ...withField({}), ...overriding({ validation: { regex } }) }, 'regex'],
  ])('is an error in %s', async (_name, files, key) => {
    expect(await problems(files, 'ansible')).toEqual([`error invalid-regex at ${key}: ${regex}`]);
  });

  test('is an error in a rule', async () => {
    const rules = [{ name: 'r', message: 'No.', assert: `self.size.matches("${regex}")` }];
    expect(await problems(withField({}, { rules }), 'ansible')).toEqual([
      expect.stringMatching(/^error expression-syntax at assert/),
    ]);
  });
});

describe('a name that the output could not have', () => {
  test.each(['Package', 'Await'])('is refused for the product %s', async (name) => {
    expect(await problems(withField({}, {}, { name }), 'pulumi')).toEqual([
      `error reserved-name at name: ${name}`,
    ]);
  });

  test.each([{ namespace: 'global' }, { name: 'lambda' }])(
    'is refused for a collection: %j',
    async (ansible) => {
      const files = { ...withField({}), 'products/provider.yaml': { ansible } };
      expect(await problems(files, 'ansible')).toEqual([`error invalid-value at ${dump(ansible).trim()}`]);
    },
  );

  test.each(['os', 'go', 'example.com/vendor/shop', 'example.com/con'])(
    'is refused for the Go module %s',
    async (path) => {
      const files = { ...withField({}), 'products/provider.yaml': { terraform: { go_module: path } } };
      expect(await problems(files)).toEqual([`error invalid-value at go_module: ${path}`]);
    },
  );

  test.each([
    ['is gone', withField({}, {}, { removed: [{ name: '_', message: 'Gone.' }] }), '_'],
    ['had it before', withField({}, { former_names: ['_'] }), 'Widget'],
  ])('is refused for a resource that %s', async (_name, files, owner) => {
    expect(await problems(files, 'pulumi')).toEqual([`error invalid-name at - name: ${owner}`]);
  });

  test("is changed for a nested field that would hide a member of JavaScript's objects", async () => {
    const properties = ['toString', 'valueOf'].map((name) => ({ name, type: 'String' }));
    const root = scratchRoot(withField({ type: 'NestedObject', properties }));
    const { targets } = await render({ root, targets: ['pulumi'] });
    const [type] = Object.values(JSON.parse(targets.get('pulumi').get('schema.json').text).types);
    expect(Object.keys(type.properties)).toEqual(['widgetToString', 'widgetValueOf']);
  });
});

test.each([0, 1])(
  "a field that writes to the place of an object's field is refused (order %i)",
  async (order) => {
    const properties = [
      { name: 'limits', type: 'NestedObject', properties: [{ name: 'tier', type: 'String' }] },
    ];
    properties.splice(order, 0, { name: 'level', type: 'String', api_name: 'limits.tier' });
    expect(await problems({ [API]: widgetProduct({ properties }) })).toEqual([
      'error name-collision at - name: level',
    ]);
  },
);

test.each([{ type: null }, { name: null }, { type: 'Array', item_type: null }])(
  'a field with nothing after a key that it needs is refused, since it would vanish: %j',
  async (keys) => {
    expect(await problems(withField(keys))).toEqual([expect.stringContaining('error missing-key')]);
  },
);

test.each([
  { allow_zone: true },
  { stable: true },
  { trigger_result: 'name' },
  { type: 'Integer', allow_slashes: true },
])('a key that would have no effect on its field is refused: %j', async (keys) => {
  expect(await problems(withField(keys))).toEqual([
    `error misplaced-key at ${dump(keys).trim().split('\n').at(-1)}`,
  ]);
});

test('a named type without a type is refused, since its fields would vanish', async () => {
  const types = [{ name: 'Box', properties: [{ name: 'width', type: 'Integer' }] }];
  expect(await problems(withField({ type: 'Box' }, {}, { types }))).toEqual([
    'error missing-key at - name: Box',
  ]);
});
