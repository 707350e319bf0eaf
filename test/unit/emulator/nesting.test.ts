// The emulator keeps a resource that has no URL of its own in its parent's list.
import { expect, it } from 'vitest';
import { field, serve, serveWidgets, WIDGETS } from './client.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const ONE = `${WIDGETS}/one`;
const PARENT = 'projects/{{project}}/widgets/{{widget}}';
const part = (keys) => ({
  name: 'Part',
  base_url: PARENT,
  self_link: PARENT,
  id_format: `${PARENT}/{{name}}`,
  parameters: [{ ...field('widget'), required: true }],
  properties: [{ ...field('name'), required: true }, field('colour')],
  ...keys,
});
const PATCHED = {
  create_verb: 'PATCH',
  update_verb: 'PATCH',
  delete_verb: 'PATCH',
  concurrency_token: 'etag',
};

async function serveWithParts(keys) {
  const product = widgetProduct({ properties: [field('colour')] });
  product.resources.push(part(keys));
  return serve({ root: scratchRoot({ 'products/shop/api.yaml': product }) });
}

it("replaces a parent's list under its etag, and leaves the rest of the parent", async () => {
  const { call, read } = await serveWithParts({
    ...PATCHED,
    nested_query: { keys: ['parts'], modify_by_patch: true },
  });
  expect((await call('GET', ONE)).status).toBe(404);
  await call('POST', `${WIDGETS}?widgetId=one`, { colour: 'red' });
  await call('PATCH', ONE, { parts: [{ name: 'a' }] });
  const { etag, ...held } = await read(ONE);
  expect(held).toMatchObject({ colour: 'red', parts: [{ name: 'a' }] });
  expect((await call('PATCH', ONE, { etag, parts: [] })).status).toBe(200);
  expect((await call('PATCH', ONE, { etag, parts: [{ name: 'b' }] })).status).toBe(409);
  expect(await read(ONE)).not.toHaveProperty('parts');
});

it('adds, changes and removes an item by calls of its own, in a parent that no definition describes', async () => {
  const { call, read } = await serveWidgets(
    part({
      nested_query: { keys: ['parts'] },
      create_url: `${PARENT}:add`,
      update_url: `${PARENT}:change`,
      update_verb: 'POST',
      delete_url: `${PARENT}:remove?part={{name}}`,
      delete_verb: 'POST',
    }),
  );
  for (const name of ['a', 'b']) await call('POST', `${ONE}:add`, { name });
  expect((await call('POST', `${ONE}:add`, { name: 'a' })).status).toBe(409);
  await call('POST', `${ONE}:change`, { name: 'b', colour: 'blue' });
  await call('POST', `${ONE}:remove?part=a`, {});
  expect((await call('POST', `${ONE}:remove?part=a`, {})).status).toBe(404);
  expect((await read(ONE)).parts).toEqual([{ name: 'b', colour: 'blue' }]);
});
