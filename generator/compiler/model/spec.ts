// Strips the model down to what the runtimes read, with keys in one fixed order for generated code.
import type { FieldSpec, LookupSpec, ResourceSpec, Shape } from '../../core/index.js';
import { SPEC_RECORDS } from '../keys/spec-types.js';
import type { Field, Lookup, ModelShape, Product, Resource } from './types.js';

/** Copies the members that a record has in the key table, apart from those that each printer adds itself. */
function picker<Spec>(record: string): (source: object) => Spec {
  const own = (SPEC_RECORDS.get(record)?.members ?? []).filter(
    ({ name }) => !['name', 'kind', 'fields', 'item'].includes(name),
  );
  const ranks = new Map(own.map(({ name }, rank) => [name, rank]));
  // A field has few of the keys, and looking up those that it lacks is slow.
  return (source) => {
    const held = source as Record<string, unknown>;
    const names = Object.keys(held).filter((name) => ranks.has(name) && held[name] !== undefined);
    if (names.length > 1) names.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
    const picked: Record<string, unknown> = {};
    for (const name of names) picked[name] = held[name];
    return picked as Spec;
  };
}

const ofShape = picker<Partial<Shape>>('Shape');
const ofField = picker<Partial<FieldSpec>>('Field');
const ofResource = picker<Omit<ResourceSpec, 'name' | 'fields'>>('Resource');

// The "own" forms leave out children, for targets that declare nested objects separately. None holds hooks.

export const ownShapeSpec = (shape: ModelShape): Shape => ({ kind: shape.kind, ...ofShape(shape) });

export function ownFieldSpec(field: Field): FieldSpec {
  return { name: field.name, kind: field.kind, ...ofField(field), ...ofShape(field) };
}

export function ownResourceSpec(product: Product, resource: Resource): Omit<ResourceSpec, 'fields'> {
  return { name: `${product.name}.${resource.name}`, ...ofResource(resource) };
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
