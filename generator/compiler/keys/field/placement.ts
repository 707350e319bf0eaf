// Where a field stands in requests and replies.
import {
  flag,
  named,
  optionalChoice,
  optionalMap,
  optionalRecord,
  optionalText,
  optionalTexts,
  text,
  texts,
  verb,
} from '../builders.js';
import { INDIRECT, REVIEW } from '../effects.js';
import { key, part } from '../row.js';
import { DEFAULTS, OF_REPLIES, OF_REQUESTS, OWN_UPDATE, TEXT_HOLDERS } from './groups.js';

export const placement = {
  api_name: key(
    optionalText('Where the body holds the value, if not at `name`. Dots go into objects: `metadata.name`.'),
    { example: 'api_name: metadata.title', spec: true, as: 'apiPath', diff: REVIEW },
  ),
  read_name: key(optionalText('Where replies hold the value, if not at `api_name`.'), {
    example: 'read_name: status.title',
    spec: true,
    as: 'readPath',
    diff: REVIEW,
  }),
  flatten_object: key(flag("Users write this object's properties directly in its parent."), {
    example: 'type: Part, flatten_object: true',
    types: ['NestedObject'],
    excludes: [
      {
        keys: [
          ...DEFAULTS,
          ...OWN_UPDATE,
          'client_side',
          'url_param_only',
          'allow_empty_object',
          'ignore_read',
          'stamp',
        ],
        because: 'users never write a flattened object, so the key belongs on its properties',
      },
    ],
    diff: INDIRECT,
  }),
  url_param_only: key(flag('The value goes into URLs and not into the body.'), {
    example: 'name: name, required: true, url_param_only: true',
    spec: true,
    as: 'urlOnly',
    place: 'a top-level field',
    excludes: [{ keys: OF_REQUESTS, because: 'a URL parameter is not in the body' }],
    diff: REVIEW,
  }),
  create_only: key(flag('No update holds the field, so it is `immutable` too.'), {
    example: 'create_only: true',
    spec: true,
    place: 'a top-level field',
    ignoredBy: ['deploymentmanager'],
    excludes: [
      { keys: ['update_only', 'send_unchanged', ...OWN_UPDATE], because: 'no update holds the field' },
    ],
    diff: REVIEW,
  }),
  update_only: key(flag('The create cannot hold the field, so an update follows it.'), {
    example: 'update_only: true',
    spec: true,
    place: 'a top-level field',
    ignoredBy: ['deploymentmanager'],
    excludes: [
      {
        keys: ['immutable', 'output', 'url_param_only', 'client_side'],
        because: 'no update could set the field',
      },
    ],
    diff: REVIEW,
  }),
  send_unchanged: key(
    flag(
      'Every general update holds the field, even an immutable one or an output, because the server requires it or would wipe it.',
    ),
    {
      example: 'send_unchanged: true',
      spec: true,
      place: 'a top-level field',
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  variant: key(
    optionalMap(
      'Makes this object one alternative of a `oneOf`: the API properties that tell it from the siblings with the same `api_name`. They are sent with it.',
      text("The property's value."),
    ),
    {
      example: 'type: Part, api_name: store, variant: { kind: disk }',
      spec: true,
      types: ['NestedObject'],
      ignoredBy: ['deploymentmanager'],
      excludes: [{ keys: ['flatten_object'], because: 'users choose an alternative by writing its object' }],
      diff: REVIEW,
    },
  ),
  allow_slashes: key(
    flag(
      'This URL variable may hold slashes, as in `nginx/requests`. URLs escape them, and ids and imports keep them.',
    ),
    {
      example: 'name: name, required: true, allow_slashes: true',
      spec: 'shape',
      place: 'a top-level String',
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  allow_zone: key(
    flag(
      "When this `location` is omitted and the provider has a zone but no region, it is that zone and not the zone's region.",
    ),
    {
      example: 'name: location, url_param_only: true, allow_zone: true',
      spec: true,
      place: 'an optional location in a URL',
      ignoredBy: ['deploymentmanager'],
      excludes: [{ keys: ['required', 'default_value'], because: "the provider's zone would never be used" }],
      diff: REVIEW,
    },
  ),
  client_side: key(flag('The API does not hold the value. Only `requests` can send it.'), {
    example: 'client_side: true',
    spec: true,
    excludes: [
      {
        keys: [
          'output',
          'url_param_only',
          'api_name',
          'default_from',
          'default_from_api',
          'custom_expand',
          ...OF_REQUESTS,
          ...OF_REPLIES,
        ],
        because: 'the server never sees a client-side field',
      },
    ],
    diff: REVIEW,
  }),
  blocks_delete: key(flag('While this client-side Boolean is true, Terraform and Pulumi refuse to delete.'), {
    example: 'type: Boolean, client_side: true, blocks_delete: true',
    spec: true,
    types: ['Boolean'],
    place: 'a field in virtual_fields',
    ignoredBy: ['ansible', 'deploymentmanager'],
    diff: REVIEW,
  }),
  abandon_when: key(
    flag(
      'While this client-side Boolean has this value, Terraform and Pulumi only forget the resource, and Ansible refuses to delete it. Unset, it counts as its default, or else as false.',
    ),
    {
      example: 'type: Boolean, client_side: true, abandon_when: false',
      spec: true,
      zeroCounts: true,
      types: ['Boolean'],
      place: 'a field in virtual_fields',
      diff: REVIEW,
    },
  ),
  int64: key(flag('The API carries this Integer as a string.'), {
    example: 'type: Integer, int64: true',
    spec: 'shape',
    types: ['Integer'],
    diff: REVIEW,
  }),
  name_format: key(
    optionalChoice(
      ['full', 'link', 'short'],
      'Users write a short id or a whole path. The body gets the whole path (`full`) or the last segment (`short`). `link` is like `full`, but also completes a partial path, and cuts a URL to its path unless `name_pattern` is a URL.',
    ),
    {
      example: 'name_format: full',
      spec: 'shape',
      types: TEXT_HOLDERS,
      excludes: [
        { value: 'short', keys: ['name_pattern'], because: 'a short name is sent without its path' },
      ],
      diff: REVIEW,
    },
  ),
  name_pattern: key(
    optionalText(
      "With `name_format: full`, the path for a short id, which replaces the last variable. Defaults to the resource's `self_link`. A `region` or `zone` that the resource's URL lacks comes from its field of that name, its zone, or the provider.",
    ),
    {
      example: "name_pattern: 'projects/{{project}}/topics/{{topic}}'",
      spec: 'shape',
      types: TEXT_HOLDERS,
      diff: REVIEW,
    },
  ),
  toggle: key(
    named(
      'Toggle',
      optionalRecord('Makes a top-level Boolean a pair of POST calls instead of a body field.', {
        field: part(text('The API field that tells the present value.'), { as: 'readPath' }),
        true_when: texts('The values of that field that mean true.'),
        true_url: text('The call that makes it true.'),
        false_url: text('The call that makes it false.'),
      }),
    ),
    {
      example:
        "type: Boolean, toggle: { field: state, true_when: [PAUSED], true_url: 'widgets/{{name}}:pause', false_url: 'widgets/{{name}}:resume' }",
      spec: true,
      types: ['Boolean'],
      place: 'a top-level field',
      excludes: [
        {
          keys: ['update_url', 'update_mask_fields', 'read_name'],
          because: 'a toggle has its own calls, and names the field to read',
        },
      ],
      diff: REVIEW,
    },
  ),
  update_url: key(optionalText('Updates this top-level field with a request of its own.'), {
    example: "update_url: 'widgets/{{name}}:setTitle'",
    as: 'updateCall',
    place: 'a top-level field',
    diff: REVIEW,
  }),
  update_verb: key(verb("The verb of the field's own update. Defaults to POST."), {
    example: "update_url: 'widgets/{{name}}/title', update_verb: PUT",
    diff: REVIEW,
  }),
  update_name: key(optionalText("Where the field's own update holds the value. Defaults to `api_name`."), {
    example: "update_url: 'widgets/{{name}}:setTitle', update_name: newTitle",
    diff: REVIEW,
  }),
  update_id: key(optionalText('Fields with one `update_url` share a request unless their ids differ.'), {
    example: "update_url: 'widgets/{{name}}:set', update_id: title",
    diff: REVIEW,
  }),
  fingerprint_name: key(
    optionalText("API path of a token that the field's own update sends back, as it was last read."),
    { example: "update_url: 'widgets/{{name}}:setTitle', fingerprint_name: titleEtag", diff: REVIEW },
  ),
  update_mask_fields: key(
    optionalTexts('What to put in the update mask for this field. Defaults to `api_name`.'),
    {
      example: 'update_mask_fields: [title.text, title.font]',
      spec: true,
      as: 'maskPaths',
      zeroCounts: true,
      diff: REVIEW,
    },
  ),
};
