// After an edit, the cache supplies the models and the files of a product's other resources.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadWithKnown } from '../../../generator/build/known-resources.js';
import { render } from '../../../generator/build/render.js';
import { UnitShares } from '../../../generator/build/shares.js';
import { emptyUnit } from '../../../generator/build/unit.js';
import { hasPositions } from '../../../generator/compiler/diagnostics/positions.js';
import { scratchRoot, writeFiles } from '../../support/root.js';

beforeEach(() => vi.stubEnv('MODSMITH_CACHE_DIR', scratchRoot()));
afterEach(() => vi.unstubAllEnvs());

const API = 'products/shop/api.yaml';
/** Only a large product's models are kept. */
const PADDING = '    #\n'.repeat(2000);

const resource = (name, collection, rest) => `  - name: ${name}
    base_url: projects/{{project}}/${collection}
    update_verb: PATCH
    parameters: [{ name: name, type: String, required: true }]
${rest}
`;

const TYPES = `types:
  - { name: Size, type: NestedObject, properties: [{ name: width, type: Integer }] }
`;

// Each leans on another: by a reference, a message, a list's name, a Pulumi type's name or a parent.
const RESOURCES = [
  resource('Till', 'tills', `    properties: [{ name: open, type: Boolean }]\n${PADDING}`),
  resource(
    'TillRoll',
    'rolls',
    '    properties: [{ name: size, type: Size }, { name: left, type: Integer, output: true }]',
  ),
  resource(
    'Shelf',
    'shelves',
    `    description: Holds things.
    properties:
      - { name: colour, type: String, description: Its paint. }
      - { name: size, type: Size }
      - { name: parts, type: Json }`,
  ),
  resource(
    'ShelfRow',
    'rows',
    `    deprecation_message: Use a Shelf.
    incomplete: [{ kind: encoder }]
    properties:
      - { name: shelf, type: ResourceRef, resource: Shelf }
      - { name: size, type: Size }
      - { name: label, type: String, expand: self.lowerAscii(), former_names: [tag] }
    rules: [{ name: named, assert: has(self.label), message: It needs a label. }]`,
  ),
  `  - name: Part
    base_url: projects/{{project}}/shelves/{{shelf}}
    self_link: projects/{{project}}/shelves/{{shelf}}
    id_format: projects/{{project}}/shelves/{{shelf}}/{{name}}
    nested_query: { keys: [parts], modify_by_patch: true }
    parameters: [{ name: shelf, type: String, required: true }]
    properties: [{ name: name, type: String, required: true }, { name: weight, type: Integer, default_value: 5 }]
`,
];

const DEFINITION = `name: Shop
versions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]
${TYPES}resources:
${RESOURCES.join('')}`;

const ownFile = (name, collection, rest) => resource(name, collection, rest).replace(/^ {2}[- ] /gm, '');

/** Each swaps two texts, so that doing it again undoes it. */
const SWAPS = {
  'a field': ['name: open,', 'name: shut,'],
  'a description': ['Its paint.', 'Its varnish.'],
  'lines above the rest': ['  - name: Shelf\n', '  - name:  Shelf\n\n    # One.\n'],
  "a parent's field": ['name: colour,', 'name: finish,'],
  'a URL that is referred to': ['/shelves\n', '/racks\n'],
  'a named type': ['name: width,', 'name: depth,'],
  "a type's name that a later resource had": ['open, type: Boolean', 'rollSize, type: Size'],
  "a list's name": ['name: Till\n', 'name: Shelves\n'],
  'an expression': ['lowerAscii', 'upperAscii'],
  'a name that Ansible refuses': ['name: weight,', 'name: state,'],
  'one in a named type, that Ansible refuses': ['name: width,', 'name: message,'],
  'an unknown type': ['type: Json', 'type: Jason'],
  'a quote that is left open': ['description: Holds', 'description: "Holds'],
  'an anchor': ['message: Use a Shelf.', 'message: *told'],
  'what it stands for': ['description: Holds things', 'description: &told Holds stock'],
};

const toggled = (root, file, content) => {
  try {
    rmSync(join(root, file));
  } catch {
    writeFiles(root, { [file]: content });
  }
};

function swap(root, [one, other]) {
  const text = readFileSync(join(root, API), 'utf8');
  writeFiles(root, { [API]: text.includes(one) ? text.replace(one, other) : text.replace(other, one) });
}

