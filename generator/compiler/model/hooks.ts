import type { Field, HookReference, Product, Resource } from './types.js';
import { allFields } from './walk.js';

export interface HookUse {
  kind: 'custom_expand' | 'custom_flatten' | 'encoder' | 'decoder';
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
    ...allFields(resource).flatMap((field) => [
      ...use('custom_expand', field.expandHook, field),
      ...use('custom_flatten', field.flattenHook, field),
    ]),
  ];
}

export const hooksOf = (product: Product): HookUse[] => product.resources.flatMap(hooksOfResource);
