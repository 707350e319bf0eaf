import { Type, type Static } from '../../libraries/typebox.js';
import {
  anyValue,
  flag,
  identifier,
  named,
  optionalChoice,
  optionalList,
  optionalText,
  record,
  text,
} from '../builders.js';
import { part } from '../row.js';

const condition = record('Tests of one field, all of which must hold.', {
  field: text('Dotted path from the resource. It cannot pass through a list.'),
  set: flag('Whether the field is configured.'),
  equals: part(anyValue('The value that it has.'), {
    excludes: [{ keys: ['one_of'], because: 'only one of the two would be tested' }],
  }),
  one_of: optionalList('The values that it may have.', Type.Unknown()),
  matches: optionalText('A regular expression that it matches.'),
  has_key: optionalText('A key that the map has. `*` is a wildcard, and case is ignored.'),
  version_at_most: optionalText(
    'It is a version no newer than this, compared on as many parts as are given here.',
  ),
  changed: flag('Whether this run changes it. Creating changes every configured field.'),
  not: flag('Reverses the result.'),
});

export const rule = named(
  'RuleDefinition',
  record('A rule is broken when all of `when` holds and `require`, if given, does not.', {
    name: identifier('Names the rule in errors and reports.'),
    when: Type.Array(condition, { description: 'When the rule applies.', minItems: 1 }),
    require: optionalList('What must then hold.', condition),
    message: text('The cause and the remedy.'),
    severity: optionalChoice(['error', 'warning'], 'Defaults to error.'),
    opt_out: optionalText('A client-side Boolean that switches the rule off.'),
  }),
);

export type ConditionDefinition = Static<typeof condition>;
