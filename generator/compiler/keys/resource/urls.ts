// Where a resource lives, and the requests that manage it.
import { Type } from '@sinclair/typebox';
import {
  flag,
  optionalChoice,
  optionalMap,
  optionalRecord,
  optionalText,
  optionalTexts,
  text,
  verb,
} from '../builders.js';
import { judged, REVIEW } from '../effects.js';
import { key } from '../row.js';
import { calls, requests } from './requests.js';

export const urls = {
  base_url: key(
    text(
      "The collection's URL, relative to the version's. `{{x}}` is a field, escaped as one segment; `{{%x}}` is a path, whose slashes stay.",
    ),
    { example: "base_url: 'projects/{{project}}/widgets'", diff: REVIEW },
  ),
  self_link: key(
    optionalText(
      'The URL of one resource. Defaults to `base_url` and `/{{name}}`, or under `conventions: rest` `/{{id}}` if there is such a field.',
    ),
    {
      example: "self_link: 'projects/{{project}}/locations/{{location}}/widgets/{{name}}'",
      diff: REVIEW,
    },
  ),
  create_url: key(optionalText('Defaults to `base_url`, or to `self_link` when the verb is PUT or PATCH.'), {
    example: "create_url: 'projects/{{project}}/locations/{{location}}/widgets?widgetId={{name}}'",
    diff: REVIEW,
  }),
  create_verb: key(verb('Defaults to POST.'), { example: 'create_verb: PUT', diff: REVIEW }),
  read_verb: key(verb('Defaults to GET.'), { example: 'read_verb: POST', diff: REVIEW }),
  read_query_params: key(optionalText('A query to add when reading, such as `?view=FULL`.'), {
    example: "read_query_params: '?view=FULL'",
    diff: REVIEW,
  }),
  update_url: key(optionalText('Defaults to `self_link`.'), {
    example: "update_url: 'widgets/{{name}}:update'",
    diff: REVIEW,
  }),
  update_verb: key(verb('Defaults to PUT.'), { example: 'update_verb: PATCH', diff: REVIEW }),
  update_mask: key(
    flag('Send only what changed, and name it in `updateMask`. Otherwise the whole resource is sent.'),
    { example: 'update_verb: PATCH, update_mask: true', diff: REVIEW },
  ),
  immutable: key(flag('The API has no general update: a change replaces the resource.'), {
    example: 'immutable: true',
    excludes: [
      {
        keys: ['update_url'],
        because: 'a change replaces the resource, so no such update is made',
      },
    ],
    diff: judged(['resource-became-immutable'], { when: 'presence', on: ['update'] }),
  }),
  delete_url: key(optionalText('Defaults to `self_link`.'), {
    example: "delete_url: 'widgets/{{name}}?force=true'",
    diff: REVIEW,
  }),
  delete_verb: key(verb('Defaults to DELETE.'), { example: 'delete_verb: POST', diff: REVIEW }),
  exclude_delete: key(flag('The API cannot delete the resource, so deleting only forgets it.'), {
    example: 'exclude_delete: true',
    excludes: [{ keys: ['delete_url', 'delete_verb'], because: 'no delete is sent' }],
    diff: judged(['delete-behaviour-changed'], { when: 'presence', on: ['delete'] }),
  }),
  deletion_policy_default: key(
    optionalChoice(
      ['DELETE', 'PREVENT', 'ABANDON'],
      "What deleting does when neither the resource's nor the provider's deletion policy is set. ABANDON only forgets the resource. Defaults to DELETE.",
    ),
    {
      example: 'deletion_policy_default: ABANDON',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  exclude_list: key(flag('The API cannot list the resource.'), {
    example: 'exclude_list: true',
    excludes: [
      {
        keys: ['identity', 'list_url', 'collection_url_key', 'paging'],
        because: 'the resource is never listed',
      },
    ],
    diff: judged(['capability-removed', 'capability-added'], { when: 'presence', on: ['list'] }),
  }),
  list_url: key(optionalText('Where the resources are listed. Defaults to `base_url`.'), {
    example: 'list_url: widgets/search',
    diff: REVIEW,
  }),
  collection_url_key: key(
    optionalText(
      "Where a list reply holds the items, unless it is a bare array. Defaults to `base_url`'s last segment.",
    ),
    { example: 'collection_url_key: items', diff: REVIEW },
  ),
  id_format: key(optionalText("The resource's id in Terraform and Pulumi. Defaults to `self_link`."), {
    example: "id_format: '{{project}}/{{location}}/{{name}}'",
    diff: judged(['id-format-changed', 'import-format-removed']),
  }),
  import_format: key(
    optionalTexts('Ids accepted on import, beside `id_format`. Shorter forms are derived from the first.'),
    {
      example: "import_format: ['shops/{{project}}/{{location}}/{{name}}']",
      as: 'importFormats',
      ignoredBy: ['ansible', 'deploymentmanager'],
      diff: judged(['import-format-removed']),
    },
  ),
  identity: key(
    optionalTexts(
      'When the server assigns the id: the fields that find the resource in a list, for Ansible, for `look_before_create`, and after a lost reply. With `nested_query` and no such id: the fields that tell it from the other items.',
    ),
    {
      example: 'identity: [colour]',
      spec: true,
      as: 'findBy',
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  nested_query: key(
    optionalRecord(
      'The resource is [an item of a list](../how-to/nested-resources.md) that `self_link` gives.',
      {
        keys: Type.Array(Type.String(), { description: 'The path to the list.', minItems: 1 }),
        is_list_of_ids: flag('Each item is only the value of the one field that identifies it.'),
        modify_by_patch: flag('Each write reads the list, changes its own item, and sends the whole list.'),
      },
    ),
    { example: 'nested_query: { keys: [items] }, identity: [colour]', diff: REVIEW },
  ),
  exclude_attribution_label: key(flag('Terraform and Pulumi do not add their own label to the resource.'), {
    example: 'exclude_attribution_label: true',
    spec: true,
    ignoredBy: ['ansible', 'deploymentmanager'],
    diff: REVIEW,
  }),
  never_sent: key(
    optionalTexts(
      'An update sends back what the server holds and the definition lacks, apart from these API paths. `*` is a wildcard.',
    ),
    { example: "never_sent: ['status.*']", spec: true, ignoredBy: ['deploymentmanager'], diff: REVIEW },
  ),
  requests: key(requests, {
    example: `requests: { create: { body: '{"widget": body}' }, delete: { query: { force: true } } }`,
    diff: REVIEW,
  }),
  calls: key(calls, {
    example: `calls: [{ after: [create], url: 'widgets/{{name}}:activate' }]`,
    diff: REVIEW,
  }),
  body_constants: key(
    optionalMap('Values that every create and update body holds, by dotted path.', Type.Unknown()),
    { example: 'body_constants: { kind: Widget }', spec: true, diff: REVIEW },
  ),
};
