import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { render } from '../../../../generator/build/render.js';
import { field, importWidget, object, servedAt, template, widget } from './sources.js';

const named = (fields, name) => fields.find((one) => one.name === name);
const inUrl = (name) => field(name, { required: true, url_param_only: true });

describe('URLs', () => {
  it('keeps a mutex that the id can fill, and makes a gap of any other', async () => {
    const withMutex = async (mutex) =>
      (
        await importWidget({
          mutex,
          self_link: 'shops/{{shop_id}}/widgets/{{name}}',
          parameters: [inUrl('shopId')],
          properties: [inUrl('name'), field('colour')],
        })
      ).resource;
    expect((await withMutex('shops/{{shop_id}}')).mutex).toBe('shops/{{shopId}}');
    expect((await withMutex('{{colour}}')).incomplete).toEqual([{ kind: 'mutex', detail: '{{colour}}' }]);
  });

  it('marks variables that hold paths, and leaves out what follows from the rest', async () => {
    const { resource } = await importWidget({
      base_url: '{{parent}}/widgets',
      self_link: '{{parent}}/widgets/{{widget_id}}',
      create_url: '{{parent}}/widgets?widgetId={{widget_id}}',
      delete_url: '{{parent}}/widgets/{{widget_id}}',
      id_format: '{{parent}}/widgets/{{widget_id}}',
      import_format: ['{{%parent}}/widgets/{{widget_id}}'],
      timeouts: { insert_minutes: 20, delete_minutes: 45 },
      parameters: [inUrl('parent'), inUrl('widgetId'), field('colour')],
      properties: [field('name', { output: true })],
    });
    expect(resource).toEqual({
      name: 'Widget',
      base_url: '{{%parent}}/widgets',
      self_link: '{{%parent}}/widgets/{{widgetId}}',
      create_url: '{{%parent}}/widgets?widgetId={{widgetId}}',
      update_verb: 'PATCH',
      update_style: 'merge',
      timeouts: { delete_minutes: 45 },
      parameters: [field('parent', { required: true }), field('widgetId', { required: true })],
      properties: [field('colour'), field('name', { output: true })],
    });
  });

  it('spells out a URL that is the name in a reply, where users choose the id', async () => {
    const { resource, repairs } = await importWidget({
      base_url: 'v3/projects/{{project}}/widgets',
      create_url: 'v3/projects/{{project}}/widgets?widgetId={{widget_id}}',
      self_link: 'v3/{{name}}',
      properties: [inUrl('widgetId'), field('name', { output: true })],
    });
    expect(resource.self_link).toBe('v3/projects/{{project}}/widgets/{{widgetId}}');
    expect(resource.id_format).toBe('projects/{{project}}/widgets/{{widgetId}}');
    expect(repairs).toEqual(['self_link']);
  });

  it.each([
    ['https://shop.test/shop/v1/', {}, 'status', 'projects/{{project}}/zones/{{zone}}/operations/{{%op_id}}'],
    ['https://shop.test/shop/v1/', { result: { resource_inside_response: true } }, 'done', '{{%op_id}}'],
    ['https://shop.test/v1/', {}, 'done', '{{%op_id}}'],
  ])('tells the style of operations at %s with %j', async (endpoint, keys, style, url) => {
    const zonal = { base_url: 'projects/{{project}}/zones/{{zone}}/widgets', parameters: [inUrl('zone')] };
    const { product } = await importWidget(zonal, [], {
      ...servedAt(endpoint),
      async: { type: 'OpAsync', ...keys },
    });
    expect(product.resources[0].operation).toEqual({ style, url });
  });

  it("gives an IAM policy Magic Modules' defaults, and the resource's own variables", async () => {
    const iam_policy = { base_url: 'v2/widgets/{{widget}}', parent_resource_attribute: 'widget' };
    const [{ iam }] = (await importWidget({ iam_policy })).product.resources;
    expect(iam).toMatchObject({
      get: { verb: 'GET', url: 'v2/widgets/{{name}}/getIamPolicy' },
      parentArgument: 'widget',
    });
    expect(iam.versionParameter).toBeUndefined();
  });

  it("keeps a field's own update, also out of a flattened object", async () => {
    const routing = object('routing', [field('mode')], {
      flatten_object: true,
      update_url: 'widgets/{{name}}:route',
    });
    const { product, gaps } = await importWidget({ properties: [routing] });
    expect(named(product.resources[0].fields, 'mode').updateCall).toEqual({
      verb: 'PATCH',
      url: 'widgets/{{name}}:route',
      bodyPath: 'routing.mode',
    });
    expect(gaps).toEqual([]);
  });
});

