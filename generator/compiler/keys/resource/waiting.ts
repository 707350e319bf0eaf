// When a write is done, and what is tried again.
import {
  choice,
  count,
  flag,
  named,
  optionalChoice,
  optionalList,
  optionalRecord,
  optionalText,
  optionalTexts,
  record,
  text,
  texts,
} from '../builders.js';
import { errorTest } from '../conventions.js';
import { harmless, REVIEW } from '../effects.js';
import { key, part } from '../row.js';

const stateTest = (description: string) =>
  named(
    'StateTest',
    optionalRecord(description, {
      field: part(text('The API field to test.'), { as: 'path' }),
      values: texts('Its values that mean so.'),
    }),
  );

export const waiting = {
  async: key(
    optionalRecord('Writes return a long-running operation.', {
      type: optionalChoice(['OpAsync'], 'Always OpAsync. To poll the resource itself, use `ready`.'),
      actions: optionalList(
        'The methods that return one. Defaults to all three.',
        choice(['create', 'update', 'delete'], 'A method.'),
      ),
      operation: optionalRecord('How to poll it.', {
        base_url: optionalText(
          "The operation's URL, where `{{op_id}}` is its name. Defaults to `{{op_id}}`, or with the style `accepted` to the `Location` or `Operation-Location` header.",
        ),
        style: optionalChoice(
          ['done', 'status', 'accepted'],
          'It ends when `done` is true (the default), or when `status` is DONE, as in Compute and GKE. With `accepted`, the default under `conventions: rest`, only a 202 starts one, and it ends by `status_field` or else when a poll no longer answers 202.',
        ),
        id_field: optionalText('For `accepted`: where the 202 holds `op_id`. Defaults to `id`.'),
        status_field: optionalText("For `accepted`: the API path of the operation's status."),
        ready_values: optionalTexts('Values of that status that mean success.'),
        failed_values: optionalTexts('Values of that status that mean failure.'),
        result_field: optionalText(
          'For `accepted`: where the operation holds the new resource, its id or its URL.',
        ),
        detail_fields: optionalTexts('Fields beside `error` that explain a failure.'),
      }),
    }),
    {
      example: "async: { actions: [create, delete], operation: { base_url: 'operations/{{op_id}}' } }",
      diff: REVIEW,
    },
  ),
  ready: key(
    named(
      'Ready',
      optionalRecord('After a write, poll the resource until it is ready.', {
        condition: optionalText(
          'API path of the object that holds the status, `reason` and `message`. `conditions[type=Ready]` picks a list item. Defaults to the resource.',
        ),
        status_field: text('The field of that object to test.'),
        ready_values: part(texts('Values that mean ready.'), { disjointFrom: 'failed_values' }),
        failed_values: optionalTexts('Values that mean failure.'),
        ready_reasons: optionalTexts('Reasons that count as ready while the status is undecided.'),
        generation: optionalText('API path of the number that each write raises.'),
        observed_generation: optionalText('API path of the generation that the status describes.'),
        reconciling: optionalText(
          'API path of a Boolean that is true while the server works. Once it is false, a failure counts although `observed_generation` lags.',
        ),
        ever_ready: part(
          optionalText('API path of a value that stays set once the resource has been ready.'),
          { ignoredBy: ['ansible'] },
        ),
      }),
    ),
    {
      example: 'ready: { status_field: state, ready_values: [READY], failed_values: [BROKEN] }',
      spec: true,
      diff: REVIEW,
    },
  ),
  gone_when: key(stateTest('The API still returns deleted resources.'), {
    example: 'gone_when: { field: state, values: [DELETED] }',
    spec: true,
    ignoredBy: ['deploymentmanager'],
    diff: REVIEW,
  }),
  failed_when: key(
    stateTest(
      'A failed update leaves the resource in a state that another update mends. One is planned whoever caused it.',
    ),
    {
      example: 'failed_when: { field: state, values: [UPDATE_FAILED] }',
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: REVIEW,
    },
  ),
  settle_seconds: key(count('Time to wait after a write, for APIs that are slow to show it.'), {
    example: 'settle_seconds: 10',
    spec: true,
    ignoredBy: ['deploymentmanager'],
    diff: harmless('A longer wait fails nothing that passed.', { when: 'raised' }),
  }),
  timeouts: key(
    optionalRecord('Default time limits, each 20 minutes unless stated.', {
      insert_minutes: count('For creating.'),
      update_minutes: count('For updating.'),
      delete_minutes: count('For deleting.'),
    }),
    {
      example: 'timeouts: { insert_minutes: 40 }',
      ignoredBy: ['deploymentmanager'],
      diff: harmless('A longer wait fails nothing that passed.', {
        when: 'raised',
        on: ['timeoutMinutes.create', 'timeoutMinutes.update', 'timeoutMinutes.delete'],
      }),
    },
  ),
  concurrency_token: key(
    optionalText(
      'API path of the etag or resource version to send back with updates. Defaults to a top-level Fingerprint.',
    ),
    { example: 'concurrency_token: metadata.resourceVersion', spec: true, diff: REVIEW },
  ),
  mutex: key(
    optionalText(
      'Resources for which this name is the same are written one at a time. Its variables are those of the id that users give.',
    ),
    {
      example: "mutex: 'widgets/{{project}}'",
      spec: true,
      ignoredBy: ['deploymentmanager'],
      diff: harmless('Taking turns changes no request.', { when: 'added' }),
    },
  ),
  retry_on: key(
    optionalList(
      'Errors that are transient for this API, beside those that are always retried.',
      record('One kind of error. It needs `status` or `when`.', {
        ...errorTest('The HTTP status.', 400),
        until_timeout: flag("Try until the step's time limit, instead of 10 times."),
      }),
    ),
    {
      example: 'retry_on: [{ status: 400, message: is not ready }]',
      ignoredBy: ['deploymentmanager'],
      diff: harmless('Retrying a further error fails nothing that passed.', { when: 'extended' }),
    },
  ),
};
