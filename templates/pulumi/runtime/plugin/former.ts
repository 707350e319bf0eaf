// Former names among a program's properties, and in state that an earlier release wrote.
import {
  asObject,
  currentPaths,
  entry,
  firstOf,
  fits,
  isObject,
  isZero,
  mapValues,
  textOf,
  UNKNOWN,
  upgrade,
  withFormerNames,
  type Path,
  type Problem,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import type { FieldTable, ShapeTable } from '../tables.js';
import { formatPropertyPath } from './paths.js';
import { fieldOf, fromProperties, propertyOf, toProperties, toPropertyPath } from './properties.js';
import { holdsSecret, isSecret, secret } from './secrets.js';

const innerFields = (shape: ShapeTable): FieldTable[] =>
  shape.item ? innerFields(shape.item) : (shape.fields ?? []);

export const hasFormerNames = (fields: FieldTable[]): boolean =>
  fields.some((field) => field.former ?? hasFormerNames(innerFields(field)));

/** Plain properties as values under today's names. */
export const currentValues = (fields: FieldTable[], properties: Values): Values =>
  upgrade(fields, fromProperties(fields, properties)).values;

/** Plain properties under all their names. */
export function underAllNames(
  fields: FieldTable[],
  properties: Values,
  mode: 'resource' | 'as given',
): Values {
  if (!hasFormerNames(fields)) return properties;
  const written = fromProperties(fields, properties);
  return toProperties(fields, withFormerNames(fields, upgrade(fields, written).values, written), mode);
}

function replacing(value: Value, replacement: (part: Value) => Value | undefined): Value {
  const own = replacement(value);
  if (own !== undefined) return own;
  if (Array.isArray(value)) return value.map((item) => replacing(item, replacement));
  return isObject(value) ? mapValues(value, (item) => replacing(item, replacement)) : value;
}

/** Adds models that have each secret under its other names. A secret spreads just as an unknown value does. */
export function withSecretsMoved(fields: FieldTable[], models: Values[]): Values[] {
  const moved = (hasFormerNames(fields) ? models.filter(holdsSecret) : []).map((model) => {
    const marked = replacing(model, (part) =>
      isSecret(part) ? UNKNOWN : part === UNKNOWN ? null : undefined,
    );
    const spread = underAllNames(fields, asObject(marked), 'as given');
    return asObject(replacing(spread, (part) => (part === UNKNOWN ? secret(null) : undefined)));
  });
  return [...models, ...moved];
}

function deprecationsIn(shape: ShapeTable, value: Value, path: Path): Problem[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const field = shape.fields?.find(({ name, hidden }) => name === key && !hidden);
    const [inner, place] = [field ?? shape.item, [...path, Array.isArray(value) ? Number(key) : key]];
    if (!inner || item === null) return [];
    const message = `is deprecated. ${field?.deprecation ?? ''}`;
    const own = field?.deprecation ? [{ path: place, code: 'deprecated', message, warning: true }] : [];
    return [...own, ...deprecationsIn(inner, item, place)];
  });
}

/** Warns of what is deprecated, and refuses a value that differs between two names. */
export function misnamings(fields: FieldTable[], properties: Values): Problem[] {
  const written = fromProperties(fields, properties);
  const clashes = upgrade(fields, written).clashes.map(({ former, current }) => {
    const name = formatPropertyPath(toPropertyPath(fields, current).path);
    return {
      path: former,
      code: 'clash',
      message: `is a former name of ${name}, which has another value; set only that`,
    };
  });
  return [...deprecationsIn({ kind: 'object', fields }, written, []), ...clashes];
}

/** What a path of `ignoreChanges` stands for today. */
export function currentPropertyPaths(fields: FieldTable[], path: Path): Path[] {
  if (!hasFormerNames(fields)) return [path];
  let shape: ShapeTable | undefined = { kind: 'object', fields };
  const names = path.flatMap((step): Path => {
    // The one item of an unwrapped list has no index among properties.
    const isUnwrapped = shape?.maxItems === 1 && typeof step === 'string' && step !== '*';
    const field: FieldTable | undefined = fieldOf(
      (isUnwrapped ? shape?.item : shape)?.fields ?? [],
      String(step),
    );
    shape = field ?? shape?.item;
    return [...(isUnwrapped ? [0] : []), field?.name ?? step];
  });
  return currentPaths(fields, names).map((current) => toPropertyPath(fields, current).path);
}

function objectsIn(shape: ShapeTable, value: Value): Values[] {
  const items = Array.isArray(value)
    ? value
    : shape.kind === 'map'
      ? Object.values(asObject(value))
      : undefined;
  return items?.flatMap((item) => objectsIn(shape.item ?? shape, item)) ?? (isObject(value) ? [value] : []);
}

/** The stored values that no field takes, by dotted path. */
export function straysIn(fields: FieldTable[], properties: Values): [string, Value][] {
  const values = fromProperties(fields, properties);
  const takes = (field: FieldTable) => {
    const value = entry(values, field.name);
    return fits(field, value) || (field.kind === 'integer' && /^-?\d+$/.test(textOf(value)));
  };
  return Object.entries(properties).flatMap(([key, value]): [string, Value][] => {
    if (isZero(value) || key.startsWith('__') || key === 'id') return [];
    const field = fields.find(
      (candidate) => propertyOf(firstOf(candidate, fields)) === key && takes(candidate),
    );
    if (!field) return [[key, value]];
    return objectsIn(field, value)
      .flatMap((object) => straysIn(innerFields(field), object))
      .map(([path, stray]) => [`${key}.${path}`, stray]);
  });
}

/** Why a resource with these values may not be replaced or, if it is only deleted, may be protected. */
export function refusalOf(strays: [string, Value][], step: 'replace' | 'delete'): string | undefined {
  const mayGuard = ([path, value]: [string, Value]) =>
    !path.includes('.') && (value === true || value === 'PREVENT' || value === 'ABANDON');
  const paths = new Set(
    strays.filter((stray) => step === 'replace' || mayGuard(stray)).map(([path]) => path),
  );
  if (paths.size === 0) return undefined;
  return (
    `its state holds ${[...paths].sort().join(', ')}, which this release of the package does not know. ` +
    'If the definition has renamed or retyped that, it needs former_names. If that is gone for good, first run ' +
    '`pulumi up --refresh` with a program that neither replaces nor deletes the resource, or run `pulumi state delete` and import it again.'
  );
}
