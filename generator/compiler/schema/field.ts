import { Type, type Static } from '../libraries/typebox.js';
import {
  amount,
  anyValue,
  API_VERSIONS,
  count,
  flag,
  identifier,
  optionalChoice,
  optionalList,
  optionalMap,
  optionalRecord,
  optionalText,
  optionalTexts,
  record,
  text,
  texts,
  verb,
} from './builders.js';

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

export const validationSchema = record('Checks that run before any request.', {
  regex: optionalText(
    'A pattern that must match somewhere in the text. It must work in Go, JavaScript and Python, so no lookaround or backreferences.',
  ),
  format: optionalChoice(
    ['base64', 'cron', 'duration', 'json', 'region', 'time', 'time_zone'],
    'A well-known form of text. `region` refuses zones.',
  ),
  min: amount('The least number, or the shortest duration in seconds.'),
  max: amount('The greatest number, or the longest duration in seconds.'),
  min_length: count('The fewest characters.'),
  max_length: count('The most characters.'),
  forbidden_keys: optionalTexts('Map keys that are refused. `*` is a wildcard, and case is ignored.'),
  hint: optionalText('A sentence added to the error, saying what to write instead.'),
});
export type ValidationDefinition = Static<typeof validationSchema>;

const basics = {
  name: Type.Optional(
    identifier("The field's name, as the API spells it. Each target derives its own spelling."),
  ),
  type: optionalText(`${BUILT_IN_TYPES.join(', ')}, or a name from \`types\`.`),
  description: optionalText("What the field means. It goes into every target's docs."),
  required: flag('Users must set it.'),
  output: flag('Only the server sets it.'),
  stable: flag(
    "No update changes this output, so Pulumi's previews keep it. True by default of an id that the server assigns, and of a top-level `name`, `id`, `uid`, `selfLink`, `createTime` or `creationTimestamp`.",
  ),
  immutable: flag('A change replaces the resource; Ansible refuses it.'),
  sensitive: flag('The value is a secret, and is kept out of plans and logs.'),
  min_version: optionalChoice(API_VERSIONS, 'The first API version that has the field.'),
  deprecation_message: optionalText('Marks the field as deprecated, with this advice.'),
  enum_values: optionalTexts('The values of an Enum.'),
  resource: optionalText('The resource of this product that a ResourceRef names.'),
  key_name: optionalText('For a Map: what Terraform calls the key in each block. Defaults to `name`.'),
  include: optionalTexts("Named object types whose properties come before this object's own."),
  omit: optionalTexts('Dotted paths of properties to leave out of the named type.'),
  max_depth: count('On a named type that contains itself: how many levels to keep.'),
};

const placement = {
  api_name: optionalText(
    'Where the body holds the value, if not at `name`. Dots go into objects: `metadata.name`.',
  ),
  read_name: optionalText('Where replies hold the value, if not at `api_name`.'),
  flatten_object: flag("Users write this object's properties directly in its parent."),
  url_param_only: flag('The value goes into URLs and not into the body.'),
  allow_slashes: flag(
    'This URL variable may hold slashes, as in `nginx/requests`. URLs escape them, and ids and imports keep them.',
  ),
  allow_zone: flag(
    "When this `location` is omitted and the provider has a zone but no region, it is that zone and not the zone's region.",
  ),
  client_side: flag('The value never leaves the client.'),
  blocks_delete: flag('While this client-side Boolean is true, Terraform and Pulumi refuse to delete.'),
  int64: flag('The API carries this Integer as a string.'),
  name_format: optionalChoice(
    ['full', 'short'],
    'Users write a short id or a whole path. The body gets the whole path (`full`) or the last segment (`short`).',
  ),
  name_pattern: optionalText(
    "With `name_format: full`, the path for a short id, which replaces the last variable. Defaults to the resource's `self_link`.",
  ),
  toggle: optionalRecord('Makes a top-level Boolean a pair of POST calls instead of a body field.', {
    field: text('The API field that tells the present value.'),
    true_when: texts('The values of that field that mean true.'),
    true_url: text('The call that makes it true.'),
    false_url: text('The call that makes it false.'),
  }),
  update_url: optionalText('Updates this top-level field with a request of its own.'),
  update_verb: verb("The verb of the field's own update. Defaults to POST."),
  update_name: optionalText("Where the field's own update holds the value. Defaults to `api_name`."),
  update_id: optionalText('Fields with one `update_url` share a request unless their ids differ.'),
  update_mask_fields: optionalTexts('What to put in the update mask for this field. Defaults to `api_name`.'),
};

