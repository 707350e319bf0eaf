import { Type, type Static } from '@sinclair/typebox';
import {
  anyValue,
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
} from '../../compiler/keys/builders.js';

const CONVERSION_NAMES = [
  'alias',
  'boolean',
  'comma_list',
  'double',
  'hours',
  'int64',
  'integer',
  'json',
  'last_segment',
  'quoted',
  'seconds',
] as const;
export type ConversionName = (typeof CONVERSION_NAMES)[number];

const ownKeys = {
  from: text("The API path in this product's resource. `list[name=x]` picks an item."),
  key: optionalText('When `from` is a map: the one entry that is meant.'),
  to: optionalText(
    'The API path in the other resource. `list[]` means every item, and `list[name=x]` one that is added if need be. Defaults to `from`.',
  ),
  convert: optionalChoice(CONVERSION_NAMES, 'How the value changes on the way there.'),
  values: optionalMap('A table of values, in place of `convert`. Case is ignored.', Type.Unknown()),
  matches: optionalText('The rule applies only to values that match this regular expression.'),
  default: anyValue('What `to` holds when `from` is absent.'),
  by: optionalText('The value is a map from this property of each item of the `[]` list in `to`.'),
  others: flag('Carries every entry of the map that no rule names and that is not `reserved`.'),
  constant: anyValue('`from` has this value whenever `to` exists, and carries nothing.'),
  drop: optionalText(
    'Why `from` needs no counterpart. A migration leaves it out, and gives this as the reason.',
  ),
  otherwise: optionalText(
    'For an output: the path, from the top of this resource, of the value that it has where `to` is empty.',
  ),
  output: flag('Only the server sets the value.'),
  skip: optionalMap('With `each`: items of `to` with these properties have no counterpart.', Type.String()),
};

/** One value in both shapes. */
export interface Rule extends Static<ReturnType<typeof Type.Object<typeof ownKeys>>> {
  each?: Rule[];
}

const ruleReference = Type.Unsafe<Rule>({ $ref: '#/definitions/rule' });

const rule = record('One value in both shapes.', {
  ...ownKeys,
  each: optionalList('Both paths are lists, whose items these rules map.', ruleReference),
});

const resource = record('A resource that another product also shows.', {
  name: identifier('The resource of this product.'),
  product: text("The other product's folder."),
  resource: identifier('The resource of that product. It must have the same URL variables.'),
  reserved: optionalTexts('Map keys that mean something to the server. `*` is a wildcard.'),
  most_items: count(
    'The most items that a `list[]` in a rule can have. `ignore_changes` has to name each of them.',
  ),
  aliases: optionalRecord('The map entry that declares `alias:name` pairs, for `convert: alias`.', {
    from: text('The API path of the map.'),
    key: text('The entry.'),
  }),
  rules: Type.Array(ruleReference, { description: 'The values, in the order in which they are written.' }),
});

const file = record(
  'How resources correspond to those of another product: `products/<product>/mapping.yaml`.',
  {
    resources: Type.Array(resource, { description: 'The resources that have a counterpart.' }),
  },
);

export type MappingDefinition = Static<typeof file>;
export type ResourceMappingDefinition = Static<typeof resource>;
export const mappingSchema: typeof file = { ...file, definitions: { rule } };
