import { jsonText } from './json.js';
import type { FieldSpec, Path, Shape, Value, Values } from './spec.js';

/** Stands for a value that is not known yet, at any depth and of any type. */
export const UNKNOWN = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';

export type Maybe = Value | undefined;

export function isObject(value: unknown): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const asObject = (value: Maybe): Values => (isObject(value) ? value : {});
export const asList = (value: Maybe): Value[] => (Array.isArray(value) ? value : []);

/** An own entry, with null read as absent. Users' keys may be `constructor` or `__proto__`. */
export function entry(owner: Maybe, key: string): Maybe {
  return isObject(owner) && Object.hasOwn(owner, key) ? (owner[key] ?? undefined) : undefined;
}

export function put(owner: Values, key: string, value: Maybe): void {
  if (value === undefined) return;
  Object.defineProperty(owner, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues(owner: Maybe, convert: (value: Value, key: string) => Maybe): Values {
  const result: Values = {};
  for (const [key, value] of Object.entries(asObject(owner))) {
    if (value !== null) put(result, key, convert(value, key));
  }
  return result;
}

/** Follows a dotted path, in which `list[type=Ready]` picks an item. */
export function getPath(root: Maybe, path: string): Maybe {
  let value = root;
  for (const step of path === '' ? [] : path.split('.')) {
    const [, name = step, key, wanted] = /^(.+)\[(.+)=(.*)\]$/.exec(step) ?? [];
    value = entry(value, name);
    if (key !== undefined) value = asList(value).find((item) => entry(item, key) === wanted);
  }
  return value;
}

/** Sets a dotted path, merging with an object that is already there. */
export function setPath(root: Values, path: string, value: Value): void {
  const [first = '', ...rest] = path.split('.');
  const existing = entry(root, first);
  if (rest.length > 0) {
    const child = { ...asObject(existing) };
    setPath(child, rest.join('.'), value);
    put(root, first, child);
  } else {
    put(root, first, isObject(existing) && isObject(value) ? { ...existing, ...value } : value);
  }
}

/** Merges objects at every depth, with `top` winning. */
export function overlay(bottom: Maybe, top: Values): Values {
  const merge = (value: Value, key: string) => (isObject(value) ? overlay(entry(bottom, key), value) : value);
  return { ...asObject(bottom), ...mapValues(top, merge) };
}

/** Absent, false, zero, or empty text, list or object: what Google's APIs leave out of replies. */
export function isZero(value: Maybe): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.keys(value).length === 0 : !value;
}

/** Zero at every depth, as state holds what the server lacks. */
export const isBlank = (value: Maybe): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).every(isBlank) : !value;

export function zeroOf(shape: Shape): Value {
  const zeros = {
    string: '',
    json: '',
    integer: 0,
    double: 0,
    boolean: false,
    object: {},
    map: {},
    list: [],
  };
  return zeros[shape.kind];
}

/** Whether a user's value counts for constraints. False and 0 do; empty text, lists and maps do not. */
export function isConfigured(shape: Shape, value: Maybe): boolean {
  if (value === undefined || value === null) return false;
  return shape.kind === 'object' || typeof value === 'number' || typeof value === 'boolean' || !isZero(value);
}

export function containsUnknown(value: Maybe): boolean {
  if (typeof value !== 'object' || value === null) return value === UNKNOWN;
  return Object.values(value).some(containsUnknown);
}

export function deepEqual(a: Maybe, b: Maybe): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => deepEqual(item, b[index]));
  }
  if (typeof a === 'bigint' && typeof b === 'number') return Number.isInteger(b) && a === BigInt(b);
  if (typeof a === 'number' && typeof b === 'bigint') return deepEqual(b, a);
  if (!isObject(a) || !isObject(b)) return (a ?? null) === (b ?? null);
  return [...Object.keys(a), ...Object.keys(b)].every((key) => deepEqual(entry(a, key), entry(b, key)));
}

/** `*` matches anything, and case is ignored. */
export function matchesGlob(glob: string, text: string): boolean {
  return new RegExp(`^${glob.split('*').map(escapeRegex).join('.*')}$`, 'is').test(text);
}

export const escapeRegex = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

export function textOf(value: Maybe): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? jsonText(value) : String(value);
}

export const lastSegment = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

export const formatPath = (path: Path): string => path.join('.');

/** The field at a dotted path that passes through objects only. */
export function fieldAt(owner: { fields?: FieldSpec[] }, path: string): FieldSpec | undefined {
  let field: FieldSpec | undefined;
  let fields = owner.fields;
  for (const name of path.split('.')) {
    field = fields?.find((candidate) => candidate.name === name);
    fields = field?.fields;
  }
  return field;
}

/** The value at a dotted path, or UNKNOWN if anything on the way is unknown. */
export function valueAt(root: Maybe, path: string): Maybe {
  return path
    .split('.')
    .reduce<Maybe>((value, name) => (value === UNKNOWN ? UNKNOWN : entry(value, name)), root);
}

const TEXT_SHAPE: Shape = { kind: 'string' };
export const itemOf = (shape: Shape): Shape => shape.item ?? TEXT_SHAPE;
