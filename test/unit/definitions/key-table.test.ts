import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { apiSchema } from '../../../generator/compiler/keys/api.js';
import { fieldSchema } from '../../../generator/compiler/keys/field.js';
import { resourceSchema } from '../../../generator/compiler/keys/resource.js';
import { rowsOf } from '../../../generator/compiler/keys/row.js';
import { TARGETS } from '../../../generator/targets/registry.js';
import { DIFF_RULES, validate } from '../../../generator/index.js';
import { scratchRoot } from '../../support/root.js';

const FIELDS = [
  { name: 'name', type: 'String', required: true },
  { name: 'location', type: 'String', url_param_only: true },
  { name: 'colour', type: 'String' },
  { name: 'state', type: 'String', output: true },
];

const product = (own, resource = {}) => ({
  name: 'Shop',
  versions: ['ga', 'beta'].map((name) => ({ name, base_url: `https://shop.googleapis.com/${name}/` })),
  types: [
    {
      name: 'Part',
      type: 'NestedObject',
      properties: ['owner', 'size'].map((name) => ({ name, type: 'String' })),
    },
  ],
  resources: [
    {
      name: 'Widget',
      base_url: 'projects/{{project}}/locations/{{location}}/widgets',
      properties: FIELDS,
      ...resource,
    },
  ],
  ...own,
});

const without = (fields) => FIELDS.filter(({ name }) => !fields.some((field) => field.name === name));

function withField(keys) {
  const field = { name: 'title', type: 'String', ...keys };
  if (keys.max_depth) return product({ types: [field] });
  return product({}, { properties: [...without([field]), field] });
}

function withResource(keys) {
  const own = [...(keys.parameters ?? []), ...(keys.properties ?? [])];
  return product({}, { ...keys, properties: [...without(own), ...(keys.properties ?? [])] });
}

describe.each([
  ['product', apiSchema, product],
  ['resource', resourceSchema, withResource],
  ['field', fieldSchema, withField],
])('a key of a %s', (_level, schema, place) => {
  const rows = rowsOf(schema);

  test.each([...rows])('%s has a valid example', async (name, { example }) => {
    const keys = load(`{ ${example} }`);
    expect(keys).toHaveProperty(name);
    const root = scratchRoot({ 'products/shop/api.yaml': dump(place(keys), { noRefs: true }) });
    const found = await validate({ root, targets: ['ansible'] });
    expect(found.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([]);
  });

  test('names only rules of diff, targets and keys that exist', () => {
    const named = (pick) => [...rows.values()].flatMap((row) => pick(row) ?? []);
    const rules = named(({ diff }) => [diff].flat().flatMap((effect) => effect.rules ?? []));
    const keys = named(({ excludes }) => excludes?.flatMap((exclusion) => exclusion.keys));
    expect(rules.filter((id) => !DIFF_RULES.some((rule) => rule.id === id))).toEqual([]);
    expect(named((row) => row.ignoredBy).filter((id) => !TARGETS.some(({ name }) => name === id))).toEqual(
      [],
    );
    // Overrides add the two hooks to a field.
    expect(keys.filter((key) => !rows.has(key) && !/^custom_(expand|flatten)$/.test(key))).toEqual([]);
  });
});
