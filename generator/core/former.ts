// Former names. Each is a stand-in field in the table, which a tool shows like any other and the rest of the core
// ignores. Values are moved off the stand-ins on their way in, and copied back on their way out.
import { evaluate } from './expressions.js';
import { messageOf } from './failures.js';
import type { FieldSpec, Path, Shape, Value, Values } from './spec.js';
import {
  asObject,
  deepEqual,
  entry,
  fieldAt,
  isObject,
  isZero,
  itemOf,
  mapValues,
  put,
  setPath,
  UNKNOWN,
  valueAt,
  type Maybe,
} from './values.js';

/** A value that was given under a former name, and differently under another. */
export interface Clash {
  former: Path;
  current: Path;
}

/** Whether the value is of the shape's type. What an object holds is for its own fields to judge. */
export function fits(shape: Shape, value: Maybe): boolean {
  if (value === UNKNOWN || value === null) return true;
  const itemsFit = (items: Value[]) => items.every((item) => fits(itemOf(shape), item));
  if (Array.isArray(value)) return shape.kind === 'list' && itemsFit(value);
  if (isObject(value))
    return shape.kind === 'object' || (shape.kind === 'map' && itemsFit(Object.values(value)));
  if (typeof value === 'string') return shape.kind === 'string' || shape.kind === 'json';
  if (typeof value === 'boolean') return shape.kind === 'boolean';
  return value !== undefined && (shape.kind === 'integer' || shape.kind === 'double');
}

/** A second stand-in for one name, such as `ttl#2` for the type that `ttl` once had, reads that name's value. */
export const firstOf = <F extends FieldSpec>(field: F, siblings: F[]): F =>
  (field.name.includes('#') && siblings.find(({ name }) => name === field.name.split('#')[0])) || field;

/** It holds other fields' former names, and stands for no value but its presence. */
const isHolder = (field: FieldSpec) => field.kind === 'object' && !field.convert;

function heldBy(field: FieldSpec, siblings: FieldSpec[], object: Maybe): Maybe {
  const first = firstOf(field, siblings);
  const value = object === UNKNOWN ? UNKNOWN : (entry(object, field.name) ?? entry(object, first.name));
  if (value === undefined) return undefined;
  if (field !== first)
    return fits(field, value) && (first.former || !fits(first, valueAt(object, first.name)))
      ? value
      : undefined;
  const isTaken = (other: FieldSpec) =>
    other !== field && firstOf(other, siblings) === field && heldBy(other, siblings, object) !== undefined;
  return !fits(field, value) && siblings.some(isTaken) ? undefined : value;
}

function converted({ convert, name }: FieldSpec, value: Value): Maybe {
  try {
    return convert ? (evaluate(convert, { self: value }) ?? undefined) : value;
  } catch (cause) {
    throw new Error(`converting ${name.split('#')[0] ?? ''}: ${messageOf(cause)}`, { cause });
  }
}

/** Changes each object in a list or map. Nothing moves into or out of one of those, so each is a scope of its own. */
function inScopes(
  shape: Shape,
  value: Value,
  path: Path,
  change: (fields: FieldSpec[], object: Values, path: Path) => Values,
): Value {
  const { item, fields = [] } = shape;
  if (item && Array.isArray(value))
    return value.map((element, index) => inScopes(item, element, [...path, index], change));
  if (!isObject(value)) return value;
  if (item) return mapValues(value, (element, key) => inScopes(item, element, [...path, key], change));
  return shape.kind === 'object' ? change(fields, value, path) : value;
}

/** An object without its former names. `inner` deals with its lists and maps. */
function withoutFormer(
  fields: FieldSpec[],
  object: Values,
  path: Path,
  inner: (field: FieldSpec, value: Value, path: Path) => Value,
): Values {
  return mapValues(object, (value, name) => {
    const field = fields.find((candidate) => candidate.name === name);
    if (!field) return value;
    if (field.former || heldBy(field, fields, object) === undefined) return undefined;
    if (!field.fields || !isObject(value)) return inner(field, value, [...path, name]);
    const left = withoutFormer(field.fields, value, [...path, name], inner);
    const isBlank = (child: FieldSpec) => (child.output ? isZero(left[child.name]) : !(child.name in left));
    // An object that was there only to hold a former name goes with it.
    const isVacated = Object.keys(left).length < Object.keys(mapValues(value, (item) => item)).length;
    return isVacated && field.whenEmpty !== 'keep' && !field.required && field.fields.every(isBlank)
      ? undefined
      : left;
  });
}

function* formerValues(fields: FieldSpec[], object: Value, path: Path): Generator<[FieldSpec, Value, Path]> {
  for (const field of fields) {
    const value = heldBy(field, fields, object);
    // Tools fill in an absent output with zero.
    if (value === undefined || (field.output && isZero(value))) continue;
    const place = [...path, firstOf(field, fields).name];
    if (isHolder(field)) yield* formerValues(field.fields ?? [], value, place);
    if (field.movedTo) yield [field, value, place];
  }
}

