import { Type, type Static } from '../libraries/typebox.js';
import {
  anyValue,
  API_VERSIONS,
  choice,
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
  texts,
  verb,
} from './builders.js';
import { fieldReference } from './field.js';
import { example, references } from './pages.js';

export const pagingSchema = optionalRecord('How a list continues on the next page.', {
  token_parameter: optionalText('The query parameter. Defaults to `pageToken`.'),
  next_token: optionalText('Where a reply holds the next token. Defaults to `nextPageToken`.'),
});

const urls = {
  base_url: text(
    "The collection's URL, relative to the version's. `{{x}}` is a field, escaped as one segment; `{{%x}}` is a path, whose slashes stay.",
  ),
  self_link: optionalText('The URL of one resource. Defaults to `base_url` and `/{{name}}`.'),
  create_url: optionalText('Defaults to `base_url`, or to `self_link` when the verb is PUT or PATCH.'),
  create_verb: verb('Defaults to POST.'),
  create_body_key: optionalText('Wraps the create body in an object with this key.'),
  read_verb: verb('Defaults to GET.'),
  read_query_params: optionalText('A query to add when reading, such as `?view=FULL`.'),
  update_url: optionalText('Defaults to `self_link`.'),
  update_verb: verb('Defaults to PUT.'),
  update_mask: flag(
    'Send only what changed, and name it in `updateMask`. Otherwise the whole resource is sent.',
  ),
  update_body_key: optionalText('Wraps the update body in an object with this key.'),
  immutable: flag('The API has no general update: a change replaces the resource.'),
  delete_url: optionalText('Defaults to `self_link`.'),
  delete_verb: verb('Defaults to DELETE.'),
  exclude_delete: flag('The API cannot delete the resource, so deleting only forgets it.'),
  deletion_policy_default: optionalChoice(
    ['DELETE', 'PREVENT', 'ABANDON'],
    "What deleting does when neither the resource's nor the provider's deletion policy is set. ABANDON only forgets the resource. Defaults to DELETE.",
  ),
  exclude_list: flag('The API cannot list the resource.'),
  collection_url_key: optionalText(
    "Where a list reply holds the items. Defaults to `base_url`'s last segment.",
  ),
  paging: pagingSchema,
  id_format: optionalText("The resource's id in Terraform and Pulumi. Defaults to `self_link`."),
  import_format: optionalTexts(
    'Ids accepted on import, beside `id_format`. Shorter forms are derived from the first.',
  ),
  identity: optionalTexts(
    'When the server assigns the id: the fields that find the resource in a list, for Ansible, and for Pulumi after a lost reply.',
  ),
  never_sent: optionalTexts(
    'An update sends back what the server holds and the definition lacks, apart from these API paths. `*` is a wildcard.',
  ),
  body_constants: optionalMap(
    'Values that every create and update body holds, by dotted path.',
    Type.Unknown(),
  ),
};

const waiting = {
  async: optionalRecord('Writes return a long-running operation.', {
    type: optionalChoice(['OpAsync'], 'Always OpAsync. To poll the resource itself, use `ready`.'),
    actions: optionalList(
      'The methods that return one. Defaults to all three.',
      choice(['create', 'update', 'delete'], 'A method.'),
    ),
    operation: optionalRecord('How to poll it.', {
      base_url: optionalText("The operation's URL, where `{{op_id}}` is its name. Defaults to `{{op_id}}`."),
      style: optionalChoice(
        ['done', 'status'],
        'It ends when `done` is true (the default), or when `status` is DONE, as in Compute and GKE.',
      ),
      detail_fields: optionalTexts('Fields beside `error` that explain a failure.'),
    }),
  }),
  ready: optionalRecord('After a write, poll the resource until it is ready.', {
    condition: optionalText(
      'API path of the object that holds the status, `reason` and `message`. `conditions[type=Ready]` picks a list item. Defaults to the resource.',
    ),
    status_field: text('The field of that object to test.'),
    ready_values: texts('Values that mean ready.'),
    failed_values: optionalTexts('Values that mean failure.'),
    ready_reasons: optionalTexts('Reasons that count as ready while the status is undecided.'),
    generation: optionalText('API path of the number that each write raises.'),
    observed_generation: optionalText('API path of the generation that the status describes.'),
    reconciling: optionalText(
      'API path of a Boolean that is true while the server works. Once it is false, a failure counts although `observed_generation` lags.',
    ),
    ever_ready: optionalText('API path of a value that stays set once the resource has been ready.'),
  }),
  gone_when: optionalRecord('The API still returns deleted resources.', {
    field: text('The API field to test.'),
    values: texts('Its values that mean deleted.'),
  }),
  failed_when: optionalRecord(
    'A failed update leaves the resource in a state that another update mends. One is planned whoever caused it.',
    { field: text('The API field to test.'), values: texts('Its values that mean so.') },
  ),
  settle_seconds: count('Time to wait after a write, for APIs that are slow to show it.'),
  timeouts: optionalRecord('Default time limits, each 20 minutes unless stated.', {
    insert_minutes: count('For creating.'),
    update_minutes: count('For updating.'),
    delete_minutes: count('For deleting.'),
  }),
  concurrency_token: optionalText(
    'API path of the etag or resource version to send back with updates. Defaults to a top-level Fingerprint.',
  ),
  retry_on: optionalList(
    'Errors that are transient for this API, beside those that are always retried.',
    record('One kind of error.', {
      status: Type.Integer({ description: 'The HTTP status.', minimum: 400, maximum: 599 }),
      reason: optionalText("The error's `status`, or a `reason` in its `errors` or `details`."),
      message: optionalText("Text that the server's message must contain, ignoring case."),
      until_timeout: flag("Try until the step's time limit, instead of 10 times."),
    }),
  ),
};

