// Ties the importer to test/vectors/imported-hooks.yaml, which holds every runtime to the result.
import { expect, test } from 'vitest';
import { toSpec } from '../../../../generator/compiler/model/spec.js';
import { loadVectors } from '../../../support/vectors.js';
import { field, importWidget, object, servedAt, template } from './sources.js';

const expand = (name) => ({ custom_expand: template('custom_expand', name) });
const flatten = (name) => ({ custom_flatten: template('custom_flatten', name) });
const checked = (name, call, keys) => field(name, { validation: { function: call }, ...keys });
const suppressed = (name) => [
  { properties: [field('value', { diff_suppress_func: `tpgresource.${name}` })] },
];
const code = (slot, name) => ({ custom_code: { [slot]: template(slot, name) } });
const INTEGER = { type: 'Integer' };
const SHORTENED = flatten('name_from_self_link');

const references = [
  {
    base_url: 'projects/{{project}}/regions/{{region}}/widgets',
    parameters: [field('region', { url_param_only: true })],
    properties: [
      field('network', {
        type: 'ResourceRef',
        resource: 'Network',
        ...expand('resourceref_with_validation'),
      }),
      field('pools', {
        type: 'Array',
        item_type: { type: 'ResourceRef', resource: 'Pool' },
        ...expand('array_resourceref_with_validation'),
      }),
    ],
  },
  [
    { name: 'Network', exclude: true, base_url: 'projects/{{project}}/global/networks' },
    { name: 'Pool', exclude: true, base_url: 'projects/{{project}}/regions/{{region}}/pools' },
  ],
];
const json = [
  {
    properties: [
      checked('value', 'validation.StringIsJSON', {
        ...expand('json_schema'),
        ...flatten('json_schema'),
        state_func: 'func(v interface{}) string { s, _ := structure.NormalizeJsonString(v); return s }',
      }),
    ],
  },
];
const bounds = [
  {
    properties: [
      checked('note', 'validation.StringLenBetween(2, 4)'),
      checked('hour', 'validation.IntBetween(0,23)', INTEGER),
      checked('copies', 'validation.IntAtLeast(1)', INTEGER),
      checked('label', 'verify.ValidateGCEName'),
    ],
  },
];

/** By hook, the arguments of `importWidget`. */
const SOURCES = {
  name_from_self_link: [
    {
      properties: [
        field('name', { required: true, ...SHORTENED }),
        field('owner', { output: true, ...SHORTENED }),
        field('shelf', SHORTENED),
      ],
    },
  ],
  CompareSelfLinkOrResourceName: suppressed('CompareSelfLinkOrResourceName'),
  CompareSelfLinkRelativePaths: suppressed('CompareSelfLinkRelativePaths'),
  CompareResourceNames: suppressed('CompareResourceNames'),
  ProjectNumberDiffSuppress: suppressed('ProjectNumberDiffSuppress'),
  CaseDiffSuppress: suppressed('CaseDiffSuppress'),
  resourceref_with_validation: references,
  array_resourceref_with_validation: references,
  'json_schema (expand)': json,
  'json_schema (flatten)': json,
  StringIsJSON: json,
  NormalizeJsonString: json,
  StringLenBetween: bounds,
  IntBetween: bounds,
  IntAtLeast: bounds,
  ValidateGCEName: bounds,
  id_from_name: [
    {
      self_link: 'widgets/{{widget_id}}',
      properties: [
        field('name', { output: true }),
        field('widgetId', { output: true, ...flatten('id_from_name') }),
      ],
    },
  ],
  default_if_empty: [
    {
      properties: [
        field('tier', { default_value: 'BASIC', ...flatten('default_if_empty') }),
        field('port', { ...INTEGER, default_value: 80, ...flatten('default_if_empty') }),
      ],
    },
  ],
  shortname_to_url: [
    {
      base_url: 'projects/{{project}}/widgets',
      properties: [field('name', { required: true, ...expand('shortname_to_url'), ...SHORTENED })],
    },
  ],
  resource_from_self_link: [{ properties: [field('value', expand('resource_from_self_link'))] }],
  dialogflow_set_location: [
    {
      base_url: '{{parent}}/widgets',
      parameters: [field('parent', { required: true, url_param_only: true })],
      ...code('pre_read', 'dialogflow_set_location'),
    },
    [],
    servedAt('https://{{location}}-shop.test/v3/'),
  ],
  treat_deleted_state_as_gone: [code('decoder', 'treat_deleted_state_as_gone')],
  self_link_as_name: [
    {
      self_link: '{{name}}',
      properties: [field('name', { output: true })],
      ...code('custom_import', 'self_link_as_name'),
    },
  ],
  EmptyOrUnsetBlockDiffSuppress: [
    {
      properties: [
        object('value', [field('size', INTEGER)], {
          diff_suppress_func: 'tpgresource.EmptyOrUnsetBlockDiffSuppress',
        }),
      ],
    },
  ],
  sleep: [code('post_create', 'sleep')],
  'operations with a status': [
    {
      base_url: 'projects/{{project}}/global/widgets',
      async: { type: 'OpAsync', operation: { base_url: '{{op_id}}' } },
    },
    [],
    servedAt('https://shop.test/shop/v1/'),
  ],
};

