// A product with secrets, write-only fields and shared maps at every kind of depth.
import { scratchRoot, widgetProduct } from '../../support/root.js';

const text = (name, more = {}) => ({ name, type: 'String', ...more });
const object = (...properties) => ({ type: 'NestedObject', properties });
const secret = (name, more = {}) => text(name, { sensitive: true, ...more });
const password = secret('password', { ignore_read: true });
const pairs = (name, more = {}) => ({ name, type: 'KeyValuePairs', ...more });

const PROPERTIES = [
  text('note'),
  text('uri', { output: true }),
  password,
  text('script', { ignore_read: true }),
  text('seed', { ignore_read: true, immutable: true }),
  text('zoneName', { ignore_empty_read: true, default_value: 'UTC' }),
  secret('apiKey', { api_name: 'credentials.apiKey' }),
  { name: 'login', ...object(text('user'), secret('pin'), password, text('lastSeen', { output: true })) },
  {
    name: 'users',
    type: 'Array',
    list_key: 'id',
    item_type: object(text('id'), secret('pin'), password, pairs('labels')),
  },
  {
    name: 'peers',
    type: 'Map',
    value_type: object(secret('pin'), text('host'), text('uri', { output: true })),
  },
  { name: 'labels', type: 'KeyValueLabels' },
  { name: 'annotations', type: 'KeyValueAnnotations' },
  { name: 'pod', ...object(text('image'), pairs('labels'), pairs('annotations')) },
  pairs('settings', { shared: true }),
  { name: 'args', type: 'Array', item_type: 'String' },
  { name: 'mode', type: 'Enum', enum_values: ['ON', 'OFF'] },
  text('version', { compare: 'minimum_version' }),
  { name: 'size', type: 'Integer', int64: true },
  { name: 'quota', type: 'Integer', int64: true, default_from_api: true },
  { name: 'doc', type: 'Json' },
];

function small(id, keys) {
  const base_url = `projects/{{project}}/${id}s`;
  const name = id[0].toUpperCase() + id.slice(1);
  return widgetProduct({ name, base_url, create_url: `${base_url}?id={{name}}`, ...keys }).resources[0];
}

/** `Widget` is updated with a mask, and `Crate` whole. The others are kept by a deletion policy. */
export function vaultRoot() {
  const resources = [
    small('widget', {
      properties: PROPERTIES,
      update_mask: true,
      iam_policy: { parent_resource_attribute: 'name' },
    }),
    small('crate', { properties: PROPERTIES, update_verb: 'PUT' }),
    ...['PREVENT', 'ABANDON'].map((policy) =>
      small(policy.toLowerCase(), { deletion_policy_default: policy }),
    ),
    small('own', { properties: [text('deletionPolicy', { client_side: true, default_value: 'ABANDON' })] }),
  ];
  return scratchRoot({ 'products/shop/api.yaml': widgetProduct({}, { resources }) });
}
