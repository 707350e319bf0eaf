import { expect, test } from 'vitest';
import { loadProducts } from '../../../generator/build/project.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

function specOf(resource) {
  const [product] = loadProducts({
    root: scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource) }),
  });
  return toSpec(product, product.resources[0]);
}

const output = (name, more = {}) => ({ name, type: 'String', output: true, ...more });
const namesWith = (spec, key) => spec.fields.filter((field) => field[key]).map((field) => field.name);

test('the runtimes are told of a default deletion policy', () => {
  expect(specOf({ deletion_policy_default: 'ABANDON' }).deletionPolicyDefault).toBe('ABANDON');
});

test('an output may change with any write, unless it is marked or names the resource', () => {
  const properties = [
    output('key'),
    output('revision'),
    output('address', { stable: true }),
    output('uid'),
    output('selfLink', { stable: false }),
  ];
  const spec = specOf({ self_link: 'projects/{{project}}/widgets/{{key}}', properties });
  expect(namesWith(spec, 'stable')).toEqual(['key', 'address', 'uid']);
});

test('secret items make their list secret', () => {
  const properties = [{ name: 'keys', type: 'Array', item_type: { type: 'String', sensitive: true } }];
  expect(namesWith(specOf({ properties }), 'sensitive')).toEqual(['keys']);
});

test('an id with slashes has no shorthand that would take its first segment for the project', () => {
  const spec = specOf({
    properties: [{ name: 'name', type: 'String', required: true, allow_slashes: true }],
  });
  expect(spec.read.url).toBe('projects/{{project}}/widgets/{{name}}');
  expect(spec.importFormats).toEqual(['projects/{{project}}/widgets/{{%name}}', '{{%name}}']);
});

test('a mutex holds only those parts of the id that users give', () => {
  const properties = [output('key'), { name: 'colour', type: 'String' }];
  const withMutex = (mutex) =>
    specOf({ self_link: 'projects/{{project}}/widgets/{{key}}', properties, mutex });
  expect(withMutex('widgets/{{ project }}').mutex).toBe('widgets/{{project}}');
  for (const name of ['key', 'colour'])
    expect(() => withMutex(`{{${name}}}`)).toThrow('cannot be in `mutex`');
});
