// What users may write.
import { Type, type Static } from '@sinclair/typebox';
import { amount, count, named, optionalChoice, optionalText, optionalTexts, record } from '../builders.js';
import { judged } from '../effects.js';
import { key, part } from '../row.js';

export const validationSchema = named(
  'Validation',
  record('Checks that run before any request.', {
    regex: optionalText(
      'A pattern that must match somewhere in the text. It must work in Go, JavaScript and Python, so no lookaround or backreferences.',
    ),
    format: named(
      'Format',
      optionalChoice(
        ['base64', 'cron', 'duration', 'json', 'region', 'time', 'time_zone'],
        'A well-known form of text. `region` refuses zones.',
      ),
    ),
    min: part(amount('The least number, or the shortest duration in seconds.'), { zeroCounts: true }),
    max: part(amount('The greatest number, or the longest duration in seconds.'), { zeroCounts: true }),
    min_length: part(count('The fewest characters.'), { zeroCounts: true }),
    max_length: part(count('The most characters.'), { zeroCounts: true }),
    forbidden_keys: optionalTexts('Map keys that are refused. `*` is a wildcard, and case is ignored.'),
    hint: optionalText('A sentence added to the error, saying what to write instead.'),
  }),
);
export type ValidationDefinition = Static<typeof validationSchema>;

export const constraints = {
  validation: key(Type.Optional(validationSchema), {
    example: "validation: { regex: '^[a-z]+$', max_length: 63, hint: Use small letters. }",
    as: 'validations',
    diff: judged(['validation-tightened'], {
      ofItems: ['regex', 'format', 'min', 'max', 'minLength', 'maxLength', 'forbiddenKeys', 'hint'],
    }),
  }),
  min_size: key(count('The fewest items of an Array.'), {
    example: 'type: Array, item_type: String, min_size: 1',
    spec: 'shape',
    as: 'minItems',
    zeroCounts: true,
    types: ['Array'],
    diff: judged(['min-items-raised']),
  }),
  max_size: key(count('The most items of an Array. With 1, Pulumi takes the item itself.'), {
    example: 'type: Array, item_type: String, max_size: 5',
    spec: 'shape',
    as: 'maxItems',
    zeroCounts: true,
    types: ['Array'],
    diff: judged(['max-items-lowered']),
  }),
  exactly_one_of: key(
    optionalTexts(
      'Fields of which exactly one must be set: siblings, or dotted paths from the resource. State it on any one of them.',
    ),
    {
      example: 'exactly_one_of: [title, colour]',
      diff: judged(['constraint-added', 'exactly-one-of-changed'], { on: ['constraints'] }),
    },
  ),
  at_least_one_of: key(optionalTexts('Fields of which at least one must be set.'), {
    example: 'at_least_one_of: [title, colour]',
    diff: judged(['constraint-added', 'exactly-one-of-changed'], { on: ['constraints'] }),
  }),
  conflicts: key(optionalTexts('Fields that cannot be set together with this one.'), {
    example: 'conflicts: [colour]',
    disjointFrom: 'required_with',
    diff: judged(['constraint-added', 'exactly-one-of-changed'], { on: ['constraints'] }),
  }),
  required_with: key(optionalTexts('Fields that must be set when this one is.'), {
    example: 'required_with: [colour]',
    diff: judged(['constraint-added', 'exactly-one-of-changed'], { on: ['constraints'] }),
  }),
};
