// Turns the hooks of a whole resource into declarative features, or into gaps.
import { variablesOf } from '../../../../core/index.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { isUnusedKey } from '../../../../formats/magic-modules/unused-keys.js';
import type { Draft } from './fields.js';
import { parseHook } from './hook-names.js';
import { hasWholeName, SPLITS_NAME } from './whole-names.js';

type Features = Pick<ResourceDefinition, 'exclude_delete' | 'gone_when' | 'settle_seconds' | 'retry_on'>;

export interface ResourceHookScope {
  selfLink: string;
  endpoint: string;
  drafts: Draft[];
  notes: Notes;
}

interface Known {
  slot: RegExp;
  name: RegExp;
  /** What the hook amounts to, or undefined if we have no equal of it on this resource. */
  restate(match: RegExpExecArray, scope: ResourceHookScope, resource: SourceResource): Features | undefined;
}

/** For a hook whose work every runtime does anyway, given the condition. */
const nothingIf = (condition: boolean) => (condition ? {} : undefined);

const KNOWN: Known[] = [
  {
    slot: /^decoder$/,
    name: /^treat_(deleted|destroyed)_state_as_gone$/,
    restate: ([, state = '']) => ({ gone_when: { field: 'state', values: [state.toUpperCase()] } }),
  },
  {
    slot: /^post_(create|update|delete)$/,
    name: /^sleep(?:_(\d{1,2})_min)?$/,
    restate: ([, minutes]) => ({ settle_seconds: minutes ? Number(minutes) * 60 : 5 }),
  },
  // These let an id hold slashes, which `{{%name}}` says.
  {
    slot: /^custom_import$/,
    name: /^(self_link_as_name|set_id_name_with_slashes)$/,
    restate: (_match, _scope, resource) => nothingIf(hasWholeName(resource)),
  },
  {
    slot: /^custom_import$/,
    name: SPLITS_NAME,
    restate: (_match, { selfLink }, resource) =>
      nothingIf(hasWholeName(resource) && !selfLink.includes('{{%name}}')),
  },
  { slot: /^custom_delete$/, name: /^only_remove_from_state$/, restate: () => ({ exclude_delete: true }) },
  {
    slot: /^encoder$/,
    name: /^location_from_region$/,
    restate: (_match, { selfLink }) => nothingIf(selfLink.includes('{{location}}')),
  },
  // Each resource has its own copy of this guard, so it is known by the field that it serves.
  {
    slot: /^pre_delete$/,
    name: /.+/,
    restate: ([name], { drafts, notes }, { virtual_fields: virtual = [] }) => {
      if (virtual.length !== 1 || !drafts.some(({ field }) => field.blocks_delete)) return undefined;
      notes.repair(
        'assumed_hook',
        `The pre_delete hook ${name} is taken to do no more than blocks_delete does.`,
      );
      return {};
    },
  },
  // Runtimes take an id that the server assigns from the reply.
  {
    slot: /^post_create$/,
    name: /^set_computed_name$/,
    restate: (_match, _scope, resource) => nothingIf(hasWholeName(resource)),
  },
  // Runtimes fill a regional host from the parent's path.
  {
    slot: /^pre_(create|read|update|delete)$/,
    name: /^[a-z]+_set_location$/,
    restate: (_match, { selfLink, endpoint }) =>
      nothingIf(variablesOf(endpoint).length > 0 && selfLink.includes('{{%parent}}')),
  },
  { slot: /^custom_diff$/, name: /^DefaultProvider(Project|Region|Zone)$/, restate: () => ({}) },
  retrying(/ConcurrentEditError$/, 409, 'too many concurrent edits', 'could not fulfill the request'),
  retrying(/SyncMutateCannotBeQueuedError$/, 409, 'sync mutate calls cannot be queued'),
  retrying(/RetryUnderlyingDataChanged$/, 409, 'please retry, underlying data changed'),
  retrying(/PeeringOperationInProgress$/, 400, 'there is a peering operation in progress'),
  retrying(/ProjectNotReady$/, 400, 'retry this operation'),
  retrying(/DatasetNotInitialized$/, 404, 'dataset not initialized'),
];

function retrying(name: RegExp, status: number, ...messages: string[]): Known {
  const restate = () => ({ retry_on: messages.map((message) => ({ status, message, until_timeout: true })) });
  return { slot: /^error_retry_predicates$/, name, restate };
}

/** `done` are the slots that are converted elsewhere. */
export function convertResourceHooks(
  resource: SourceResource,
  scope: ResourceHookScope,
  done: string[],
): Features {
  const { notes } = scope;
  const uses = [
    ...Object.entries(resource.custom_code ?? {}),
    ...(['custom_diff', 'error_retry_predicates'] as const).flatMap((slot) =>
      (resource[slot] ?? []).map((written) => [slot, written] as const),
    ),
  ];
  const features: Features = {};
  for (const [slot, written] of uses.filter(([name, value]) => value && !done.includes(name))) {
    if (isUnusedKey(slot)) {
      notes.passOver(`custom_code.${slot}`);
      continue;
    }
    const hook = parseHook(typeof written === 'string' ? written : '');
    const [found] = KNOWN.flatMap((known) => {
      const match = known.slot.test(slot) && known.name.exec(hook.name);
      return (match && known.restate(match, scope, resource)) || [];
    });
    if (!found) {
      notes.gap(slot, typeof written === 'string' ? hook.label : JSON.stringify(written));
      continue;
    }
    notes.recognise(hook.name);
    if (found.exclude_delete) features.exclude_delete = true;
    if (found.gone_when) features.gone_when = found.gone_when;
    if (found.settle_seconds)
      features.settle_seconds = Math.max(found.settle_seconds, features.settle_seconds ?? 0);
    if (found.retry_on) features.retry_on = [...(features.retry_on ?? []), ...found.retry_on];
  }
  return features;
}
