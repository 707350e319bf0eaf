// What the command line names, and the first version of its hook and its case.
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { noSuch } from '../../compiler/diagnostics/suggest.js';
import {
  FIELD_HOOKS,
  isStep,
  RESOURCE_HOOKS,
  type HookKind,
  type HookUse,
} from '../../compiler/model/hooks.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Product } from '../../compiler/model/types.js';
import { childrenOf, followPath } from '../../compiler/model/walk.js';
import type { Kind, Value } from '../../core/index.js';
import type { HookDraft } from '../../targets/kit/target.js';

export type Subject = Omit<HookUse, 'hook'>;

const PURPOSES: Record<HookKind, string> = {
  custom_expand: "turns the user's value into the API's.",
  custom_flatten:
    "turns the API's value into the user's. Change its parameter's type if the API's is another.",
  encoder: 'rewrites the body of each create and update.',
  decoder: 'rewrites each resource that the API returns.',
  post_create: 'runs once a new resource is ready.',
  pre_delete: 'runs before a resource is deleted. An error stops the delete.',
};

const SAMPLES: Record<Kind, Value> = {
  string: 'text',
  json: '{}',
  integer: 1,
  double: 1.5,
  boolean: true,
  list: [],
  map: {},
  object: {},
};

/** `steps` are the resource's name, and then a field's path. */
export function subjectOf(product: Product, hook: string, [name = '', ...steps]: string[]): Subject {
  const kinds = [...FIELD_HOOKS, ...RESOURCE_HOOKS];
  const kind = kinds.find((known) => known === hook);
  if (!kind) throw noSuch('There is no hook', hook, kinds);
  const isOnField = FIELD_HOOKS.some((known) => known === kind);
  if (name === '' || isOnField !== steps.length > 0)
    throw new UsageError(
      `${kind} goes on a ${isOnField ? 'field: write product.Resource.field' : 'resource: write product.Resource'}.`,
    );
  const resource = product.resources.find((candidate) => candidate.name === name);
  if (!resource) throw noSuch(`${product.id} has no resource`, name, product.resources);
  if (kind === 'pre_delete' && !resource.delete)
    throw new UsageError(`The API cannot delete a ${name}, so a pre_delete would never run.`);
  if (!isOnField) return { kind, resource };
  const { trail, missing } = followPath(resource, steps.join('.'));
  if (missing === undefined) return { kind, resource, field: trail.at(-1) };
  const owner = [product.id, name, ...trail.map((field) => field.name)].join('.');
  throw noSuch(`${owner} has no field`, missing, childrenOf(trail.at(-1) ?? resource));
}

export const draftOf = ({ kind, resource, field }: Subject): HookDraft => ({
  kind,
  name: snakeCase([kind.replace('custom_', ''), resource.name, ...(field?.path.split('.') ?? [])].join('_')),
  purpose: PURPOSES[kind],
  valueKind: field?.kind ?? 'object',
  call: { method: resource.read.verb, path: resource.read.url },
});

export const firstCase = ({ kind, valueKind, call }: HookDraft): object =>
  isStep(kind)
    ? { name: 'it reads the resource', calls: [call] }
    : { name: 'the value stays as it is', input: SAMPLES[valueKind], expected: SAMPLES[valueKind] };
