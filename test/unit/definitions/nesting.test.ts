import { expect, it } from 'vitest';
import { dump } from 'js-yaml';
import { parseDocument } from '../../../generator/compiler/load/document.js';
import { productFromDefinition } from '../../../generator/build/load-product.js';
import { apiSchema } from '../../../generator/compiler/keys/api.js';
import { specOf } from '../../support/vectors.js';

const PART = {
  name: 'Part',
  base_url: 'shelves/{{shelf}}',
  self_link: 'shelves/{{shelf}}?view=full',
  id_format: 'shelves/{{shelf}}/{{name}}',
  nested_query: { keys: ['parts'], modify_by_patch: true },
  parameters: [{ name: 'shelf', type: 'String', required: true }],
  properties: [{ name: 'name', type: 'String', required: true }],
};

it('makes items take turns at their parent, unless a token or another mutex guards the list', () => {
  const mutexOf = (keys) => specOf('test', { ...PART, ...keys }).mutex;
  expect(mutexOf({})).toBe('shelves/{{shelf}}');
  expect(mutexOf({ mutex: 'shelves' })).toBe('shelves');
  expect(mutexOf({ concurrency_token: 'etag' })).toBeUndefined();
  expect(mutexOf({ nested_query: { keys: ['parts'] } })).toBeUndefined();
});

it("tells an item its parent's own fields", () => {
  const shelf = {
    name: 'Shelf',
    base_url: 'shelves',
    parameters: [{ name: 'name', type: 'String', required: true }],
    properties: [
      { name: 'colour', api_name: 'color', type: 'String' },
      { name: 'parts', type: 'Json' },
    ],
  };
  const versions = [{ name: 'ga', base_url: 'https://shop.googleapis.com/v1/' }];
  const text = dump({ name: 'Shop', versions, resources: [PART, shelf] });
  const [part] = productFromDefinition('shop', parseDocument('test', text, apiSchema, []), []).resources;
  expect(part.nesting.parentPaths).toEqual(['color']);
});
