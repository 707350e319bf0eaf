import { describe, expect, test } from 'vitest';
import { explain, InputError, UsageError } from '../../../generator/index.js';
import { runCli, scratchRoot, widgetProduct } from '../../support/root.js';

const box = {
  name: 'Box',
  type: 'NestedObject',
  properties: [{ name: 'sideLength', type: 'Integer', validation: { min: 1 } }],
};
const root = scratchRoot({
  'products/shop/api.yaml': widgetProduct(
    {
      update_mask: true,
      async: {},
      iam_policy: {},
      properties: [
        { name: 'box', type: 'Array', api_name: 'spec.boxes', item_type: 'Box' },
        { name: 'lid', type: 'Box', immutable: true },
        { name: 'tier', type: 'String', update_url: 'projects/{{project}}/widgets/{{name}}:setTier' },
      ],
    },
    { types: [box] },
  ),
  'products/broken/api.yaml': 'name: Broken\n',
  'products/provider.yaml': { terraform: { prefix: 'acme' } },
  'overrides/shop/ansible.yaml': {
    resources: { Widget: { properties: { box: { name: 'crates' }, lid: { exclude: true } } } },
  },
  'overrides/shop/deploymentmanager.yaml': { exclude: true },
});

const linesOf = async (what) =>
  (await explain({ root, what })).split('\n').map((line) => line.trim().replace(/ +/g, ' '));

test('a resource is shown with its defaults, its name in each target, its requests and its fields', async () => {
  expect(await linesOf('shop.Widget')).toEqual(
    expect.arrayContaining([
      'id_format: projects/{{project}}/widgets/{{name}}',
      'Terraform acme_shop_widget',
      'Pulumi shop.Widget',
      'Ansible gcp_shop_widget',
      'Deployment Manager (not in this package)',
      'Requests, below https://shop.googleapis.com/v1/',
      'create POST projects/{{project}}/widgets?widgetId={{name}} (returns an operation)',
      'update tier POST projects/{{project}}/widgets/{{name}}:setTier (sent as tier)',
      'read IAM GET projects/{{project}}/widgets/{{name}}:getIamPolicy',
      'name String, required, url_param_only, immutable',
      'box.sideLength Integer',
    ]),
  );
});

test("a nested field is shown with its named type's keys, and by its whole path in each target", async () => {
  expect(await linesOf('shop.Widget.box.sideLength')).toEqual(
    expect.arrayContaining([
      'min: 1',
      'Terraform box.side_length of acme_shop_widget',
      'Pulumi boxes.sideLength of shop.Widget',
      'Ansible crates.side_length of gcp_shop_widget',
      'update PATCH projects/{{project}}/widgets/{{name}} (sent as spec.boxes[].sideLength; updateMask names spec.boxes)',
    ]),
  );
});

test('a field is hidden and immutable with its parent', async () => {
  expect(await linesOf('shop.Widget.lid.sideLength')).toEqual(
    expect.arrayContaining(['Ansible (not in this package)', 'update none: a change replaces the resource']),
  );
});

describe('a misspelt name', () => {
  test.each([
    ['shpo.Widget', 'shop'],
    ['shop.widget', 'Widget'],
    ['shop.Widget.box.sideLenght', 'sideLength'],
    ['unknown_key', 'unknown-key'],
  ])('%s gets the suggestion %s', async (what, meant) => {
    await expect(explain({ root, what })).rejects.toThrow(UsageError);
    await expect(explain({ root, what })).rejects.toThrow(`Did you mean "${meant}"?`);
  });
});

test('a broken product gets its diagnostics', async () => {
  await expect(explain({ root, what: 'broken.Thing' })).rejects.toThrow(InputError);
});

test('the command explains a code anywhere, with its cause, an example and the remedy', async () => {
  const { code, stdout } = await runCli(['explain', 'unknown-key'], { cwd: scratchRoot() });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^unknown-key \(error\)\n.*Cause\. .*Example\. .*requierd: true.*Remedy\. /s);
});

test('a list that is paged in its body is shown as a POST', async () => {
  const product = widgetProduct({ list_url: 'widgets/search', paging: { style: 'offset', in_body: true } });
  const paged = scratchRoot({ 'products/shop/api.yaml': product });
  expect(await explain({ root: paged, what: 'shop.Widget' })).toContain('POST widgets/search');
});
