import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  collectionsOf,
  methodUrl,
  parseDiscovery,
  readDiscovery,
} from '../../../generator/formats/discovery/index.js';
import { resolveSchema } from '../../../generator/formats/schema.js';
import { scratchRoot } from '../../support/root.js';

const get = { httpMethod: 'GET', path: 'v1/{+name}', flatPath: 'v1/shops/{id}', response: { $ref: 'Shop' } };
const DOCUMENT = {
  name: 'shop',
  version: 'v1',
  rootUrl: 'https://shop.googleapis.com/',
  schemas: { Shop: { type: 'object', description: 'Café' }, Loop: { $ref: 'Loop' } },
  resources: { projects: { resources: { shops: { methods: { get } } } } },
};
const TEXT = JSON.stringify(DOCUMENT, null, 2);

it('reads a document as Windows saves it', () => {
  const root = scratchRoot({ 'shop.json': Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`, 'utf16le') });
  const document = readDiscovery(join(root, 'shop.json'));
  expect(collectionsOf(document)).toEqual([{ name: 'projects.shops', methods: { get } }]);
  expect(methodUrl(document, get)).toBe('https://shop.googleapis.com/v1/shops/{id}');
  expect(resolveSchema(document, get.response).description).toBe('Café');
  expect(resolveSchema(document, { $ref: 'Loop' })).toEqual({});
});

it.each([
  [TEXT.replace('"v1",', '"v1"'), 'shop.json:4:3: This is not valid JSON: comma expected'],
  [TEXT.replace('"object"', '7'), 'shop.json:7:15: "type" must be text'],
  [TEXT.replace('"$ref": "Loop"', '"$ref": "Shoe"'), 'shop.json:11:15: There is no schema "Shoe"'],
  [TEXT.replace('"rootUrl"', '"url"'), 'shop.json:1:1: "rootUrl" is missing'],
  ['[]', 'shop.json:1:1: A Discovery document must be an object'],
  ['', 'shop.json:1:1: This is not valid JSON'],
  ['['.repeat(1e5), 'nested too deeply'],
])('locates mistake %#', (text, message) => {
  expect(() => parseDiscovery('shop.json', text)).toThrow(message);
});
