// What a request holds beside the resource's fields, and where its reply holds the resource.
import type { Static } from '../../libraries/typebox.js';
import { optionalMap, optionalRecord } from '../builders.js';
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

export const STEPS = ['create', 'read', 'update', 'delete', 'list'] as const;
export type Step = (typeof STEPS)[number];
export type ShapingDefinition = NonNullable<Static<typeof requests>[Step]>;
