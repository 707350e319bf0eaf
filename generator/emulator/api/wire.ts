// A resource's fields as they lie in API bodies, and what a server does to a body on the way in and out.
import { rememberedFor } from '../../compiler/collections.js';
import {
  apiPathOf,
  isObject,
  isZero,
  mapValues,
  type Kind,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { below, unknownName, wrongType } from './errors.js';
import type { Served } from './types.js';

export interface Wire {
  kind: Kind;
  /** Absent for an object that only a dotted `api_name` mentions. */
  shape?: ModelShape & Partial<Field>;
  children?: Map<string, Wire>;
  item?: Wire;
}

function childrenOf(fields: Field[]): Map<string, Wire> {
  const children = new Map<string, Wire>();
  const inBody = fields.filter((field) => !field.urlOnly && !field.clientSide && !field.toggle);
  // Where an output shares its place with an input, the input decides.
  for (const field of inBody.toSorted((a, b) => Number(a.output ?? 0) - Number(b.output ?? 0))) {
    const steps = apiPathOf(field).split('.');
    const last = steps.pop() ?? '';
    const owner = steps.reduce((map, step) => {
      const child = map.get(step) ?? { kind: 'object', children: new Map<string, Wire>() };
      map.set(step, child);
      return child.children ?? new Map<string, Wire>();
    }, children);
    const wire = toWire(field);
    const held = owner.get(last);
    if (!held) owner.set(last, wire);
    else
      for (const [name, child] of wire.children ?? [])
        if (!held.children?.has(name)) held.children?.set(name, child);
  }
  return children;
}

const KINDS: Partial<Record<string, Kind>> = {
  string: 'string',
  int: 'integer',
  double: 'double',
  bool: 'boolean',
};

function toWire(shape: ModelShape): Wire {
  const { kind, fields, item, toApi } = shape;
  if (toApi) return { kind: KINDS[toApi.type.kind] ?? 'json', shape };
  return { kind, shape, children: fields && childrenOf(fields), item: item && toWire(item) };
}

export const wireOf = rememberedFor(({ fields }: Resource): Wire => ({
  kind: 'object',
  children: childrenOf(fields),
}));

export function wireAt(resource: Resource, path: string): Wire | undefined {
  return path
    .split('.')
    .reduce<Wire | undefined>((wire, step) => wire?.children?.get(step), wireOf(resource));
}

function readNumber({ kind, shape }: Wire, value: Value, at: string): Value {
  const text = typeof value === 'object' || typeof value === 'boolean' ? '' : String(value);
  const hasForm = kind === 'integer' ? /^-?\d+$/.test(text) : text.trim() !== '';
  if (!hasForm || !Number.isFinite(Number(text))) throw wrongType(at, kind, value);
  return shape?.int64 ? text : Number(text);
}

function readValue(wire: Wire | undefined, value: Value, at: string, refusesBeta: boolean): Value {
  // The real API has fields that a definition leaves out, so these are kept as they came.
  if (!wire || wire.kind === 'json') return value;
  const { kind, item, children } = wire;
  if (kind === 'integer' || kind === 'double') return readNumber(wire, value, at);
  if (kind === 'list' && Array.isArray(value))
    return value.map((element, index) => readValue(item, element, `${at}[${index}]`, refusesBeta));
  if (kind === 'map' && isObject(value))
    return mapValues(value, (element, key) => readValue(item, element, `${at}[${key}]`, refusesBeta));
  if (kind === 'object' && isObject(value)) {
    return mapValues(value, (element, name) => {
      const child = children?.get(name);
      if (refusesBeta && child?.shape?.minVersion === 'beta') throw unknownName(name, at);
      return child?.shape?.output ? undefined : readValue(child, element, below(at, name), refusesBeta);
    });
  }
  if (kind !== 'object' && typeof value === kind) return value;
  throw wrongType(at, kind, value);
}

/** Checks a request's types, and drops its nulls and outputs. */
export function readBody({ whole, product }: Served, body: Values): Values {
  return readValue(wireOf(whole), body, '', product.apiVersion === 'ga') as Values;
}

/** Rebuilds a body, keeping the fields that `keep` accepts. Paths write list items as `[]`. */
function filterBody(
  resource: Resource,
  body: Values,
  keep: (wire: Wire, value: Value, path: string) => boolean,
): Values {
  const visit = (wire: Wire | undefined, value: Value, path: string): Value => {
    if (wire?.item && Array.isArray(value)) return value.map((item) => visit(wire.item, item, `${path}[]`));
    if (!wire || wire.kind === 'json' || !isObject(value)) return value;
    return mapValues(value, (child, name): Maybe => {
      const childWire = wire.item ?? wire.children?.get(name);
      const isDropped = !wire.item && childWire && !keep(childWire, child, below(path, name));
      return isDropped ? undefined : visit(childWire, child, below(path, name));
    });
  };
  return visit(wireOf(resource), body, '') as Values;
}

function isUnset({ kind, shape }: Wire, value: Value): boolean {
  if (kind === 'object' || kind === 'json' || shape?.whenEmpty === 'value') return false;
  if (shape?.enumValues && typeof value === 'string' && /(^|_)UNSPECIFIED$/.test(value))
    return !shape.enumValues.includes(value);
  return isZero(value) || (shape?.int64 === true && value === '0');
}

/** Google's APIs cannot tell zero from absent, except in a field whose absence means something else. */
export function withoutZeros({ whole, quirks }: Served, body: Values): Values {
  return filterBody(whole, body, (wire, value, path) => {
    if (!isUnset(wire, value) || quirks.keep_zero?.includes(path)) return true;
    const { shape, kind } = wire;
    const hasPresence = kind === 'integer' || kind === 'double' || kind === 'boolean';
    return hasPresence && shape?.whenEmpty !== 'unset' && !isZero(shape?.serverDefault);
  });
}

/** What a client of this API version sees. */
export function visiblePart({ whole, product }: Served, body: Values): Values {
  const isHidden = ({ shape }: Wire, path: string) =>
    (product.apiVersion === 'ga' && shape?.minVersion === 'beta') ||
    (shape?.returned === 'never' && !whole.identity.includes(path));
  return filterBody(whole, body, (wire, _value, path) => !isHidden(wire, path));
}
