// The part of the expression library that reads fields, lists and maps.
import { toDouble, toInt } from './cel-text.js';
import {
  compare,
  Fault,
  faultAmong,
  holdsUnknown,
  isInt,
  isNumber,
  isText,
  junction,
  misfit,
  NOT_KNOWN,
  OUT_OF_RANGE,
  same,
  WRONG_TYPE,
  type Cel,
  type Key,
} from './cel-values.js';

function follow(owner: Cel, path: string): Cel {
  return path.split('.').reduce((value, name) => {
    if (value instanceof Map) return value.get(name) ?? null;
    return value === null ? null : misfit(value);
  }, owner);
}

/** The fallback also tells which kind of number the field holds. */
export function field(owner: Cel, path: string, fallback: Cel): Cel {
  const value = follow(owner, path) ?? fallback;
  if (typeof fallback === 'bigint') return ints(value);
  return typeof fallback === 'number' ? doubles(value) : value;
}

export function has(owner: Cel, path: string): Cel {
  const value = follow(owner, path);
  return faultAmong([value]) ?? value !== null;
}

/** `has`, for text, a list or a map: an empty one is not set. */
export function hasContent(owner: Cel, path: string): Cel {
  const length = size(follow(owner, path) ?? '');
  return faultAmong([length]) ?? length !== 0n;
}

export function changed(variables: Cel, path: string): Cel {
  const answer = follow(variables, 'changed');
  return typeof answer === 'function' ? answer(path) : WRONG_TYPE;
}

const atLeaves = (convert: (leaf: Cel) => Cel) =>
  function walk(value: Cel): Cel {
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, walk(item)]));
    return Array.isArray(value) ? value.map(walk) : convert(value);
  };

/** A runtime may hold a large integer as text, and a whole double as an integer. */
export const ints = atLeaves((leaf) => (isText(leaf) ? toInt(leaf) : leaf));
export const doubles = atLeaves((leaf) => (typeof leaf === 'bigint' ? toDouble(leaf) : leaf));

function isOfType(value: Cel, [kind, ...inner]: string[]): boolean {
  if (kind === undefined || kind === 'dyn' || value === null || value instanceof Fault) return true;
  if (value instanceof Map || Array.isArray(value)) {
    const items = [...value.values()];
    return kind === (value instanceof Map ? 'map' : 'list') && items.every((item) => isOfType(item, inner));
  }
  if (kind === 'double') return isNumber(value);
  return kind === 'int' ? isInt(value) : typeof value === (kind === 'bool' ? 'boolean' : kind);
}

/** Holds a result to a type such as `list of string`, where the generator could not. */
export function expect(value: Cel, type: string, mayBeNull: boolean): Cel {
  const fits = (mayBeNull || value !== null) && isOfType(value, type.split(' of '));
  return fits ? value : new Fault(`the result is not of type ${type}`);
}

export const listOf = (...items: Cel[]): Cel => faultAmong(items) ?? items;

const isKey = (value: Cel): value is Key => isText(value) || isInt(value) || typeof value === 'boolean';

export const pair = (key: Cel, value: Cel): [Cel, Cel] => [key, value];

export function mapOf(...pairs: [Cel, Cel][]): Cel {
  const fault = faultAmong(pairs.flat());
  if (fault) return fault;
  const map = new Map<Key, Cel>();
  for (const [key, value] of pairs) {
    if (!isKey(key)) return WRONG_TYPE;
    if (map.has(key)) return new Fault('a key is repeated');
    map.set(key, value);
  }
  return map;
}

export function size(value: Cel): Cel {
  if (isText(value) || Array.isArray(value)) return BigInt([...value].length);
  return value instanceof Map ? BigInt(value.size) : misfit(value);
}

const asKey = (value: Cel): Cel => (Number.isSafeInteger(value) ? BigInt(value as number) : value);

export function hasKey(map: Cel, key: Cel): Cel {
  return map instanceof Map ? (faultAmong([key]) ?? map.has(asKey(key) as Key)) : misfit(map, key);
}

export function index(owner: Cel, place: Cel): Cel {
  const key = asKey(place);
  if (Array.isArray(owner) && isInt(key))
    return key >= 0 && key < owner.length ? (owner[Number(key)] ?? null) : OUT_OF_RANGE;
  if (!(owner instanceof Map) || key instanceof Fault) return misfit(owner, key);
  return owner.has(key as Key) ? (owner.get(key as Key) ?? null) : new Fault('no such key');
}

export function isIn(value: Cel, owner: Cel): Cel {
  if (owner instanceof Map) return hasKey(owner, value);
  if (holdsUnknown(value)) return NOT_KNOWN;
  if (!Array.isArray(owner) || value instanceof Fault) return misfit(value, owner);
  return owner.some((item) => same(item, value)) || (holdsUnknown(owner) ? NOT_KNOWN : false);
}

function keyOrder(a: Key, b: Key): number {
  const rank = (key: Key) => ['boolean', 'bigint', 'string'].indexOf(typeof key);
  return rank(a) - rank(b) || (compare(a, b) as number);
}

/** A macro runs its step on each item of a list, or on each key of a map in order. */
const macro =
  (finish: (results: Cel[], items: Cel[]) => Cel) =>
  (owner: Cel, step: (item: Cel) => Cel): Cel => {
    const items = owner instanceof Map ? [...owner.keys()].sort(keyOrder) : owner;
    return Array.isArray(items) ? finish(items.map(step), items) : misfit(owner);
  };

export const every = macro((results) => junction(false, results));
export const exists = macro((results) => junction(true, results));
export const transform = macro((results) => faultAmong(results) ?? results);
export const select = macro((results, items) =>
  results.every((result) => typeof result === 'boolean')
    ? items.filter((_, position) => results[position])
    : (faultAmong(results) ?? WRONG_TYPE),
);

export function existsOne(owner: Cel, step: (item: Cel) => Cel): Cel {
  const chosen = select(owner, step);
  return Array.isArray(chosen) ? chosen.length === 1 : chosen;
}

/** As a JSON merge patch: maps merge at every depth, and null removes a key. */
export function merge(owner: Cel, patch: Cel): Cel {
  if (!(owner instanceof Map) || !(patch instanceof Map)) return misfit(owner, patch);
  const merged = new Map(owner);
  for (const [key, value] of patch) {
    const held = merged.get(key);
    if (value === null) merged.delete(key);
    else if (!(value instanceof Map)) merged.set(key, value);
    else
      merged.set(
        key,
        held === NOT_KNOWN ? held : merge(held instanceof Map ? held : new Map<Key, Cel>(), value),
      );
  }
  return merged;
}

export function without(owner: Cel, keys: Cel): Cel {
  if (!(owner instanceof Map) || !Array.isArray(keys)) return misfit(owner, keys);
  return keys.every(isText)
    ? new Map([...owner].filter(([key]) => !keys.includes(key as string)))
    : misfit(...keys);
}

export function sort(items: Cel): Cel {
  if (!Array.isArray(items)) return misfit(items);
  return items.every(isText) || items.every(isInt)
    ? items.toSorted((a, b) => compare(a, b) as number)
    : misfit(...items);
}
