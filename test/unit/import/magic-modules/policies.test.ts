import { expect, it } from 'vitest';
import { field, importWidget, object, template } from './sources.js';

it('keeps only the policy of a resource that Magic Modules writes by hand', async () => {
  const { resource, gaps } = await importWidget({
    exclude_resource: true,
    base_url: 'shops/{{shop_id}}/widgets',
    import_format: ['{{shop_id}}:{{name}}'],
    custom_code: { encoder: template('encoders', 'unknown') },
    iam_policy: { method_name_separator: ':', parent_resource_attribute: 'widget', iam_policy_version: '1' },
    properties: [field('name', { output: true }), field('colour', { required: true })],
  });
  expect(gaps).toEqual([]);
  expect(resource).toMatchObject({
    exclude_resource: true,
    iam_policy: {
      parent_resource_attribute: 'widget',
      iam_policy_version: 1,
      import_format: ['{{shop_id}}:{{name}}'],
    },
    parameters: [
      { name: 'shop_id', required: true },
      { name: 'name', required: true },
    ],
  });
  expect(resource.properties).toBeUndefined();
});

it('keeps write_only, at any depth', async () => {
  const { product, gaps } = await importWidget({
    properties: [object('login', [field('pin', { write_only: true })])],
  });
  expect(gaps).toEqual([]);
  expect(product.resources[0].fields.at(-1).fields).toMatchObject([
    { writeOnly: true, sensitive: true, returned: 'never' },
  ]);
});
