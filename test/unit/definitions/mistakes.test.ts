import { describe, expect, test } from 'vitest';
import { formatDiagnostic } from '../../../generator/compiler/diagnostics/report.js';
import { render } from '../../../generator/build/render.js';
import { scratchRoot } from '../../support/root.js';

const API = `name: Shop
versions:
  - name: ga
    base_url: https://shop.googleapis.com/v1/
types:
  - name: Box
    type: NestedObject
    properties:
      - name: width
        type: Integer
resources:
  - name: Widget
    base_url: projects/{{project}}/regions/{{region}}/widgets
    parameters:
      - name: region
        type: String
    properties:
      - name: name
        type: String
        required: true
      - name: colour
        type: Enum
        enum_values: [RED, GREEN]
      - name: count
        type: Integer
      - name: box
        type: Box
`;

async function problems(files) {
  const { diagnostics } = await render({ root: scratchRoot(files), targets: ['terraform'] }, true);
  return diagnostics;
}

/** In an edit, » marks the place that the error must point at. */
function marked(text) {
  const before = text.slice(0, text.indexOf('»')).split('\n');
  return { text: text.replace('»', ''), line: before.length, column: before.at(-1).length + 1 };
}

const field = (lines) => ['      - name: box', `      - ${lines.join('\n        ')}\n      - name: box`];
const example = (values) => [
  '    parameters:',
  `    examples: [{ name: a, values: { ${values} } }]\n    parameters:`,
];

const MISTAKES = [
  ['a misspelt key', 'required: true', '»requierd: true', 'unknown-key', '"required"'],
  ['a word for a Boolean', 'required: true', 'required: »yes', 'wrong-type', 'Write true'],
  ['a repeated key', 'required: true', 'required: true\n        »required: true', 'duplicate-key'],
  ['a tab', '        required: true', '»\trequired: true', 'tab-indent'],
  ['a pasted code fence', 'name: Shop', '»```yaml\nname: Shop', 'yaml-syntax', 'Remove'],
  ['a non-breaking space', 'versions:', 'display_name:»\u00a0Shop\nversions:', 'yaml-syntax', 'ordinary'],
  ['one extra space', '        required: true', '         »required: true', 'bad-indent'],
  ['one extra space before a list item', '      - name: count', '       »- name: count', 'bad-indent'],
  ['one space too few', '        required: true', '       »required: true', 'bad-indent'],
  ['an unknown type', 'type: Enum', 'type: »Enun', 'unknown-type', '"Enum"'],
  ['output and required', 'required: true', 'required: true\n        output: »true', 'contradiction'],
  ['an object without properties', ...field(['name: a', 'type: »NestedObject']), 'missing-key'],
  [
    'a misspelt version',
    ...field(['name: a', 'type: String', 'min_version: »bta']),
    'unknown-value',
    '"beta"',
  ],
  ['an array without items', ...field(['name: a', 'type: »Array']), 'missing-key'],
  [
    'a URL variable that names no field',
    'base_url: projects/{{project}}/regions/{{region}}',
    'base_url: »projects/{{project}}/regions/{{regoin}}',
    'unknown-url-variable',
    '"region"',
  ],
  ['a duplicate property', ...field(['name: »count', 'type: String']), 'duplicate-name'],
  [
    'a constraint that names no field',
    ...field(['name: a', 'type: String', 'exactly_one_of: [a, »cuont]']),
    'unknown-field',
    '"count"',
  ],
  ['an enum without values', ...field(['name: a', 'type: »Enum']), 'missing-key'],
  [
    'a default outside the enum',
    '[RED, GREEN]',
    '[RED, GREEN]\n        default_value: »GREN',
    'invalid-default',
    '"GREEN"',
  ],
  [
    'a text default on an Integer',
    ...field(['name: a', 'type: Integer', 'default_value: »five']),
    'invalid-default',
  ],
  ['required and a default', 'required: true', 'required: true\n        default_value: »x', 'contradiction'],
  [
    'an unknown comparison',
    ...field(['name: a', 'type: String', 'compare: »quantty']),
    'unknown-value',
    '"quantity"',
  ],
  [
    'a suppress function',
    ...field(['name: a', 'type: String', '»diff_suppress_func: x']),
    'unknown-key',
    'compare',
  ],
  [
    'an invalid regex',
    ...field(['name: a', 'type: String', "validation: { regex: »'^[a-z' }"]),
    'invalid-regex',
  ],
  [
    'a regex that Go lacks',
    ...field(['name: a', 'type: String', "validation: { regex: »'a(?!b)' }"]),
    'invalid-regex',
  ],
  [
    'a reference to no resource',
    ...field(['name: a', 'type: ResourceRef', 'resource: »Widgt']),
    'unknown-resource',
    '"Widget"',
  ],
  [
    'names that collide',
    ...field(['name: a_b', 'type: String\n      - name: »aB', 'type: String']),
    'name-collision',
  ],
  ['a key on the wrong type', ...field(['name: a', 'type: String', '»max_size: 1']), 'misplaced-key'],
  ['a number for text', 'name: Shop', 'name: Shop\ndisplay_name: »1.20', 'wrong-type', 'quotes'],
  [
    'an unquoted variable',
    '    parameters:',
    '    id_format: »{{name}}\n    parameters:',
    'unquoted-template',
  ],
  [
    'an unquoted path',
    '    parameters:',
    '    id_format: »{{project}}/{{name}}\n    parameters:',
    'unquoted-template',
  ],
  [
    'a URL that leaves the endpoint',
    '    parameters:',
    "    delete_url: »'https://other.test/{{name}}'\n    parameters:",
    'invalid-url',
  ],
  [
    'a missing key',
    '  - name: Widget\n    base_url: projects/{{project}}/regions/{{region}}/widgets',
    '  - »name: Widget',
    'missing-key',
  ],
  [
    'a type that contains itself',
    'type: Integer\nresources',
    'type: »Box\nresources',
    'type-cycle',
    'max_depth',
  ],
  [
    'omitting what is not there',
    'type: Box',
    'type: Box\n        omit: [»widht]',
    'unknown-field',
    '"width"',
  ],
  ['an alias inside its anchor', 'versions:', 'scopes: &a [»*a]\nversions:', 'yaml-cycle'],
  ['an example with an unknown field', ...example('name: w, »color: RED'), 'invalid-example', '"colour"'],
  ['an example with a bad value', ...example('name: w, box: { width: »wide }'), 'invalid-example'],
  [
    'a rule that can never apply',
    '    parameters:',
    '    rules: [{ name: r, message: m, assert: self.colour == »"BLUE" }]\n    parameters:',
    'expression-name',
  ],
  [
    'an old Magic Modules file',
    'name: Shop',
    '--- »!ruby/object:Api::Product\nname: Shop',
    'legacy-format',
    'import magic-modules',
  ],
];

