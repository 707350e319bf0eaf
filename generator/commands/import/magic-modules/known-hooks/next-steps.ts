// What the report says of a gap that no entry explains.
import type { Finding } from '../../../../formats/magic-modules/notes.js';

export type Advice = NonNullable<Finding['advice']>;

const BY_KIND: [kind: RegExp, missing: string, nextStep: string][] = [
  [/^custom_expand$/, 'How the value is sent.', 'State it in `expand` or `name_format` on the field.'],
  [/^custom_flatten$/, 'How the value is read.', 'State it in `flatten` or `read_name` on the field.'],
  [
    /^(diff_suppress_func|set_hash_func|state_func)$/,
    'Which values count as the same.',
    'State it in `compare`, `server_default` or `same_when` on the field.',
  ],
  [/^validation$/, 'A check of the value.', 'State it in `validation` on the field, or in `rules`.'],
  [
    /^custom_diff$/,
    'A check or change of the plan.',
    'State it in `rules`, or in `replace_when` on a field.',
  ],
  [/^(update_)?encoder$/, "A change to the request's body.", 'State it in `body` under `requests`.'],
  [/^decoder$/, 'A change to the reply.', 'State it in `reply` under `requests`, or in `gone_when`.'],
  [/^(custom|post)_import$/, 'How an imported id is read.', 'State its forms in `import_format`.'],
  [
    /^pre_/,
    'A change to the request, or a call before it.',
    'State a change under `requests`. For a call, write a hook.',
  ],
  [
    /^post_/,
    'Work after the request.',
    'State a wait in `ready` or `settle_seconds`. For a call, write a hook.',
  ],
  [
    /^custom_(create|update|delete)$/,
    'The whole request.',
    'State its URL and verb, and its body under `requests`.',
  ],
  [
    /^constants$/,
    'Go that other hooks call.',
    "Close the resource's other gaps; this one needs nothing more.",
  ],
  [/^error_retry_predicates$/, 'Which errors are transient.', 'State them in `retry_on`.'],
  [
    /upgrade|^migrate_state$/,
    "Reading the state of the official provider's earlier releases.",
    'Refresh such state with the official provider first, or state the moves in `former_names`.',
  ],
];

export function usualAdvice({ kind }: Finding): Advice {
  const [, missing, nextStep] = BY_KIND.find(([pattern]) => pattern.test(kind)) ?? [];
  return {
    missing: missing ?? `What ${kind} does in Magic Modules.`,
    nextStep: nextStep ?? 'State it with keys of api.yaml, or write a hook.',
  };
}
