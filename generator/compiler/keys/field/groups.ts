// The types of field, and the groups of types and of keys that several rows name.

export const BUILT_IN_TYPES = [
  'String',
  'Integer',
  'Double',
  'Boolean',
  'Enum',
  'Time',
  'Json',
  'NestedObject',
  'Array',
  'Map',
  'KeyValuePairs',
  'KeyValueLabels',
  'KeyValueAnnotations',
  'ResourceRef',
  'Fingerprint',
] as const;
export type BuiltInType = (typeof BUILT_IN_TYPES)[number];

export const MAPS: BuiltInType[] = ['Map', 'KeyValuePairs', 'KeyValueLabels', 'KeyValueAnnotations'];
export const TEXT_HOLDERS: BuiltInType[] = ['String', 'ResourceRef', 'Array', ...MAPS];
export const HOLDERS: BuiltInType[] = ['NestedObject', 'Array', 'Map'];

export const OWN_UPDATE = ['toggle', 'update_url', 'update_mask_fields'];
export const SERVER_DEFAULTS = ['server_default', 'server_default_from'];
export const DEFAULTS = ['default_value', 'default_from', 'default_from_api', ...SERVER_DEFAULTS];
export const OF_REQUESTS = [...OWN_UPDATE, 'send_empty_value'];
export const OF_REPLIES = [
  ...SERVER_DEFAULTS,
  'read_name',
  'reads_back_as',
  'server_added',
  'stamp',
  'custom_flatten',
];