test('the definition that the mistakes are made in is valid', async () => {
  expect(await problems({ 'products/shop/api.yaml': API })).toEqual([]);
});

test.each(MISTAKES)('%s is reported once, at its place', async (_name, from, to, code, suggestion = '') => {
  const { text, line, column } = marked(API.replace(from, to));
  const found = await problems({ 'products/shop/api.yaml': text });
  expect(found).toMatchObject([
    {
      code,
      location: { file: 'products/shop/api.yaml', line, column },
      sourceLine: text.split('\n')[line - 1],
    },
  ]);
  expect(found[0].suggestion ?? '').toContain(suggestion);
});

describe('overrides', () => {
  const hook = (file) =>
    `resources:\n  Widget:\n    properties:\n      name:\n        custom_expand: { function: Expand, file: ${file} }\n`;
  test.each([
    ['a missing hook file', hook('»hooks/nmae.go'), 'missing-hook'],
    ['a hook outside the root', hook('»../../../hook.go'), 'outside-root'],
    ['a hook in another language', hook('»hooks/name.py'), 'hook-language'],
    ['an unknown resource', 'resources:\n  »Widgt: {}\n', 'unknown-resource'],
    ['an unknown field', 'resources:\n  Widget:\n    properties:\n      »box.widht: {}\n', 'unknown-field'],
    [
      'hiding a required field',
      'resources:\n  Widget:\n    properties:\n      name: { exclude: »true }\n',
      'hidden-required-field',
    ],
  ])('%s', async (_name, override, code) => {
    const { text, line, column } = marked(override);
    const found = await problems({
      'products/shop/api.yaml': API,
      'overrides/shop/terraform.yaml': text,
      'overrides/shop/hooks/name.py': '',
    });
    expect(found).toMatchObject([
      { code, location: { file: 'overrides/shop/terraform.yaml', line, column } },
    ]);
  });

  test('a file that nothing would read is an error', async () => {
    const found = await problems({
      'products/shop/api.yaml': API,
      'overrides/shop/teraform.yaml': '',
      'overrides/shpo/ansible.yaml': '',
    });
    expect(found.map(({ code, suggestion }) => [code, suggestion])).toEqual([
      ['unknown-target', 'Did you mean "terraform"?'],
      ['unknown-product', 'Did you mean "shop"?'],
    ]);
  });
});

test('all problems in all files come in one run', async () => {
  const found = await problems({
    'products/a/api.yaml': API.replace('required:', 'requierd:')
      .replace('type: Enum', 'type: Enun')
      .replace('{{region}}', '{{zone}}'),
    'products/b/api.yaml': API.replace('name: Shop', 'name: Other').replace('type: Box', 'type: Array'),
    'products/provider.yaml': 'version: 1\n',
  });
  expect(found.map(({ location, code }) => `${location.file} ${code}`)).toEqual([
    'products/a/api.yaml unknown-url-variable',
    'products/a/api.yaml unknown-key',
    'products/a/api.yaml unknown-type',
    'products/b/api.yaml missing-key',
    'products/provider.yaml wrong-type',
  ]);
});

test('a problem is shown with its line and a pointer', async () => {
  const [found] = await problems({ 'products/shop/api.yaml': API.replace('required:', 'requierd:') });
  expect(formatDiagnostic(found, process.cwd()).split('\n')).toEqual([
    'products/shop/api.yaml:20:9: error [unknown-key] Unknown key "requierd"',
    '  20 |         requierd: true',
    '     |         ^',
    '  Did you mean "required"?',
  ]);
});
