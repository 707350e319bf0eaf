import type { Field, HookReference, Product, Resource } from './types.js';
import { allFields } from './walk.js';

export const FIELD_HOOKS = ['custom_expand', 'custom_flatten'] as const;
/** These make calls. The others convert a value. */
const STEP_HOOKS = ['post_create', 'pre_delete'] as const;
export const RESOURCE_HOOKS = ['encoder', 'decoder', ...STEP_HOOKS] as const;

export type HookKind = (typeof FIELD_HOOKS)[number] | (typeof RESOURCE_HOOKS)[number];

export const isStep = (kind: HookKind): kind is (typeof STEP_HOOKS)[number] =>
  STEP_HOOKS.some((step) => step === kind);

export interface HookUse {
  kind: HookKind;
  hook: HookReference;
  resource: Resource;
  field?: Field;
}

export function hooksOfResource(resource: Resource): HookUse[] {
  const use = (kind: HookUse['kind'], hook: HookReference | undefined, field?: Field) =>
    hook ? [{ kind, hook, resource, field }] : [];
  return [
    ...use('encoder', resource.encoderHook),
    ...use('decoder', resource.decoderHook),
    ...use('post_create', resource.postCreateHook),
    ...use('pre_delete', resource.preDeleteHook),
    ...allFields(resource).flatMap((field) => [
      ...use('custom_expand', field.expandHook, field),
      ...use('custom_flatten', field.flattenHook, field),
    ]),
  ];
}

export const hooksOf = (product: Product): HookUse[] => product.resources.flatMap(hooksOfResource);
