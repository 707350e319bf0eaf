import { expect, test } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const text = (name, rest) => ({ name, type: 'String', description: 'Text.', ...rest });

async function problems(resource, override, hook) {
  const root = scratchRoot({
    'products/shop/api.yaml': widgetProduct({ properties: [text('colour')], ...resource }),
    'overrides/shop/terraform.yaml': { resources: { Widget: override } },
    ...(hook !== undefined && { 'overrides/shop/hooks/colour.go': hook }),
  });
  const { diagnostics } = await render({ root, targets: ['terraform'] });
  return diagnostics.map(
    ({ code, location, sourceLine }) => `${code} ${location.file.split('/').at(-1)}: ${sourceLine.trim()}`,
  );
}

const HOOKED = { properties: { colour: { custom_expand: { file: 'hooks/colour.go', function: 'expand' } } } };
const file = (body, imports = '"modsmith/hook"') => `package hooks\n\nimport (\n${imports}\n)\n\n${body}\n`;
const SOUND = 'func expand(value string, ctx hook.Context) (string, error) { return value, nil }';
const AT_FUNCTION = 'terraform.yaml: function: expand';

test.each([
  ['the usual form', file(SOUND)],
  ['a byte-order mark and CRLF', `\uFEFF${file(SOUND).replaceAll('\n', '\r\n')}`],
  [
    'an alias, comments and named results',
    file(
      'func expand(\n v any, // (\n _ h.Context,\n) (out map[string]any, err error) { return }',
      'h "modsmith/hook"',
    ),
  ],
  [
    'parameters without names',
    file('func expand(string, hook.Context) (struct{ A, B int }, error) { panic("func expand(") }'),
  ],
])('a hook may have %s', async (_title, source) => {
  expect(await problems({}, HOOKED, source)).toEqual([]);
});

test.each([
  ['a syntax error', file('func expand() {\nreturn 1 +* ]\n}'), 'hook-syntax colour.go: return 1 +* ]'],
  ['no package clause', `import "modsmith/hook"\n${SOUND}`, 'hook-syntax colour.go: import "modsmith/hook"'],
  ['no such function', file(`/*\n${SOUND}\n*/`), `missing-hook ${AT_FUNCTION}`],
  [
    'no context',
    file('func expand(value string) (string, error) { return value, nil }'),
    `hook-signature ${AT_FUNCTION}`,
  ],
  [
    'no error',
    file('func expand(value string, ctx hook.Context) string { return value }'),
    `hook-signature ${AT_FUNCTION}`,
  ],
  [
    "a type that is not the field's",
    file(SOUND.replace('value string', 'value int')),
    `hook-signature ${AT_FUNCTION}`,
  ],
  [
    'a helper named like a generated variable',
    file(`${SOUND}\nfunc widgetSpec() {}`),
    `name-collision ${AT_FUNCTION}`,
  ],
  [
    'an import that the module lacks',
    file(SOUND, '"modsmith/hook"\n"example.com/x"'),
    'hook-import colour.go: "example.com/x"',
  ],
])('a hook with %s is reported where it can be mended', async (_title, source, expected) => {
  expect(await problems({}, HOOKED, source)).toEqual([expected]);
});

const colour = (override) => ({ properties: { colour: override } });
const parts = {
  name: 'parts',
  type: 'Map',
  description: 'Parts.',
  key_name: 'part',
  value_type: { type: 'NestedObject', properties: [text('part')] },
};

test.each([
  [{}, colour({ name: 'for_each' }), 'reserved-name terraform.yaml: name: for_each'],
  [{}, colour({ name: 'Colour' }), 'invalid-name terraform.yaml: name: Colour'],
  [{}, colour({ name: 'project' }), 'name-collision terraform.yaml: name: project'],
  [{ properties: [parts] }, {}, 'name-collision api.yaml: - name: part'],
  [{ iam_policy: { parent_resource_attribute: 'role' } }, {}, 'name-collision api.yaml: - name: name'],
  [{}, { type_name: 'iam_policy' }, 'shadowed-data-source api.yaml: - name: Widget'],
  [{}, colour({ changes_on_update: true }), 'misplaced-key terraform.yaml: changes_on_update: true'],
  [{}, colour({ server_keys: [] }), 'misplaced-key terraform.yaml: server_keys: []'],
  [
    {},
    { moved_from: [{ type: 'shop_gadget', attributes: { color: 'paint' } }] },
    'unknown-field terraform.yaml: color: paint',
  ],
])('%j with the override %j is reported', async (resource, override, expected) => {
  expect(await problems(resource, override)).toEqual([expected]);
});
