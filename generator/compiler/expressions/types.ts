// The types of expressions, as plain data.
import type { FieldSpec, Shape, Value } from '../../core/index.js';
import type { Term } from './terms.js';

export interface Member {
  type: Type;
  /** Its key in the values that the expression is run on. */
  key: string;
  defaultValue?: Value;
  /** Computes the default from the variable `self`. */
  defaultTerm?: Term;
  output?: boolean;
}

export type Type = (
  | { kind: 'bool' | 'int' | 'double' | 'null' | 'dyn' }
  | { kind: 'string'; values?: string[] }
  | { kind: 'list'; item: Type }
  // A literal whose keys are all text knows each entry, so that it can stand for an object.
  | { kind: 'map'; key: Type; item: Type; entries?: [string, Type][] }
  | { kind: 'object'; members: Record<string, Member> }
) & {
  /** One branch of a conditional is null. */
  nullable?: boolean;
};

export const BOOL: Type = { kind: 'bool' };
export const INT: Type = { kind: 'int' };
export const DOUBLE: Type = { kind: 'double' };
export const STRING: Type = { kind: 'string' };
export const NULL: Type = { kind: 'null' };
/** Any JSON value. What is done with it is checked when the expression runs. */
export const DYN: Type = { kind: 'dyn' };

export const listOf = (item: Type): Type => ({ kind: 'list', item });
export const mapOf = (item: Type): Type => ({ kind: 'map', key: STRING, item });

export function objectOf(members: Record<string, Type>): Type {
  const entries = Object.entries(members).map(([key, type]) => [key, { key, type }] as const);
  return { kind: 'object', members: Object.fromEntries(entries) };
}

type KeyOf<F> = (field: F) => string;
type Nested<F> = Pick<Shape, 'kind' | 'enumValues'> & { fields?: F[]; item?: Nested<F> };
type Named<F> = Nested<F> &
  Pick<FieldSpec, 'name' | 'defaultValue' | 'output'> & { defaultFrom?: { tree: Term } };

/** The type of a user's value. `keyOf` is for a tool whose values are not keyed by field name. */
export function typeOfShape<F extends Named<F>>(shape: Nested<F>, keyOf?: KeyOf<F>): Type {
  if (shape.kind === 'object') return typeOfFields(shape.fields ?? [], keyOf);
  if (shape.kind === 'list' || shape.kind === 'map')
    return (shape.kind === 'list' ? listOf : mapOf)(shape.item ? typeOfShape(shape.item, keyOf) : STRING);
  if (shape.enumValues) return { kind: 'string', values: shape.enumValues };
  return { string: STRING, json: STRING, integer: INT, double: DOUBLE, boolean: BOOL }[shape.kind];
}

export function typeOfFields<F extends Named<F>>(fields: F[], keyOf?: KeyOf<F>): Type {
  const memberOf = (field: F): Member => ({
    type: typeOfShape(field, keyOf),
    key: keyOf?.(field) ?? field.name,
    ...(field.defaultValue !== undefined && { defaultValue: field.defaultValue }),
    ...(field.defaultFrom && !keyOf && { defaultTerm: field.defaultFrom.tree }),
    ...(field.output && { output: true }),
  });
  return {
    kind: 'object',
    members: Object.fromEntries(fields.map((field) => [field.name, memberOf(field)])),
  };
}

export const own = <T>(record: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

export function typeName(type: Type): string {
  if (type.kind === 'list') return `list(${typeName(type.item)})`;
  return type.kind === 'map' ? `map(${typeName(type.key)}, ${typeName(type.item)})` : type.kind;
}

const sizes = new WeakMap<Type, number>();

/** The parts of a type as a tree. Literals can use one part twice, and so double it at each step. */
export function sizeOf(type: Type): number {
  if (!('item' in type)) return 1;
  const entries = type.kind === 'map' ? (type.entries ?? []) : [];
  const size =
    sizes.get(type) ?? entries.reduce((sum, [, part]) => sum + sizeOf(part), 1 + sizeOf(type.item));
  sizes.set(type, size);
  return size;
}

/** Whether a value of the type may be of one of these kinds. */
export const mayBe = (type: Type, ...kinds: Type['kind'][]): boolean =>
  type.kind === 'dyn' || kinds.includes(type.kind);

/** The type that holds the values of both, if they can be compared. */
export function unify(a: Type, b: Type): Type | undefined {
  if (a.kind === 'dyn' || b.kind === 'dyn') return DYN;
  if (a.kind === 'list' && b.kind === 'list') {
    const item = unify(a.item, b.item);
    return item && listOf(item);
  }
  if (a.kind === 'map' && b.kind === 'map') {
    const [key, item] = [unify(a.key, b.key), unify(a.item, b.item)];
    return key && item && { kind: 'map', key, item };
  }
  if (a.kind === 'object' && b.kind === 'object')
    return a.members === b.members || JSON.stringify(a.members) === JSON.stringify(b.members) ? a : undefined;
  if (a.kind !== b.kind) return undefined;
  return a.kind === 'string' ? STRING : a;
}

/** The narrowest type for values that stand side by side, as in a literal. */
export function widen(a: Type, b: Type): Type {
  if (a.kind === 'null' || b.kind === 'null') return { ...(a.kind === 'null' ? b : a), nullable: true };
  let wide = unify(a, b) ?? DYN;
  if (a.kind === 'list' && b.kind === 'list') wide = listOf(widen(a.item, b.item));
  if (a.kind === 'map' && b.kind === 'map') {
    const entries = a.entries && b.entries && [...a.entries, ...b.entries];
    wide = {
      kind: 'map',
      key: widen(a.key, b.key),
      item: widen(a.item, b.item),
      ...(entries && { entries }),
    };
  }
  return a.nullable || b.nullable ? { ...wide, nullable: true } : wide;
}

export const widenAll = (types: Type[]): Type => (types.length > 0 ? types.reduce(widen) : DYN);
