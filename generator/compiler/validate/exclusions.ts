// Keys that cannot both hold, and lists that repeat themselves, wherever a definition or an override has them.
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';
import { locate, wasWritten } from '../diagnostics/positions.js';

const OWN_UPDATE = ['toggle', 'update_url', 'update_mask_fields'];
const SERVER_DEFAULTS = ['server_default', 'server_default_from'];
const DEFAULTS = ['default_value', 'default_from', 'default_from_api', ...SERVER_DEFAULTS];
const OF_REQUESTS = [...OWN_UPDATE, 'send_empty_value'];
const OF_REPLIES = [
  ...SERVER_DEFAULTS,
  'read_name',
  'reads_back_as',
  'server_added',
  'stamp',
  'custom_flatten',
];

/**
 * A key, the keys that it rules out, and why. A key that another only makes redundant is not here. Importers
 * drop the key that is ruled out, so the one that is safer to keep comes first.
 */
const EXCLUSIONS: [key: string, ruledOut: string[], reason: string][] = [
  // Fields, with what an override adds to them.
  [
    'client_side',
    [
      'output',
      'url_param_only',
      'api_name',
      'default_from',
      'default_from_api',
      'custom_expand',
      ...OF_REQUESTS,
      ...OF_REPLIES,
    ],
    'the server never sees a client-side field',
  ],
  ['url_param_only', OF_REQUESTS, 'a URL parameter is not in the body'],
  [
    'output',
    ['required', 'default_value', 'default_from', 'custom_expand', ...OF_REQUESTS],
    'an output is never sent',
  ],
  ['output', ['stamp'], 'the output would never be shown'],
  ['required', [...DEFAULTS, 'stamp'], 'a required field is never omitted'],
  ['required', ['conflicts'], 'the other fields could never be set'],
  [
    'default_value',
    ['default_from', 'default_from_api', ...SERVER_DEFAULTS, 'stamp'],
    'the default is sent, so the server never chooses',
  ],
  [
    'default_from',
    ['default_from_api', ...SERVER_DEFAULTS, 'stamp'],
    'the default is sent, so the server never chooses',
  ],
  ['server_default', ['server_default_from'], 'only one of the two defaults can apply'],
  ['ignore_read', ['ignore_empty_read', 'toggle', ...OF_REPLIES], 'no reply is read for the field'],
  ['zero_is_unset', ['send_empty_value'], 'zero is either sent or left out'],
  [
    'toggle',
    ['update_url', 'update_mask_fields', 'read_name'],
    'a toggle has its own calls, and names the field to read',
  ],
  ['name_format: short', ['name_pattern'], 'a short name is sent without its path'],
  [
    'sensitive',
    ['flatten_object'],
    'a flattened object is not shown, so each property must say that it is sensitive',
  ],
  [
    'flatten_object',
    [
      ...DEFAULTS,
      ...OWN_UPDATE,
      'client_side',
      'url_param_only',
      'allow_empty_object',
      'ignore_read',
      'stamp',
    ],
    'users never write a flattened object, so the key belongs on its properties',
  ],
  ['allow_zone', ['required', 'default_value'], "the provider's zone would never be used"],
  [
    'trigger',
    [
      'output',
      'client_side',
      'url_param_only',
      'immutable',
      'default_value',
      'default_from',
      'default_from_api',
    ],
    'a trigger is sent in an update, and only when users change it',
  ],
  // Fields and resources.
  [
    'immutable',
    [...OWN_UPDATE, 'update_body_key'],
    'a change replaces the resource, so no such update is made',
  ],
  // Resources.
  ['exclude_delete', ['delete_url', 'delete_verb'], 'no delete is sent'],
  ['exclude_list', ['identity', 'collection_url_key', 'paging'], 'the resource is never listed'],
  // A rule's conditions, and a hook's cases.
  ['equals', ['one_of'], 'only one of the two would be tested'],
  ['expected', ['error'], 'a hook either returns or fails'],
];

/** Lists that cannot have an item in common. */
const DISJOINT = [
  ['conflicts', 'required_with'],
  ['ready_values', 'failed_values'],
] as const;

/** For these, false is a value. For any other key it is the same as leaving the key out. */
const TAKE_FALSE = ['default_value', 'server_default', 'equals', 'expected'];

type Mapping = Record<string, unknown>;

function holds(owner: Mapping, key: string): boolean {
  const value = owner[key] ?? undefined;
  if (value === false || (Array.isArray(value) && value.length === 0)) return TAKE_FALSE.includes(key);
  return value !== undefined;
}

const ROWS = EXCLUSIONS.map(([first, ruledOut, reason]) => {
  const [key = '', value] = first.split(': ');
  return { first, key, value, ruledOut, reason };
});

/** The key that was written later, or in the file that adds to the other's. A list of fields may imply a key. */
function laterOf(owner: object, first: string, second: string): Location {
  const [a, b] = [locate(owner, first), locate(owner, second)];
  const isFirstLater = a.file === b.file ? a.line > b.line : a.file === locate(owner).file;
  return wasWritten(owner, first) && (isFirstLater || !wasWritten(owner, second)) ? a : b;
}

export function checkPairs(mapping: object): Diagnostic[] {
  const owner = mapping as Mapping;
  return ROWS.filter(({ key, value }) => (value ? owner[key] === value : holds(owner, key))).flatMap(
    ({ first, key, ruledOut, reason }) =>
      ruledOut
        .filter((second) => holds(owner, second))
        .map((second) => diagnostic('contradiction', laterOf(owner, key, second), { first, second, reason })),
  );
}

function checkDisjoint(owner: Mapping): Diagnostic[] {
  return DISJOINT.flatMap(([first, second]) => {
    const [some, others] = [owner[first], owner[second]];
    if (!Array.isArray(some) || !Array.isArray(others)) return [];
    return others.flatMap((item, index) =>
      some.includes(item)
        ? [
            diagnostic('contradiction/item', locate(others, index), {
              item: JSON.stringify(item),
              first,
              second,
            }),
          ]
        : [],
    );
  });
}

function checkRepeats(list: unknown[]): Diagnostic[] {
  const seen = new Set<unknown>();
  return list.flatMap((item, index) =>
    seen.size === seen.add(item).size && typeof item !== 'object'
      ? [diagnostic('duplicate-item', locate(list, index), { item: JSON.stringify(item) })]
      : [],
  );
}

interface Schema {
  $ref?: string;
  else?: Schema;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  definitions?: Record<string, Schema>;
}

/** Follows the schema, which keeps it out of users' own values such as defaults and examples. */
export function checkExclusions(document: object, documentSchema: object): Diagnostic[] {
  const { definitions } = documentSchema as Schema;
  const visit = (value: unknown, schema: Schema | undefined): Diagnostic[] => {
    if (typeof value !== 'object' || value === null || !schema) return [];
    const { $ref, items, properties, additionalProperties: values } = schema;
    if ($ref ?? schema.else) return visit(value, schema.else ?? definitions?.[$ref?.split('/').at(-1) ?? '']);
    return [
      ...(items && Array.isArray(value) ? checkRepeats(value) : []),
      ...(properties ? [...checkPairs(value), ...checkDisjoint(value as Mapping)] : []),
      ...Object.entries(value).flatMap(([key, child]) =>
        visit(child, items ?? properties?.[key] ?? (typeof values === 'object' ? values : undefined)),
      ),
    ];
  };
  return visit(document, documentSchema);
}
