// The `requests` key in the model, and in the commands that read the model.
import { describe, expect, test } from 'vitest';
import { loadProject } from '../../../generator/build/project.js';
import { lifeCycleOf, requestsWith } from '../../../generator/commands/explain/requests.js';
import { validate } from '../../../generator/index.js';
import { whyLeftOut } from '../../../generator/targets/deploymentmanager/limits.js';
import { offeredFields } from '../../../generator/targets/deploymentmanager/names.js';
import { generatedApi } from '../../../generator/targets/deploymentmanager/routes.js';
import { changesBetween } from '../../support/diff.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const FIELDS = {
  properties: [{ name: 'tags', type: 'Array', item_type: 'String' }],
  virtual_fields: [{ name: 'password', type: 'String', sensitive: true }],
  parameters: [{ name: 'force', type: 'Boolean' }],
};
const filesWith = (keys) => ({ 'products/shop/api.yaml': widgetProduct({ ...FIELDS, ...keys }) });
const productWith = (keys) =>
  loadProject({ root: scratchRoot(filesWith(keys)), targets: ['terraform'] }).products[0];
const resourceWith = (keys) => productWith(keys).resources[0];
const FORCED = { requests: { delete: { query: { force: 'self.force' } } } };

test.each([
  [{ all: { headers: { authorization: 'self.password' } } }, 'Only the client can set'],
  [{ read: { headers: { Host: '"elsewhere"' } } }, 'Only the client can set'],
  [{ read: { headers: { 'X Y': 1 } } }, 'cannot be the name of a header'],
  [{ read: { headers: { 'X-Y': 1, 'x-y': 2 } } }, 'already has "x-y"'],
  [{ create: { query: { widgetId: 'self.name' } } }, 'already has "widgetId"'],
  [{ read: { headers: { 'X-Y': 'self.tags' } } }, 'a single value'],
  [{ read: { query: { all: 'self' } } }, 'a single value or a list'],
  [{ read: { url: '"widgets/" + self.password' } }, 'sensitive field'],
  [{ read: { body: '{}' } }, 'A GET has no body'],
  [{ create: { body: '[body]' } }, 'an object'],
  [{ list: { reply: '{"items": reply}' } }, 'a list'],
  [{ update: { query: { fields: 'mask' } } }, '"mask"'],
  [{ delete: { query: { force: 'self.forse' } } }, '"forse"'],
  [{ update: { query: { a: 1 } } }, 'makes no update request', { immutable: true }],
  [{ create: { body: 'body' } }, 'cannot both hold', { create_body_key: 'widget' }],
])('%j is refused', async (requests, text, more) => {
  const found = await validate({
    root: scratchRoot(filesWith({ requests, ...more })),
    targets: ['terraform'],
  });
  expect(found).toMatchObject([{ severity: 'error', message: expect.stringContaining(text) }]);
});

test('a key that wrapped the body becomes an envelope, beside what `requests` already says', () => {
  const keys = { create_body_key: 'a "b"', update_body_key: 'c', requests: { update: { query: { d: 1 } } } };
  expect(resourceWith(keys)).toMatchObject({
    create: { shaping: { body: { source: '{"a \\"b\\"": body}' } } },
    update: { shaping: { body: { source: '{"c": body}' }, query: [{ name: 'd' }] } },
  });
});

test('a parameter that only a delete names replaces nothing, and one that a create names does', () => {
  const replaces = (step) =>
    resourceWith({ requests: { [step]: FORCED.requests.delete } }).fields.find(({ name }) => name === 'force')
      .immutable;
  expect([replaces('delete'), replaces('create')]).toEqual([undefined, true]);
});

test('explain shows the expressions, for the resource and for a field', () => {
  const resource = resourceWith(FORCED);
  const row = ['delete', 'DELETE projects/{{project}}/widgets/{{name}}  (query force = self.force)'];
  expect(lifeCycleOf(resource)).toContainEqual(row);
  expect(requestsWith(resource, [resource.fields.find(({ name }) => name === 'force')])).toEqual([row]);
});

describe('diff', () => {
  const wrapped = (key) => filesWith({ requests: { create: { body: `{"${key}": body}` } } });

  test('finds nothing between the old key and the new', () => {
    expect(changesBetween(filesWith({ create_body_key: 'widget' }), wrapped('widget'))).toEqual([]);
  });

  test('shows a changed expression as it is written', () => {
    const [change, ...others] = changesBetween(wrapped('widget'), wrapped('item'));
    expect([change.rule, others]).toEqual(['behaviour-changed', []]);
    expect(change.message).toMatch(/body from .*widget.*: body}" to .*item.*: body}"$/);
  });
});

describe('Deployment Manager', () => {
  test('follows one wrapping key, and a query that copies fields', () => {
    const requests = {
      ...FORCED.requests,
      update: { body: '{"widget": body, "paths": mask}' },
      list: { reply: 'reply' },
    };
    const product = productWith({ update_mask: true, requests });
    expect(whyLeftOut(product.resources[0], product)).toBeUndefined();
    expect(generatedApi(product).collections[0].routes.slice(2)).toMatchObject([
      { bodyKey: 'widget', maskKey: 'paths' },
      { query: [['force', '{{force}}']] },
    ]);
  });

  test('does not offer an option from which a delete computes its query', () => {
    const product = productWith({ requests: { delete: { query: { force: 'self.force ? "yes" : ""' } } } });
    const [resource] = product.resources;
    expect(whyLeftOut(resource, product)).toBeUndefined();
    expect(generatedApi(product).collections[0].routes.at(-1).query).toEqual([]);
    expect(offeredFields(resource).map(({ name }) => name)).not.toContain('force');
  });

  test.each([
    ['delete.query', { delete: { query: { force: 'self.force ? "" : "no"' } } }],
    ['all', { all: { query: { v: 2 } } }],
    ['create.body', { create: { body: '{"widget": body, "id": self.name}' } }],
    ['read.reply', { read: { reply: 'reply.data' } }],
    ['update.headers', { update: { headers: { 'If-Match': '"*"' } } }],
    ['delete.query', { delete: { query: { key: 'self.password' } } }],
  ])('leaves out a resource for requests.%s', (key, requests) => {
    const product = productWith({ requests });
    expect(whyLeftOut(product.resources[0], product)).toContain(`requests.${key}`);
  });
});
