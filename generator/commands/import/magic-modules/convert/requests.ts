// A resource's `requests`: from the hooks that shape one, and from parameters that are options of a call.
import { variablesOf } from '../../../../core/index.js';
import type { FieldDefinition } from '../../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { ShapingDefinition, Step } from '../../../../compiler/keys/resource/requests.js';
import { lowerFirst } from '../../../../compiler/model/names.js';
import { pathOf } from '../../../../compiler/model/urls.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { addShaping, namesAResource, selfField, takeFromQuery } from '../../shaping.js';
import { draftNamed, type Draft } from './fields.js';
import { parseHook } from './hook-names.js';
import { OWN_NAME, REQUEST_HOOKS, type RequestHook } from './request-hooks.js';

const WRITES = ['create', 'update', 'delete'] as const;
const USUAL_POLICIES = ['DELETE', 'PREVENT', 'ABANDON'];

export interface Shaped extends Pick<ResourceDefinition, 'requests'> {
  /** The slots of `custom_code` that need nothing more. */
  slots: string[];
  /** A deletion policy with more values than the usual one. */
  policy?: FieldDefinition;
}

function policyField(
  { deletion_policy_default: usual = 'DELETE' }: SourceResource,
  added: string[],
): FieldDefinition {
  return {
    name: 'deletionPolicy',
    type: 'Enum',
    description: `What deleting does. PREVENT refuses, ABANDON only forgets the resource, and ${added.join(' or ')} deletes what the API would otherwise refuse to.`,
    enum_values: [...new Set([...USUAL_POLICIES, usual, ...added])],
    default_value: usual,
  };
}

/** An encoder serves updates too, unless they have their own. */
function stepsOf(slot: string, source: SourceResource): Step[] {
  const steps: Step[] =
    slot === 'encoder'
      ? ['create', ...(source.custom_code?.update_encoder ? [] : (['update'] as const))]
      : [slot === 'decoder' ? 'read' : (slot.replace(/^pre_|_encoder$/, '') as Step)];
  return steps.filter(
    (step) => !(step === 'update' && source.immutable) && !(step === 'delete' && source.exclude_delete),
  );
}

/** The hook's keys in this resource's names, or undefined if it does not fit the resource. */
function inOwnNames(
  hook: RequestHook,
  source: SourceResource,
  drafts: Draft[],
): ShapingDefinition | undefined {
  const { policies, unlessField, guards, ...shaping } = hook;
  const nameOf = (name: string) =>
    draftNamed(drafts, name)?.name ?? (policies && name === 'deletion_policy' ? 'deletionPolicy' : undefined);
  const text = JSON.stringify(shaping).replaceAll(OWN_NAME, lowerFirst(source.name));
  const fits =
    [...text.matchAll(/self\.(\w+)/g)].every(([, name = '']) => nameOf(name)) &&
    !(unlessField && nameOf(unlessField)) &&
    (!guards || drafts.some(({ field }) => field.blocks_delete)) &&
    // A field's own update would pass through the encoder too.
    !(shaping.body && source.custom_code?.update_encoder && drafts.some(({ field }) => field.update_url));
  if (!fits) return undefined;
  return JSON.parse(
    text.replace(/self\.(\w+)/g, (_whole, name: string) => selfField(nameOf(name) ?? '')),
  ) as ShapingDefinition;
}

export function convertRequestHooks(source: SourceResource, drafts: Draft[], notes: Notes): Shaped {
  const shaped: Shaped = { slots: [] };
  for (const [slot, known] of Object.entries(REQUEST_HOOKS)) {
    const written = source.custom_code?.[slot];
    const { name } = parseHook(typeof written === 'string' ? written : '');
    const hook = Object.hasOwn(known, name) ? known[name] : undefined;
    const shaping = hook && inOwnNames(hook, source, drafts);
    if (!shaping) continue;
    notes.recognise(name);
    shaped.slots.push(slot);
    for (const step of stepsOf(slot, source)) addShaping(shaped, step, shaping);
    if (hook.policies && !draftNamed(drafts, 'deletion_policy'))
      shaped.policy = policyField(source, hook.policies);
  }
  return shaped;
}

/** A parameter that only the queries of writes hold says how to write. Unless it is immutable, a change replaces nothing. */
export function freeOptions(resource: ResourceDefinition, mutable: FieldDefinition[]): void {
  const paths = WRITES.map((step) => pathOf(resource[`${step}_url`] ?? ''));
  const { base_url, self_link, id_format, import_format, read_query_params } = resource;
  const elsewhere = variablesOf(
    [paths, base_url, self_link, id_format, import_format, read_query_params].join(),
  );
  for (const field of mutable) {
    const name = field.name ?? '';
    const isOption = !elsewhere.includes(name) && !namesAResource(name) && !field.output;
    if (!isOption || !resource.create_url?.includes(`={{${name}}}`)) continue;
    for (const step of WRITES) takeFromQuery(resource, step, name);
    resource.parameters = resource.parameters?.filter((other) => other !== field);
    resource.virtual_fields = [...(resource.virtual_fields ?? []), field];
  }
  if (resource.parameters?.length === 0) delete resource.parameters;
}