describe('what is not carried over', () => {
  it('is recorded on its resource, in the report and by the generator', async () => {
    const { resource, report, read, root } = await importWidget({
      nested_query: { keys: ['items'] },
      key_of_the_future: 'soon',
      samples: [{ name: 'basic' }],
      custom_code: {
        encoder: template('encoders', 'widget'),
        test_check_destroy: template('tests', 'widget'),
      },
      properties: [
        object('box', [
          field('lid', { update_url: 'widgets/{{name}}:lid', diff_suppress_func: 'lidDiffSuppress' }),
        ]),
        field('labelFingerprint', { type: 'Fingerprint', update_url: 'widgets/{{name}}/setLabels' }),
      ],
    });
    expect(resource.incomplete.map(({ kind, field: path }) => [kind, path])).toEqual([
      ['key_of_the_future', undefined],
      ['update_url', 'box.lid'],
      ['update_fingerprint', 'labelFingerprint'],
      ['diff_suppress_func', 'box.lid'],
      ['nested_query', undefined],
      ['encoder', undefined],
    ]);
    expect(report).toMatchObject({
      complete: [],
      unused: { samples: 1, 'custom_code.test_check_destroy': 1 },
    });
    expect(read('products/shop/import-report.md')).toMatch(
      /\| Widget\.box\.lid \| diff_suppress_func \| lidDiffSuppress \| Widget\.yaml:\d+ \|/,
    );
    const { diagnostics } = await render({ root }, true);
    expect(diagnostics.map(({ code }) => code)).toEqual(['incomplete-resource']);
  });

  it('includes excluded resources and other versions', async () => {
    const alpha = widget({ name: 'Trial', min_version: 'alpha' });
    const { report } = await importWidget({}, [widget({ name: 'Policy', exclude_resource: true }), alpha]);
    expect(report.resources).toEqual(['Widget']);
    expect(report.findings.map(({ sort, resource }) => `${sort} ${resource}`)).toEqual([
      'omission Policy',
      'omission Trial',
    ]);
  });
});

describe('mistakes that the validator refuses', () => {
  it.each([
    ['empty_enum', { type: 'Enum' }, {}],
    ['unknown_reference', { type: 'ResourceRef', resource: 'Nothing' }, { compare: 'name' }],
    ['constraint', { exactly_one_of: ['MESH'] }, {}],
    ['invalid_regex', { validation: { regex: '\\p{L}+' } }, {}],
    ['invalid_default', { type: 'Integer', default_value: 'many' }, { type: 'Integer' }],
    ['contradiction', { required: true, default_value: 'x' }, { required: true }],
    ['misplaced_key', { is_set: true }, {}],
    ['misplaced_key', { validation: { function: 'validation.IntAtLeast(1)' } }, {}],
  ])('%s in %j is repaired and reported', async (kind, written, expected) => {
    const { resource, repairs } = await importWidget({ properties: [field('value', written)] });
    expect(resource.properties).toEqual([field('value', expected)]);
    expect(repairs).toEqual([`${kind} value`]);
  });

  it('gives a URL variable the parameter that it lacks', async () => {
    const { resource, repairs } = await importWidget({ base_url: 'shelves/{{shelf}}/widgets' });
    expect(named(resource.parameters, 'shelf')).toMatchObject({ type: 'String', required: true });
    expect(repairs).toEqual(['url_variable shelf']);
  });

  it('keeps one of two fields that share a place in the body', async () => {
    const { resource, gaps } = await importWidget({
      properties: [field('size'), field('bulk', { api_name: 'size' })],
    });
    expect(resource.properties).toEqual([field('size')]);
    expect(gaps).toEqual(['duplicate_field bulk']);
  });

  it('renames a reserved name in that target alone', async () => {
    const { read, repairs, resource, root } = await importWidget({ properties: [field('state')] });
    expect(load(read('overrides/shop/ansible.yaml'))).toEqual({
      resources: { Widget: { properties: { state: { name: 'widget_state' } } } },
    });
    expect([resource.properties, repairs]).toEqual([[field('state')], ['renamed state']]);
    expect((await render({ root }, true)).diagnostics).toEqual([]);
  });
});

it('renames a product whose name a target reserves', async () => {
  const { read, repairs } = await importWidget({}, [], { name: 'Config' });
  expect([load(read('overrides/shop/pulumi.yaml')), repairs]).toEqual([{ name: 'ConfigApi' }, ['renamed']]);
});

