// What omitted and empty values mean. Where two flags set one member, the later row wins.
import { anyValue, flag, optionalText, optionalTexts } from '../builders.js';
import { harmless, judged, REVIEW } from '../effects.js';
import { optionalExpression } from '../expression.js';
import { key } from '../row.js';
import { OF_REPLIES, SERVER_DEFAULTS } from './groups.js';

export const omission = {
  default_value: key(anyValue('The value that is sent when users omit the field.'), {
    example: 'default_value: plain',
    spec: true,
    excludes: [
      {
        keys: ['default_from', 'default_from_api', ...SERVER_DEFAULTS, 'stamp'],
        because: 'the default is sent, so the server never chooses',
      },
    ],
    diff: judged(['default-changed']),
  }),
  default_from: key(
    optionalExpression(
      'Computes, from the resource `self`, the value that is sent when users omit the field.',
    ),
    {
      example: 'default_from: self.project',
      spec: true,
      excludes: [
        {
          keys: ['default_from_api', ...SERVER_DEFAULTS, 'stamp'],
          because: 'the default is sent, so the server never chooses',
        },
      ],
      diff: judged(['default-changed']),
    },
  ),
  default_from_api: key(
    flag(
      'When omitted, whatever the server holds is right. Removing it from a configuration lets the server choose again.',
    ),
    {
      example: 'default_from_api: true',
      sets: { whenOmitted: 'keep' },
      diff: judged(['server-default-dropped']),
    },
  ),
  server_default: key(anyValue('The value that the server reports when the field is omitted.'), {
    example: 'server_default: plain',
    spec: true,
    ignoredBy: ['deploymentmanager'],
    excludes: [{ keys: ['server_default_from'], because: 'only one of the two defaults can apply' }],
    diff: judged(['server-default-dropped']),
  }),
  server_default_from: key(
    optionalExpression(
      'Computes, from the resource `self`, the value that the server reports when the field is omitted.',
    ),
    {
      example: 'server_default_from: self.colour',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: judged(['server-default-dropped']),
    },
  ),
  recomputed_with: key(
    optionalTexts('With `default_from_api` or `stable`: siblings whose change lets the server choose again.'),
    {
      example: 'default_from_api: true, recomputed_with: [colour]',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  moves_between_items: key(
    flag(
      'With `default_from_api`, in an item of a list: only one item can have it, so setting it on one takes it from the item that the server gave it to.',
    ),
    {
      example: 'default_from_api: true, moves_between_items: true',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: harmless('It only removes a value that the server would refuse.', { when: 'added' }),
    },
  ),
  stamp: key(
    flag('Other clients write here. Unless configured, the value is not shown, compared or sent back.'),
    {
      example: 'stamp: true',
      sets: { whenOmitted: 'ignore' },
      ignoredBy: ['deploymentmanager'],
      diff: judged(['equivalence-removed'], { when: 'removed' }),
    },
  ),
  trigger: key(
    flag(
      'Sending the value makes the server act, so it is sent only when it changes. Otherwise it is like a `stamp`.',
    ),
    {
      example: 'trigger: true',
      spec: true,
      sets: { whenOmitted: 'ignore' },
      ignoredBy: ['deploymentmanager'],
      excludes: [
        {
          keys: [
            'output',
            'client_side',
            'url_param_only',
            'immutable',
            'default_value',
            'default_from',
            'default_from_api',
          ],
          because: 'a trigger is sent in an update, and only when users change it',
        },
      ],
      diff: REVIEW,
    },
  ),
  trigger_result: key(
    optionalText(
      'Dotted path, from the resource, of an output that ends with the last value of this trigger. It tells Ansible that a value has been sent, once the server no longer returns it.',
    ),
    {
      example: 'trigger: true, trigger_result: state',
      spec: true,
      place: 'a trigger',
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  ignore_read: key(flag('The server never returns the value, so the last one that was sent stands.'), {
    example: 'ignore_read: true',
    sets: { returned: 'never' },
    excludes: [
      { keys: ['ignore_empty_read', 'toggle', ...OF_REPLIES], because: 'no reply is read for the field' },
    ],
    diff: judged(['field-no-longer-read'], { when: 'added' }),
  }),
  write_only: key(
    flag(
      'A secret that is sent and never read: `sensitive` and `ignore_read` in one. Terraform also takes it as `NAME_wo`, which stays out of plans and state.',
    ),
    {
      example: 'write_only: true',
      sets: { returned: 'never' },
      types: ['String'],
      excludes: [
        { keys: ['ignore_empty_read', ...OF_REPLIES], because: 'no reply is read for the field' },
        {
          keys: [
            'output',
            'url_param_only',
            'client_side',
            'default_value',
            'default_from',
            'default_from_api',
          ],
          because: 'only users give such a secret, and only a body holds it',
        },
      ],
      diff: [
        judged(['field-no-longer-read'], { when: 'added' }),
        harmless('Terraform gains two optional arguments.', { when: 'added', on: ['writeOnly'] }),
      ],
    },
  ),
  ignore_empty_read: key(
    flag('When the server returns nothing or zero, the last value that was sent stands.'),
    {
      example: 'ignore_empty_read: true',
      sets: { returned: 'unless_empty' },
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  zero_is_unset: key(flag('The server treats zero as omitted.'), {
    example: 'type: Integer, zero_is_unset: true',
    sets: { whenEmpty: 'unset' },
    ignoredBy: ['deploymentmanager'],
    excludes: [{ keys: ['send_empty_value'], because: 'zero is either sent or left out' }],
    diff: REVIEW,
  }),
  nullable: key(flag('The API tells null from zero, and an update clears the field with null.'), {
    example: 'type: Integer, nullable: true',
    spec: true,
    ignoredBy: ['deploymentmanager'],
    excludes: [{ keys: ['zero_is_unset'], because: 'zero is either a value or no value' }],
    diff: REVIEW,
  }),
  send_empty_value: key(flag('Send an empty or zero value where it would be left out.'), {
    example: 'type: Boolean, send_empty_value: true',
    sets: { whenEmpty: 'send' },
    diff: REVIEW,
  }),
  allow_empty_object: key(flag('An empty object means something, so it is sent and compared.'), {
    example: 'type: Part, allow_empty_object: true',
    sets: { whenEmpty: 'keep' },
    types: ['NestedObject'],
    diff: REVIEW,
  }),
};
