import { expect, it } from 'vitest';
import { loadProducts } from '../../../generator/build/project.js';
import { loadMappings } from '../../../generator/formats/mapping/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

function problemsIn(root, id) {
  const [products, diagnostics] = [loadProducts({ root }), []];
  const find = (wanted) => products.find((product) => product.id === wanted);
  loadMappings(root, find(id), find, diagnostics);
  return diagnostics;
}

const parts = {
  name: 'parts',
  type: 'Array',
  item_type: { type: 'NestedObject', properties: [{ name: 'colour', type: 'String' }] },
};
const resource = {
  omitted: ['weight'],
  properties: [{ name: 'size', type: 'Integer' }, { name: 'notes', type: 'KeyValuePairs' }, parts],
};

const problemsOf = (rule) =>
  problemsIn(
    scratchRoot({
      'products/shop/api.yaml': widgetProduct(resource),
      'products/store/api.yaml': widgetProduct(resource, { name: 'Store' }),
      'products/shop/mapping.yaml': {
        resources: [{ name: 'Widget', product: 'store', resource: 'Widget', rules: [rule] }],
      },
    }),
    'shop',
  );

it.each([
  [{ from: 'sise' }, 'error', 'no field "sise"', 6],
  [{ from: 'size', to: 'sise' }, 'error', 'no field "sise"', 7],
  [{ from: 'parts', each: [{ from: 'color' }] }, 'error', 'no field "parts.color"', 8],
  [{ from: 'size', to: 'parts.colour' }, 'error', '"parts" is a list', 7],
  [{ from: 'size', key: 'k' }, 'error', '"key" needs a map', 7],
  [{ from: 'size', to: 'dimensions' }, 'warning', 'no field "dimensions"', 7],
])('reports the path in %j', (rule, severity, message, line) => {
  expect(problemsOf(rule)).toMatchObject([
    { severity, message: expect.stringContaining(message), location: { line } },
  ]);
});

it('accepts a path that the definition lists as omitted', () => {
  expect(problemsOf({ from: 'notes', key: 'k', to: 'weight' })).toEqual([]);
});

it("finds nothing in Cloud Run's mapping", () => {
  expect(problemsIn(PACKAGE_ROOT, 'cloudrun')).toEqual([]);
});
