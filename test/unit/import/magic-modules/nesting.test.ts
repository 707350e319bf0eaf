import { expect, it } from 'vitest';
import { field, importWidget } from './sources.js';

const SHELF = 'shelves/{{shelf}}';
const item = (keys) => ({
  base_url: SHELF,
  self_link: SHELF,
  create_verb: 'PATCH',
  update_verb: 'PATCH',
  delete_verb: 'PATCH',
  nested_query: { keys: ['spec', 'items'], modify_by_patch: true },
  parameters: [field('shelf', { required: true, url_param_only: true })],
  properties: [field('host'), field('port', { required: true })],
  identity: ['host', 'port'],
  ...keys,
});

it("makes an item's list the mask of each write, and sends the item whole", async () => {
  const { product, gaps } = await importWidget(item({ update_mask: true }));
  const [{ create, update, delete: remove, nesting }] = product.resources;
  const url = `${SHELF}?updateMask=spec.items`;
  expect([create, update, remove]).toEqual(
    ['add', 'replace', 'remove'].map((edit) => ({ verb: 'PATCH', url, edit })),
  );
  expect([nesting.match, gaps]).toEqual([['host', 'port'], []]);
});

it("keeps an optional part of an item's id optional", async () => {
  const { product } = await importWidget(item({ id_format: '{{shelf}}/{{host}}/{{port}}' }));
  const [{ identity, importFormats }] = product.resources;
  expect(identity).not.toContain('host');
  expect(importFormats).toContain(`${SHELF}/{{*host}}/{{port}}`);
});

it('sends a Fingerprint with the field that has the same request', async () => {
  const own = { update_url: 'widgets/{{name}}/setTags', update_verb: 'POST' };
  const { resource, gaps } = await importWidget({
    properties: [field('tags', own), field('tagPrint', { ...own, type: 'Fingerprint' })],
  });
  expect([resource.properties[0].fingerprint_name, gaps]).toEqual(['tagPrint', []]);
});