const vectors = loadVectors().filter(({ name }) => name.startsWith('imported-hooks: '));

test.each(Object.entries(SOURCES))('%s imports as the resource of its vectors', async (hook, source) => {
  const { product, gaps, repairs } = await importWidget(...source);
  const { spec } = vectors.find(({ name }) => name.split(': ')[1].split(', ').includes(hook));
  // Every import gets these two, which have vectors of their own.
  const update = spec.update && { ...spec.update, updateStyle: spec.update.mask ? undefined : 'merge' };
  expect(toSpec(product, product.resources[0])).toEqual({ ...spec, omitZeros: true, update });
  expect([...gaps, ...repairs]).toEqual([]);
});

test.each([
  [
    'a reference whose project the resource lacks',
    { ...references[0], base_url: 'widgets', properties: references[0].properties.slice(-1) },
    references[1],
    'custom_expand pools',
  ],
  [
    'JSON that is read but not sent',
    { properties: [field('value', flatten('json_schema'))] },
    [],
    'custom_flatten value',
  ],
  [
    'an empty object that means something',
    {
      properties: [
        object('value', [], {
          allow_empty_object: true,
          diff_suppress_func: 'EmptyOrUnsetBlockDiffSuppress',
        }),
      ],
    },
    [],
    'diff_suppress_func value',
  ],
  [
    'bounds that are not numbers',
    { properties: [checked('value', 'validation.IntBetween(0, limit)', INTEGER)] },
    [],
    'validation value',
  ],
  [
    'a location from the parent, on a global host',
    code('pre_read', 'dialogflow_set_location'),
    [],
    'pre_read',
  ],
  [
    'a guard of deletion that serves another field too',
    {
      ...code('pre_delete', 'widget'),
      virtual_fields: ['deletion_protection', 'force'].map((name) => field(name, { type: 'Boolean' })),
    },
    [],
    'pre_delete',
  ],
])('a known hook is a gap on %s', async (_case, keys, others, gap) => {
  expect((await importWidget(keys, others)).gaps).toEqual([gap]);
});

test('makes an Enum of a list of strings, but not of Go constants', async () => {
  const oneOf = (name, list) =>
    field(name, { validation: { function: `validation.StringInSlice([]string{${list}}, false)` } });
  const { resource, gaps } = await importWidget({
    properties: [oneOf('wood', '"OAK", "RED PINE", ""'), oneOf('metal', 'Tin, Lead')],
  });
  expect(resource.properties.map(({ enum_values: values }) => values)).toEqual([
    ['OAK', 'RED PINE'],
    undefined,
  ]);
  expect(gaps).toEqual(['validation metal']);
});