const EDITS = {
  ...Object.fromEntries(Object.entries(SWAPS).map(([kind, pair]) => [kind, (root) => swap(root, pair)])),
  'a file of its own': (root) =>
    toggled(
      root,
      'products/shop/Bin.yaml',
      ownFile('Bin', 'bins', '    properties: [{ name: size, type: Size }]'),
    ),
  'an override that its field refuses': (root) =>
    toggled(root, 'overrides/shop/pulumi.yaml', {
      resources: { TillRoll: { properties: { left: { custom_expand: { file: 'a.ts', function: 'a' } } } } },
    }),
  'a name in a message': (root) =>
    toggled(root, 'overrides/shop/terraform.yaml', { resources: { Shelf: { name: 'Ledge' } } }),
  'types below the resources': (root) => {
    const text = readFileSync(join(root, API), 'utf8');
    const [types] = /^types:\n.*\n/m.exec(text);
    const rest = text.replace(types, '');
    writeFiles(root, {
      [API]: text.endsWith(types) ? rest.replace('resources:', `${types}$&`) : rest + types,
    });
  },
};

async function outcome(root, cache) {
  const { targets, diagnostics } = await render({ root, cache });
  const files = [...targets].flatMap(([target, own]) =>
    [...own].filter(([, { product }]) => product).map(([path, { text }]) => [`${target}/${path}`, text]),
  );
  return {
    diagnostics,
    schema: targets.get('pulumi')?.get('schema.json').text,
    files: Object.fromEntries(files),
  };
}

async function expectSameAfter(root, kinds) {
  for (const kind of kinds) EDITS[kind](root);
  const cached = await outcome(root, true);
  expect(cached, kinds.join(', ')).toEqual(await outcome(root, false));
  return cached;
}

test.each(Object.keys(EDITS))('after an edit of %s, all is as in an uncached run', async (kind) => {
  const root = scratchRoot({ [API]: DEFINITION });
  const start = await outcome(root, true);
  expect(start.diagnostics.map(({ code }) => code)).toEqual(['incomplete-resource']);
  expect(await expectSameAfter(root, [kind])).not.toEqual(start);
});

test('and so it is after edits that add up', async () => {
  const root = scratchRoot({ [API]: DEFINITION });
  const faulty = /refuses|unknown|open|anchor/;
  const sound = Object.keys(EDITS).filter((kind) => !faulty.test(kind));
  const drawn = fc.sample(fc.subarray(sound, { minLength: 1, maxLength: 2 }), { seed: 5, numRuns: 8 });
  for (const kinds of drawn) expect((await expectSameAfter(root, kinds)).schema).toBeDefined();
});

test.each([
  ['a resource', 'name: state,', ['a name that Ansible refuses']],
  ['a type', 'name: message,', ['one in a named type, that Ansible refuses', 'types below the resources']],
])('a problem in %s that has moved is reported at its new line', async (_, text, kinds) => {
  const root = scratchRoot({ [API]: DEFINITION });
  await expectSameAfter(root, kinds);
  const { diagnostics } = await expectSameAfter(root, ['lines above the rest']);
  expect(diagnostics.at(-1).sourceLine).toContain(text);
});

test('an alias follows its anchor', async () => {
  const root = scratchRoot({ [API]: DEFINITION });
  await expectSameAfter(root, ['an anchor', 'what it stands for']);
  swap(root, ['Holds stock', 'Holds wares']);
  const { files } = await expectSameAfter(root, []);
  expect(files['terraform/docs/resources/shop_shelf_row.md']).toContain('Holds wares');
});

test('only the first resource and the edited one are parsed again', () => {
  const root = scratchRoot({ [API]: DEFINITION });
  EDITS['a file of its own'](root);
  const parsed = () =>
    loadWithKnown(root, 'shop', 'tool')
      .product.resources.filter(hasPositions)
      .map(({ name }) => name);
  expect(parsed()).toEqual(['Bin', 'Part', 'Shelf', 'ShelfRow', 'Till', 'TillRoll']);
  EDITS['lines above the rest'](root);
  expect(parsed()).toEqual(['Shelf', 'Till']);
});

test('only the edited resource is rendered again', () => {
  const root = scratchRoot({ [API]: DEFINITION });
  let earlier = emptyUnit();
  const rendered = () => {
    const [{ product }, unit, names] = [loadWithKnown(root, 'shop', 'tool'), emptyUnit(), []];
    const shares = new UnitShares(unit, 'any', earlier);
    for (const one of product.resources)
      shares.add(product, one, () => (names.push(one.name), { files: new Map([[one.name, { text: '' }]]) }));
    shares.finish();
    expect(unit.files).toHaveLength(RESOURCES.length);
    earlier = unit;
    return names;
  };
  expect(rendered()).toHaveLength(RESOURCES.length);
  for (const kind of ['a description', 'lines above the rest']) EDITS[kind](root);
  expect(rendered()).toEqual(['Shelf']);
});