const condition = record('Tests of one field, all of which must hold.', {
  field: text('Dotted path from the resource. It cannot pass through a list.'),
  set: flag('Whether the field is configured.'),
  equals: anyValue('The value that it has.'),
  one_of: optionalList('The values that it may have.', Type.Unknown()),
  matches: optionalText('A regular expression that it matches.'),
  has_key: optionalText('A key that the map has. `*` is a wildcard, and case is ignored.'),
  version_at_most: optionalText(
    'It is a version no newer than this, compared on as many parts as are given here.',
  ),
  changed: flag('Whether this run changes it. Creating changes every configured field.'),
  not: flag('Reverses the result.'),
});

const rule = record('A rule is broken when all of `when` holds and `require`, if given, does not.', {
  name: identifier('Names the rule in errors and reports.'),
  when: Type.Array(condition, { description: 'When the rule applies.', minItems: 1 }),
  require: optionalList('What must then hold.', condition),
  message: text('The cause and the remedy.'),
  severity: optionalChoice(['error', 'warning'], 'Defaults to error.'),
  opt_out: optionalText('A client-side Boolean that switches the rule off.'),
});

const iamPolicy = optionalRecord('The resource has an IAM policy.', {
  base_url: optionalText('The URL to which the IAM methods are appended. Defaults to `self_link`.'),
  method_name_separator: optionalChoice([':', '/'], 'What comes before the method. Defaults to `:`.'),
  fetch_iam_policy_verb: verb('Defaults to GET.'),
  fetch_iam_policy_method: optionalText('Defaults to `getIamPolicy`.'),
  set_iam_policy_verb: verb('Defaults to POST.'),
  set_iam_policy_method: optionalText('Defaults to `setIamPolicy`.'),
  version_parameter: optionalText(
    'The query parameter that asks for conditions. Defaults to `options.requestedPolicyVersion`; empty sends none.',
  ),
  wrapped_policy_obj: flag('The policy is sent inside `policy`. Defaults to true.'),
  parent_resource_attribute: optionalText(
    "What IAM resources call the resource's id. Defaults to that field's name.",
  ),
  import_format: optionalTexts('Ids of the parent accepted on import. The first is also the id.'),
});

const coverage = {
  omitted: optionalTexts(
    'API paths, enum values (`path=VALUE`) and methods (`name()`) left out on purpose, for `drift`.',
  ),
  undocumented: optionalTexts(
    'API paths and enum values that work although the Discovery document lacks them.',
  ),
  incomplete: optionalList(
    'Behaviour that the resource needs and lacks. `generate` and the generated docs report it.',
    record('One gap.', {
      kind: text('What sort of thing is missing, such as `custom_expand`.'),
      field: optionalText('The field concerned.'),
      detail: optionalText('More about it.'),
    }),
  ),
};

export const resourceSchema = record('A resource.', {
  name: identifier("The resource's name in PascalCase."),
  description: optionalText('What the resource is.'),
  references,
  exclude: flag('Leaves the resource out of every package. It is still checked.'),
  min_version: optionalChoice(API_VERSIONS, 'The first API version that has the resource.'),
  deprecation_message: optionalText('Marks the resource as deprecated, with this advice.'),
  ...urls,
  ...waiting,
  iam_policy: iamPolicy,
  parameters: optionalList('Fields that appear in URLs only. `project` is implied.', fieldReference),
  virtual_fields: optionalList('Fields that never leave the client.', fieldReference),
  include: optionalTexts('Named object types whose properties the resource has too.'),
  properties: optionalList('The fields of the body.', fieldReference),
  rules: optionalList('Checks that involve several fields.', rule),
  examples: optionalList('Working configurations.', example),
  ...coverage,
});
export type ResourceDefinition = Static<typeof resourceSchema>;
export type ConditionDefinition = Static<typeof condition>;