describe('the result', () => {
  it("keeps the names and the state version that Terraform's users have", async () => {
    const { read } = await importWidget({ legacy_name: 'google_gadget', schema_version: 2 }, [], {
      legacy_name: 'old_shop',
    });
    expect(load(read('overrides/shop/terraform.yaml'))).toEqual({
      name: 'OldShop',
      resources: { Widget: { type_name: 'gadget', schema_version: 2 } },
    });
  });

  it('states a constraint once, by field names', async () => {
    const either = { exactly_one_of: ['box.0.top_lid', 'box.0.side_lid', 'box.0.no_such_lid'] };
    const box = object('box', [
      field('topLid', either),
      field('sideLid', { ...either, conflicts: ['seal'] }),
    ]);
    const { resource, product } = await importWidget({ properties: [box, field('seal')] });
    expect(resource.properties[0].properties).toEqual([
      field('topLid', { exactly_one_of: ['topLid', 'sideLid'] }),
      field('sideLid', { conflicts: ['seal'] }),
    ]);
    expect(product.resources[0].constraints).toEqual([
      { kind: 'conflicts', fields: ['box.sideLid', 'seal'] },
    ]);
  });

  it('names repeated shapes, but not what repeats only inside them', async () => {
    const address = [field('street'), object('position', [field('north')])];
    const { definition, product } = await importWidget({
      properties: [
        object('billingPostAddress', address, { required: true }),
        field('otherPostAddresses', {
          type: 'Array',
          item_type: { type: 'NestedObject', properties: address },
        }),
        object('marker', []),
      ],
    });
    expect(definition.types).toEqual([object('PostAddress', address)]);
    expect(definition.resources[0].properties).toEqual([
      { name: 'billingPostAddress', type: 'PostAddress', required: true },
      { name: 'otherPostAddresses', type: 'Array', item_type: 'PostAddress' },
      object('marker', []),
    ]);
    expect(named(product.resources[0].fields, 'otherPostAddresses').item.fields).toHaveLength(2);
  });
});

describe('links', () => {
  it('are carried over, apart from those that lead to no web page', async () => {
    const guides = { 'Using widgets': ' https://example.com/widgets\n', Empty: null, Local: '/docs/widgets' };
    const { resource } = await importWidget({ references: { guides, api: 'https://example.com/api' } });
    expect(resource.references).toEqual({
      guides: { 'Using widgets': 'https://example.com/widgets' },
      api: 'https://example.com/api',
    });
    expect((await importWidget({ references: { guides: null } })).resource.references).toBeUndefined();
  });
});

describe('what the official provider accepts', () => {
  it('checks no Time, since some hold durations', async () => {
    const time = (name, keys) => field(name, { type: 'Time', ...keys });
    const { resource } = await importWidget({
      properties: [time('gopDuration'), time('expireTime'), time('createTime', { output: true })],
    });
    expect(resource.properties).toEqual([
      field('gopDuration', { compare: 'duration' }),
      field('expireTime', { compare: 'time' }),
      time('createTime', { output: true }),
    ]);
  });

  it('leaves an optional id to the server, but needs a parent', async () => {
    const optional = (name) => field(name, { url_param_only: true });
    const { resource } = await importWidget({
      base_url: 'shops/{{shop}}/widgets',
      create_url: 'shops/{{shop}}/widgets?widgetId={{name}}',
      properties: [optional('shop'), optional('name')],
    });
    expect(resource.parameters).toEqual([
      field('shop', { required: true }),
      field('name', { default_from_api: true }),
    ]);
  });

  it('replaces for a nested immutable object only when it comes or goes', async () => {
    const disk = object('disk', [field('size'), field('kind')], { immutable: true });
    const { resource } = await importWidget({ properties: [object('machine', [disk])] });
    expect(resource.properties[0].properties).toEqual([
      object('disk', disk.properties, {
        replace_when: '(has(self.size) || has(self.kind)) != (has(oldSelf.size) || has(oldSelf.kind))',
      }),
    ]);
  });

  it('names the attributes of its identity, where they are not the variables of the URL', async () => {
    const { read } = await importWidget({
      self_link: 'widgets/{{widget_id}}',
      import_format: ['{{%name}}', 'projects/{{project}}/widgets/{{name}}'],
      properties: [inUrl('widgetId'), field('name', { output: true })],
    });
    expect(load(read('overrides/shop/terraform.yaml')).resources.Widget).toEqual({
      identity_attributes: ['project', 'name'],
    });
  });
});
