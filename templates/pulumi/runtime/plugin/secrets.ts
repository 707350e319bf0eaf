// Secrets and unknown values, as the protocol marks them.
import {
  asList,
  asObject,
  deepEqual,
  entry,
  isObject,
  itemOf,
  mapValues,
  UNKNOWN,
  type Maybe,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import type { FieldTable, ShapeTable } from '../tables.js';
import { isSensitive, type View } from '../views.js';
import { fieldOf, propertyOf, shapeInside } from './properties.js';

const SIGNATURE_KEY = '4dabf18193072939515e22adb298388d';
const SECRET_SIGNATURE = '1b47061264138c4ac30d75fd1eb44270';
// The engine has a marker for each type, and accepts any of them back.
const UNKNOWN_MARKERS = new Set([
  UNKNOWN,
  '1c4a061d-8072-4f0a-a4cb-0ff528b18fe7',
  '3eeb2bf0-c639-47a8-9e75-3b44932eb421',
  '6a19a0b0-7e62-4c92-b797-7f8e31da9cc2',
  '030794c1-ac77-496b-92df-f27374a8bd58',
  'e48ece36-62e2-4504-bad9-02848725956a',
  'dd056dcd-154b-4c76-9bd3-c8f88648b5ff',
]);

export const isSecret = (value: Maybe): boolean => entry(value, SIGNATURE_KEY) === SECRET_SIGNATURE;

export const secret = (value: Value): Value => ({
  [SIGNATURE_KEY]: SECRET_SIGNATURE,
  value: revealValue(value),
});

/** Each secret in `value`, unwrapped, with its place. */
export function secretsIn(value: Maybe, path: string[] = []): { path: string[]; value: Value }[] {
  if (typeof value !== 'object' || value === null) return [];
  if (isSecret(value)) return [{ path, value: revealValue(value) }];
  return Object.entries(value).flatMap(([key, item]) => secretsIn(item, [...path, key]));
}

/** The texts outside any secret. */
export function textsIn(value: Value): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null && !isSecret(value)
    ? Object.values(value).flatMap(textsIn)
    : [];
}

export const holdsSecret = (value: Maybe): boolean => secretsIn(value).length > 0;

function revealValue(value: Value): Value {
  if (Array.isArray(value)) return value.map(revealValue);
  if (isObject(value))
    return isSecret(value) ? revealValue(entry(value, 'value') ?? null) : mapValues(value, revealValue);
  return typeof value === 'string' && UNKNOWN_MARKERS.has(value) ? UNKNOWN : value;
}

export const reveal = (properties: Values): Values => asObject(revealValue(properties));

/** Whether `value` has each secret of `model` in the same place. */
function linesUp(value: Maybe, model: Maybe): boolean {
  if (isSecret(model)) return deepEqual(revealValue(value ?? null), revealValue(model ?? null));
  if (Array.isArray(model)) return model.every((item, index) => linesUp(asList(value)[index], item));
  return Object.entries(asObject(model)).every(([key, item]) => linesUp(entry(value, key), item));
}

/** The items of `model` that one which has moved or changed may stand for: by key, by value, or else any. */
function counterparts(list: ShapeTable | undefined, item: Value, model: Value[]): Value[] {
  const key = list?.item?.fields?.find(({ name }) => name === list.listKey);
  const keyOf = (owner: Value) => key && entry(revealValue(owner), propertyOf(key));
  const found = model.filter(
    (other) => (keyOf(item) && keyOf(item) === keyOf(other)) || (holdsSecret(other) && linesUp(item, other)),
  );
  return found.length > 0 ? found : model;
}

function concealValue(shape: ShapeTable | undefined, value: Value, model: Maybe): Value {
  if (isSecret(value) || !holdsSecret(model)) return value;
  if (isObject(value) && isObject(model) && !isSecret(model))
    return mapValues(value, (item, key) => concealValue(shapeInside(shape, key), item, entry(model, key)));
  if (!Array.isArray(value) || !Array.isArray(model)) return secret(value);
  const isInPlace = linesUp(value, model);
  return value.map((item, index) =>
    (isInPlace ? [model[index]] : counterparts(shape, item, model)).reduce<Value>(
      (result, other) => concealValue(shapeInside(shape, index), result, other),
      item,
    ),
  );
}

/** Marks what is secret in any of `models`. */
export function concealLike(fields: FieldTable[], properties: Values, ...models: Values[]): Values {
  return models.reduce(
    (result, model) => asObject(concealValue({ kind: 'object', fields }, result, model)),
    properties,
  );
}

type Concealer = (field: FieldTable, siblings: FieldTable[], value: Value) => Value | undefined;

function concealFields(shape: ShapeTable | undefined, value: Value, view: View, conceal: Concealer): Value {
  if (isSecret(value)) return value;
  if (Array.isArray(value))
    return value.map((item, index) => concealFields(shapeInside(shape, index, view), item, view, conceal));
  if (!isObject(value)) return value;
  return mapValues(value, (item, key) => {
    const field = fieldOf(shape?.fields ?? [], key, view);
    return (
      (field && conceal(field, shape?.fields ?? [], item)) ??
      concealFields(shapeInside(shape, key, view), item, view, conceal)
    );
  });
}

export function concealSensitive(
  fields: FieldTable[],
  properties: Values,
  view: View = 'resource',
  others: FieldTable[] = [],
): Values {
  const conceal: Concealer = (field, siblings, value) =>
    isSensitive(field, siblings, view) || others.includes(field) ? secret(value) : undefined;
  return asObject(concealFields({ kind: 'object', fields }, properties, view, conceal));
}

/**
 * For a resource whose program is not at hand, since the server cannot say what is secret. These are the places where
 * the API takes any text, and where people put passwords: a named value, an entry of a map, and a payload.
 */
export function concealFreeText(
  fields: FieldTable[],
  properties: Values,
  isPlain: (text: string) => boolean,
  view: View = 'resource',
): Values {
  const unlessPlain = (value: Value) =>
    typeof value === 'string' && !isPlain(value) ? secret(value) : value;
  const conceal: Concealer = (field, siblings, value) => {
    if (field.output || isSecret(value)) return undefined;
    // A former name does not say what kind of text it holds.
    if (field.former && field.kind !== 'object') return textsIn(value).every(isPlain) ? value : secret(value);
    if (field.kind === 'map') {
      const isFree =
        itemOf(field).kind === 'string' &&
        !itemOf(field).compare &&
        !/(labels|annotations)$/i.test(field.role ?? field.name);
      return isFree ? mapValues(value, unlessPlain) : undefined;
    }
    const isNamedValue =
      field.name === 'value' && siblings.some(({ name }) => name === 'name' || name === 'key');
    const isPayload = field.validations?.some(({ format }) => format === 'base64');
    return field.kind === 'string' && (isNamedValue || isPayload) ? unlessPlain(value) : undefined;
  };
  return asObject(concealFields({ kind: 'object', fields }, properties, view, conceal));
}
