// What an API does alike for all its resources. A product may give each key once, and a resource may differ.
import { Type, type Static } from '@sinclair/typebox';
import {
  count,
  flag,
  optionalChoice,
  optionalList,
  optionalRecord,
  optionalText,
  optionalTexts,
  record,
} from './builders.js';
import { harmless, REVIEW } from './effects.js';
import { optionalExpression } from './expression.js';
import { key } from './row.js';

const ignoredBy = ['deploymentmanager'];

export const conventions = key(
  optionalChoice(
    ['google', 'rest'],
    'Chooses the defaults of the keys that say how the API behaves. Defaults to `google`. See [other REST APIs](../how-to/rest-apis.md).',
  ),
  { example: 'conventions: rest, implies_project: true', diff: REVIEW },
);

export const pagingSchema = optionalRecord('How a list continues on the next page.', {
  style: optionalChoice(
    ['cursor', 'page', 'offset', 'link'],
    'By a token from the reply, a page number, a count of items, or a URL. Defaults to the style whose keys are given, or else to `cursor`, and to `link` under `conventions: rest`.',
  ),
  token_parameter: optionalText('For `cursor`: the parameter. Defaults to `pageToken`.'),
  next_token: optionalText('For `cursor`: where a reply holds the next token. Defaults to `nextPageToken`.'),
  page_parameter: optionalText('For `page`: the parameter. Defaults to `page`.'),
  first_page: count('For `page`: the number of the first page. Defaults to 1.'),
  offset_parameter: optionalText('For `offset`: the parameter. Defaults to `offset`.'),
  next_link: optionalText(
    "For `link`: where a reply holds the next page's URL. Defaults to the `Link` header.",
  ),
  size_parameter: optionalText('The parameter that asks for a page size. The server may give fewer items.'),
  size: count('The page size to ask for. Defaults to 100.'),
  in_body: flag('The parameters go into the body of a POST, and not into the query.'),
});
export type PagingDefinition = Static<typeof pagingSchema>;

export const errorTest = (description: string, minimum: number) => ({
  status: Type.Optional(Type.Integer({ description, minimum, maximum: 599 })),
  reason: optionalText("The error's `status`, or a `reason` in its `errors` or `details`."),
  message: optionalText("Text that the server's message must contain, ignoring case."),
  when: optionalExpression(
    'What must be true of `self`, which has the `status`, `reasons`, `message` and `body` of the error.',
  ),
});

export const habits = {
  implies_project: key(
    flag(
      "`project` needs no field, and it, `region`, `location` and `zone` fall back to the provider's settings. True unless `conventions` is `rest`.",
    ),
    { example: 'implies_project: true', zeroCounts: true, diff: REVIEW },
  ),
  absent_is_zero: key(
    flag(
      'A reply that lacks a value holds zero, and empty values are not sent. True unless `conventions` is `rest`.',
    ),
    { example: 'absent_is_zero: false', zeroCounts: true, ignoredBy, diff: REVIEW },
  ),
  omit_zeros: key(
    flag(
      'As in Magic Modules, false and 0 are sent only for a field with `send_empty_value`, and a create holds no top-level field that is omitted. A PATCH without a mask still sends a zero that replaces a value, and a Deployment Manager template any zero that is written.',
    ),
    { example: 'omit_zeros: true', spec: true, diff: REVIEW },
  ),
  update_style: key(
    optionalChoice(
      ['replace', 'merge', 'changes', 'merge_patch'],
      'What an update without a mask holds. `replace`: the whole resource. `merge`: every field that can change, and a value that clears each removed one. `changes`: the same for the changed fields only. `merge_patch`: a JSON merge patch. Defaults to `replace`, or under `conventions: rest` to `merge` unless the verb is PUT.',
    ),
    { example: 'update_style: merge_patch', ignoredBy, diff: REVIEW },
  ),
  paging: key(pagingSchema, {
    example: 'paging: { token_parameter: cursor, next_token: next }',
    diff: REVIEW,
  }),
  empty_list_is_missing: key(flag('A list with no items answers as a missing resource does.'), {
    example: 'empty_list_is_missing: true',
    zeroCounts: true,
    ignoredBy,
    diff: REVIEW,
  }),
  look_before_create: key(
    flag(
      'Before a create, look for the resource by its id or its `identity`, and fail if it exists. True under `conventions: rest`, except for a resource that has no collection and no delete.',
    ),
    { example: 'look_before_create: true', spec: true, ignoredBy, diff: REVIEW },
  ),
  plain_replies: key(
    flag(
      'A write that succeeds need not answer with a JSON object, and an error may be plain text. True under `conventions: rest`.',
    ),
    { example: 'plain_replies: true', zeroCounts: true, ignoredBy, diff: REVIEW },
  ),
  error_message: key(
    optionalTexts("Where an error's body holds its message. These paths are tried before the usual ones."),
    {
      example: 'error_message: [fault.text]',
      ignoredBy,
      diff: harmless('It changes no request.', { on: ['replies.messagePaths'] }),
    },
  ),
  missing_on: key(
    optionalList(
      'Errors that mean that the resource does not exist, beside a 404 from the API, and with `plain_replies` a 410.',
      record('One kind of error. It needs `status` or `when`.', errorTest('The HTTP status.', 300)),
    ),
    { example: 'missing_on: [{ status: 400, message: no such mount }]', ignoredBy, diff: REVIEW },
  ),
};