const omission = {
  default_value: anyValue('The value that is sent when users omit the field.'),
  default_from: optionalText('The URL variable, such as `project`, that is sent when users omit the field.'),
  default_from_api: flag(
    'When omitted, whatever the server holds is right. Removing it from a configuration lets the server choose again.',
  ),
  server_default: anyValue('The value that the server reports when the field is omitted.'),
  server_default_from: optionalText(
    'Dotted path, from the resource, of the field that the server copies here when this one is omitted.',
  ),
  recomputed_with: optionalTexts(
    'With `default_from_api` or `stable`: siblings whose change lets the server choose again.',
  ),
  stamp: flag('Other clients write here. Unless configured, the value is not shown, compared or sent back.'),
  trigger: flag(
    'Sending the value makes the server act, so it is sent only when it changes. Otherwise it is like a `stamp`.',
  ),
  trigger_result: optionalText(
    'Dotted path, from the resource, of an output that ends with the last value of this trigger. It tells Ansible that a value has been sent, once the server no longer returns it.',
  ),
  ignore_read: flag('The server never returns the value, so the last one that was sent stands.'),
  ignore_empty_read: flag('When the server returns nothing or zero, the last value that was sent stands.'),
  zero_is_unset: flag('The server treats zero as omitted.'),
  send_empty_value: flag('Send an empty or zero value where it would be left out.'),
  allow_empty_object: flag('An empty object means something, so it is sent and compared.'),
};

const equivalence = {
  compare: optionalChoice(
    [
      'base64',
      'case',
      'duration',
      'json',
      'last_segment',
      'minimum_version',
      'name',
      'project',
      'quantity',
      'time',
      'trailing_slash',
    ],
    'Which spellings count as the same value. On a map or list of text it applies to each value.',
  ),
  reads_back_as: optionalMap(
    'For a value that users send, the other values that the server may report for it. The key `*` is any value, for which a `*` then stands.',
    texts('Values that count as the same.'),
  ),
  list_key: optionalText(
    'The property by which list items are matched, whatever their order. It must be unique.',
  ),
  is_set: flag('Order does not matter. Terraform makes the list a set.'),
  shared: flag(
    'Other writers may add keys to this map; theirs are kept and ignored. Labels and annotations always are.',
  ),
  server_added: optionalList(
    'Map entries or list items that the server adds. Unless configured, they are not shown, compared or sent back.',
    record('A pattern. `*` is a wildcard, and case is ignored.', {
      key: optionalText('The key of a map entry.'),
      value: optionalText('The value of that entry. Defaults to any.'),
      item: optionalMap('Properties that a list item must have.', text('The pattern for one property.')),
    }),
  ),
};

const constraints = {
  validation: Type.Optional(validationSchema),
  min_size: count('The fewest items of an Array.'),
  max_size: count('The most items of an Array. With 1, Pulumi takes the item itself.'),
  exactly_one_of: optionalTexts(
    'Fields of which exactly one must be set: siblings, or dotted paths from the resource. State it on any one of them.',
  ),
  at_least_one_of: optionalTexts('Fields of which at least one must be set.'),
  conflicts: optionalTexts('Fields that cannot be set together with this one.'),
  required_with: optionalTexts('Fields that must be set when this one is.'),
};

const ownKeys = { ...basics, ...placement, ...omission, ...equivalence, ...constraints };

export interface FieldDefinition extends Static<ReturnType<typeof Type.Object<typeof ownKeys>>> {
  properties?: FieldDefinition[];
  item_type?: FieldDefinition | string;
  value_type?: FieldDefinition | string;
}

/** The schema that uses this must hold `fieldSchema` at `definitions.field`. */
export const fieldReference = Type.Unsafe<FieldDefinition>({ $ref: '#/definitions/field' });

const typeOrField = (description: string) =>
  Type.Optional(Type.Unsafe({ description, if: { type: 'string' }, else: fieldReference }));

export const fieldSchema = record('A field, or a named type.', {
  ...ownKeys,
  properties: optionalList(
    'The fields of a NestedObject. On a use of a named type they add fields, or adjust those of the same name.',
    fieldReference,
  ),
  item_type: typeOrField("The items of an Array: a type's name, or a field without a name."),
  value_type: typeOrField("The values of a Map: a type's name, or a field without a name."),
});