/** Stored or configured values under today's names alone. Where two names have a value, today's wins. */
export function upgrade(fields: FieldSpec[], values: Values): { values: Values; clashes: Clash[] } {
  const clashes: Clash[] = [];
  const inner = (field: FieldSpec, value: Value, path: Path) => inScopes(field, value, path, scope);
  function scope(own: FieldSpec[], object: Values, path: Path): Values {
    const result = withoutFormer(own, object, path, inner);
    for (const [field, value, former] of formerValues(own, object, path)) {
      const { movedTo = '' } = field;
      const [target = field, held] = [fieldAt({ fields: own }, movedTo), valueAt(result, movedTo)];
      if (isHolder(field) && (isObject(value) || value === UNKNOWN)) {
        if (held === undefined && (isZero(value) || target.whenEmpty === 'keep'))
          setPath(result, movedTo, {});
        continue;
      }
      const given = converted(field, value);
      if (given === undefined) continue;
      const moved = inner(target, given, former);
      if (held === undefined || getsKnown(result, movedTo)) setPath(result, movedTo, moved);
      else if (held !== UNKNOWN && moved !== UNKNOWN && !deepEqual(held, moved))
        clashes.push({ former, current: [...path, ...movedTo.split('.')] });
    }
    return result;
  }
  return { values: scope(fields, values, []), clashes };
}

/** The value itself is unknown, and not something on the way to it. */
const getsKnown = (root: Values, path: string) => path.split('.').reduce<Maybe>(entry, root) === UNKNOWN;

const at = (root: Maybe, path: Path): Maybe =>
  path.reduce<Maybe>(
    (value, step) => (Array.isArray(value) ? value[Number(step)] : entry(value, String(step))),
    root,
  );

/**
 * Today's values under their former names too, for those who still read them. A conversion cannot be run backwards,
 * so such a value comes from `earlier`, for as long as it is still true.
 */
export function withFormerNames(fields: FieldSpec[], values: Values, ...earlier: Values[]): Values {
  const inner = (field: FieldSpec, value: Value, path: Path) => inScopes(field, value, path, scope);
  function scope(own: FieldSpec[], object: Values, path: Path): Values {
    const current = withoutFormer(own, object, path, inner);
    const shown = (field: FieldSpec, place: Path): Maybe => {
      const held = field.movedTo ? valueAt(current, field.movedTo) : undefined;
      if (held === undefined || (held === UNKNOWN && !isHolder(field))) return held;
      if (!field.convert) return isHolder(field) ? {} : held;
      const isTrue = (value: Maybe) => fits(field, value) && deepEqual(converted(field, value ?? null), held);
      return earlier.map((model) => at(model, place)).find(isTrue);
    };
    const fill = (siblings: FieldSpec[], owner: Maybe, place: Path): Maybe => {
      if (owner !== undefined && !isObject(owner)) return owner;
      const filled = { ...asObject(owner) };
      for (const field of siblings.filter(({ hidden }) => !hidden)) {
        const inside = [...place, field.name];
        const value = field.former ? shown(field, inside) : entry(owner, field.name);
        // An object that means something even when empty cannot be made up.
        const isOpen =
          isHolder(field) && (value !== undefined || field.former === true || field.whenEmpty !== 'keep');
        put(filled, field.name, isOpen ? fill(field.fields ?? [], value, inside) : value);
      }
      return isZero(filled) ? owner : filled;
    };
    return asObject(fill(own, current, path));
  }
  return scope(fields, values, []);
}

/** What a path stands for today. One that ends at an object stands for all that has moved out of that, too. */
export function currentPaths(scope: FieldSpec[], path: Path, fields = scope, prefix: Path = []): Path[] {
  const [name, ...rest] = path;
  const field = fields.find((candidate) => candidate.name === name);
  if (!field) return [[...prefix, ...path]];
  const moved = fields
    .filter(
      (other) => other.movedTo && firstOf(other, fields) === field && !(isHolder(other) && rest.length > 0),
    )
    .flatMap(({ movedTo = '', convert }) =>
      convert || rest.length === 0
        ? [movedTo.split('.')]
        : currentPaths(scope, [...movedTo.split('.'), ...rest]),
    );
  const here = [...prefix, field.name];
  const own = field.former ? [] : [[...here, ...rest]];
  if (isHolder(field)) {
    const inside = (steps: Path) => currentPaths(scope, steps, field.fields ?? [], here);
    if (rest.length > 0) return inside(rest);
    const found = [...own, ...moved, ...(field.fields ?? []).flatMap((child) => inside([child.name]))];
    const isWithin = (inner: Path, outer: Path) =>
      outer.length < inner.length && outer.every((step, index) => step === inner[index]);
    return found.filter((inner) => !found.some((outer) => isWithin(inner, outer)));
  }
  const start = rest.findIndex((step) => field.item?.fields?.some((child) => child.name === step));
  if (field.former || start < 0) return [...own, ...moved];
  const item = [...here, ...rest.slice(0, start)];
  return currentPaths(field.item?.fields ?? [], rest.slice(start)).map((inside) => [...item, ...inside]);
}
