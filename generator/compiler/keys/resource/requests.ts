// What a request holds beside the resource's fields, and where its reply holds the resource.
import { Type, type Static } from '@sinclair/typebox';
import { choice, flag, optionalList, optionalMap, optionalRecord, record, text, verb } from '../builders.js';
import { expression, optionalExpression } from '../expression.js';

const parameters = {
  query: optionalMap(
    'Query parameters, by name. A list repeats one. Empty text, null and an unset field send none.',
    expression('Its value, from the resource, `self`.'),
  ),
  headers: optionalMap(
    'Headers, by name. Empty text, null and an unset field send none.',
    expression('Its value, from the resource, `self`.'),
  ),
};

const shaping = (description: string) =>
  optionalRecord(description, {
    ...parameters,
    body: optionalExpression('The object to send, from `self` and the usual `body`.'),
    reply: optionalExpression('What to read in place of the `reply`.'),
    url: optionalExpression(
      "A path, or a whole URL below the endpoint, from `self`. While it is empty, the step's usual URL is used.",
    ),
  });

export const requests = optionalRecord(
  "Shapes the resource's requests and replies. See [requests](requests.md).",
  {
    all: optionalRecord("Every request, including polls, IAM and a field's own update.", parameters),
    create: shaping('The request that creates the resource.'),
    read: shaping('The request that reads it.'),
    update: shaping('The general update. With `update_mask`, `mask` names what changes.'),
    delete: shaping('The request that deletes it.'),
    list: shaping(
      'The request for each page of a list. Its `reply` gives the items, and a `body` makes it a POST.',
    ),
  },
);

const stepsAmong = <const Step extends string>(steps: Step[], description: string) =>
  Type.Optional(Type.Array(choice(steps, 'A step.'), { description, minItems: 1 }));

export const calls = optionalList(
  'Further requests around the usual ones, made in this order. See [requests](requests.md#further-calls).',
  record('A request.', {
    before: stepsAmong(['update', 'delete'], 'The steps that it comes before.'),
    after: stepsAmong(
      ['create', 'read', 'update'],
      'The steps that it follows. After a read, its reply is merged into the resource.',
    ),
    when: optionalExpression(
      'Whether it is needed, from `self` with its outputs. Around an update it is required, and must be false once the call has had its effect.',
    ),
    url: text("Relative to the version's, with the variables of the resource's own URL."),
    verb: verb('Defaults to POST, or to GET after a read.'),
    ...parameters,
    body: optionalExpression('The object to send, from `self`.'),
    reply: optionalExpression('After a read: what to merge in place of the `reply`.'),
    async: flag('The reply is an operation to wait for.'),
  }),
);

export const STEPS = ['create', 'read', 'update', 'delete', 'list'] as const;
export type Step = (typeof STEPS)[number];
export type ShapingDefinition = NonNullable<Static<typeof requests>[Step]>;
