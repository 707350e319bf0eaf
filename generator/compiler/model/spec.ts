// Strips the model down to what the runtimes read, with keys in one fixed order for generated code.
import type { FieldSpec, LookupSpec, ResourceSpec, Shape } from '../../core/index.js';
import type { Field, Lookup, ModelShape, Product, Resource } from './types.js';

const SHAPE_KEYS = [
  'enumValues',
  'validations',
  'minItems',
  'maxItems',
  'compare',
  'readsBackAs',
  'nameFormat',
  'namePattern',
  'allowSlashes',
  'int64',
  'allowEmpty',
  'listKey',
  'unordered',
  'shared',
  'serverAdded',
  'constraints',
] as const;

const FIELD_KEYS = [
  'apiPath',
  'readPath',
  'urlOnly',
  'clientSide',
  'required',
  'output',
  'stable',
  'immutable',
  'sensitive',
  'hidden',
  'fallback',
  'allowZone',
  'defaultValue',
  'defaultFrom',
  'defaultFromApi',
  'serverDefault',
  'serverDefaultFrom',
  'recomputedWith',
  'stamp',
  'trigger',
  'triggerResult',
  'ignoreRead',
  'ignoreEmptyRead',
  'zeroIsUnset',
  'sendEmpty',
  'implied',
  'role',
  'blocksDelete',
  'toggle',
  'updateCall',
  'maskPaths',
] as const;

const RESOURCE_KEYS = [
  'identity',
  'findBy',
  'idFormat',
  'importFormats',
  'create',
  'read',
  'update',
  'delete',
  'deletionPolicyDefault',
  'list',
  'operation',
  'ready',
  'goneWhen',
  'failedWhen',
  'settleSeconds',
  'timeoutMinutes',
  'concurrencyToken',
  'retryOn',
  'bodyConstants',
  'neverSent',
  'constraints',
  'rules',
  'iam',
] as const;

function pick<T extends object, K extends keyof T>(source: T, keys: readonly K[]): Pick<T, K> {
  // A field has few of the keys, and looking up those that it lacks is slow.
  const present = (Object.keys(source) as K[]).filter(
    (key) => keys.includes(key) && source[key] !== undefined,
  );
  const picked: Partial<T> = {};
  for (const key of present.sort((a, b) => keys.indexOf(a) - keys.indexOf(b))) picked[key] = source[key];
  return picked as Pick<T, K>;
}

// The "own" forms leave out children, for targets that declare nested objects separately. None holds hooks.

export const ownShapeSpec = (shape: ModelShape): Shape => ({ kind: shape.kind, ...pick(shape, SHAPE_KEYS) });

export function ownFieldSpec(field: Field): FieldSpec {
  return { name: field.name, kind: field.kind, ...pick(field, FIELD_KEYS), ...pick(field, SHAPE_KEYS) };
}

export function ownResourceSpec(product: Product, resource: Resource): Omit<ResourceSpec, 'fields'> {
  return { name: `${product.name}.${resource.name}`, ...pick(resource, RESOURCE_KEYS) };
}

function children({ fields, item }: ModelShape): Pick<Shape, 'fields' | 'item'> {
  return {
    ...(fields && { fields: fields.map(toFieldSpec) }),
    ...(item && { item: { ...ownShapeSpec(item), ...children(item) } }),
  };
}

export const toFieldSpec = (field: Field): FieldSpec => ({ ...ownFieldSpec(field), ...children(field) });

export function toSpec(product: Product, resource: Resource): ResourceSpec {
  return { ...ownResourceSpec(product, resource), fields: resource.fields.map(toFieldSpec) };
}

export function toLookupSpec(product: Product, { name, list, valuePath, resultName }: Lookup): LookupSpec {
  return { name: `${product.name}.${name}`, list, valuePath, resultName };
}
