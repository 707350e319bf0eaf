import { expect, test } from 'vitest';
import { validate } from '../../../generator/core/index.js';
import { atVersion } from '../../../generator/compiler/model/narrow.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { allFields, findField } from '../../../generator/compiler/model/walk.js';
import { loadProducts, loadProject } from '../../../generator/build/project.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const text = (name, more = {}) => ({ name, type: 'String', ...more });
const object = (name, properties, more = {}) => ({ name, type: 'NestedObject', properties, ...more });
const productOf = (resource, product) =>
  loadProducts({ root: scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource, product) }) })[0];
const pathsOf = (resource) =>
  allFields(resource)
    .map((field) => field.path)
    .slice(2);

test('a named type is extended, adjusted and trimmed where it is used', () => {
  const types = [
    object('Port', [text('name'), text('number')]),
    object('Box', [text('image'), text('probe'), { name: 'ports', type: 'Array', item_type: 'Port' }]),
  ];
  const varied = {
    name: 'varied',
    type: 'Array',
    item_type: 'Box',
    omit: ['probe', 'ports.name'],
    properties: [{ name: 'image', required: true }, text('extra')],
  };
  const [resource] = productOf({ properties: [varied, { name: 'plain', type: 'Box' }] }, { types }).resources;
  expect(pathsOf(resource)).toEqual([
    ...['varied', 'varied.image', 'varied.ports', 'varied.ports.number', 'varied.extra'],
    ...['plain', 'plain.image', 'plain.probe', 'plain.ports', 'plain.ports.name', 'plain.ports.number'],
  ]);
  expect(findField(resource, 'varied.image')).toMatchObject({ required: true, declaredAt: 'Box.image' });
  expect(findField(resource, 'plain.image').required).toBeUndefined();
});

test('a recursive type ends at its depth', () => {
  const types = [
    object('Tree', [text('leaf'), { name: 'kids', type: 'Array', item_type: 'Tree' }], { max_depth: 2 }),
  ];
  const [resource] = productOf({ properties: [{ name: 'tree', type: 'Tree' }] }, { types }).resources;
  expect(pathsOf(resource)).toEqual(['tree', 'tree.leaf', 'tree.kids', 'tree.kids.leaf']);
});

test("a constraint is kept once, on the object that holds its members, in either tool's spelling", () => {
  const members = ['box.0.left_side', 'box.0.right_side'];
  const box = object('box', [
    text('leftSide', { exactly_one_of: members }),
    text('rightSide', { exactly_one_of: ['rightSide', 'leftSide'] }),
  ]);
  const [resource] = productOf({ properties: [box] }).resources;
  expect(findField(resource, 'box').constraints).toEqual([
    { kind: 'exactly_one_of', fields: ['leftSide', 'rightSide'] },
  ]);
});

test('the GA version loses beta fields, along with whatever mentions them', () => {
  const product = productOf({
    properties: [text('old', { conflicts: ['fresh'] }), text('fresh', { min_version: 'beta' })],
    rules: [{ name: 'r', when: [{ field: 'fresh', equals: 'x' }], message: 'No.' }],
    examples: [{ name: 'a', values: { name: 'w', fresh: 'y' } }],
  });
  const [ga] = atVersion(product, 'ga').resources;
  expect([pathsOf(ga), ga.constraints, ga.rules, ga.examples[0].values]).toEqual([
    ['old'],
    undefined,
    undefined,
    { name: 'w' },
  ]);
  expect(pathsOf(atVersion(product, 'beta').resources[0])).toEqual(['old', 'fresh']);
});

test('a resource without examples gets a valid one, with an update', () => {
  const product = productOf({
    properties: [
      object('http', [text('schedule', { required: true, validation: { format: 'cron' } })], {
        exactly_one_of: ['http', 'topic'],
      }),
      text('topic'),
      object('limits', [{ name: 'most', type: 'Integer', validation: { min: 5 } }]),
    ],
  });
  const [resource] = product.resources;
  const [{ values, updated }] = resource.examples;
  expect([values, updated].flatMap((config) => validate(toSpec(product, resource), config))).toEqual([]);
  expect(updated).toEqual({ ...values, limits: { most: 5 } });
});

test('an override changes one target only', () => {
  const root = scratchRoot({
    'products/shop/api.yaml': widgetProduct({ properties: [text('note', { description: 'Costs $&.' })] }),
    'overrides/shop/ansible.yaml': {
      resources: {
        Widget: {
          properties: {
            note: { name: 'remark', description: '{{description}} More.', validation: { max_length: 3 } },
          },
        },
      },
    },
  });
  const noteIn = (target) =>
    findField(loadProject({ root, targets: [target] }).views[0].products[0].resources[0], 'note');
  expect(noteIn('ansible')).toMatchObject({
    rename: 'remark',
    description: 'Costs $&. More.',
    validations: [{ maxLength: 3 }],
  });
  expect(noteIn('terraform')).not.toHaveProperty('rename');
});
