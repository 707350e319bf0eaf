// Secrets and unknown values, as the protocol marks them.
import {
  asList,
  asObject,
  deepEqual,
  entry,
  isObject,
  itemOf,
  lastSegment,
  mapValues,
  UNKNOWN,
} from '../../../../generator/core/index.js';
import type { Maybe, Value, Values } from '../../../../generator/core/index.js';
import type { FieldTable, ShapeTable } from '../tables.js';
import { isSensitive, presentation, type View } from '../views.js';
import { propertyOf } from './properties.js';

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
const SHORTEST_REDACTED = 4;

const isSecret = (value: Maybe): value is Values => entry(value, SIGNATURE_KEY) === SECRET_SIGNATURE;

export const secret = (value: Value): Value => ({
  [SIGNATURE_KEY]: SECRET_SIGNATURE,
  value: revealValue(value),
});

export function holdsSecret(value: Maybe): boolean {
  return (
    isSecret(value) || (typeof value === 'object' && value !== null && Object.values(value).some(holdsSecret))
  );
}

function revealValue(value: Value): Value {
  if (Array.isArray(value)) return value.map(revealValue);
  if (isObject(value))
    return isSecret(value) ? revealValue(entry(value, 'value') ?? null) : mapValues(value, revealValue);
  return typeof value === 'string' && UNKNOWN_MARKERS.has(value) ? UNKNOWN : value;
}

export const reveal = (properties: Values): Values => asObject(revealValue(properties));

/** Whether `value` has each secret of `model` in the same place. */
function linesUp(value: Maybe, model: Maybe): boolean {
  if (isSecret(model)) return deepEqual(revealValue(value ?? null), revealValue(model));
  if (Array.isArray(model)) return model.every((item, index) => linesUp(asList(value)[index], item));
  return Object.entries(asObject(model)).every(([key, item]) => linesUp(entry(value, key), item));
}

/** Marks what is secret in `model`. If a list's items may have moved, the whole list becomes secret. */
export function concealLike(value: Value, model: Maybe): Value {
  if (isSecret(value) || !holdsSecret(model)) return value;
  if (isObject(value) && isObject(model) && !isSecret(model))
    return mapValues(value, (item, key) => concealLike(item, entry(model, key)));
  if (Array.isArray(value) && Array.isArray(model) && linesUp(value, model))
    return value.map((item, index) => concealLike(item, model[index]));
  return secret(value);
}

function concealShape(shape: ShapeTable, value: Value, view: View): Value {
  if (isSecret(value)) return value;
  // A wrapped object is a list too.
  if (Array.isArray(value)) return value.map((item) => concealShape(shape.item ?? shape, item, view));
  if (!isObject(value)) return value;
  return shape.fields
    ? concealSensitive(shape.fields, value, view)
    : mapValues(value, (item) => concealShape(itemOf(shape), item, view));
}

export function concealSensitive(fields: FieldTable[], properties: Values, view: View = 'resource'): Values {
  return mapValues(properties, (value, key) => {
    const field = fields.find((candidate) => !candidate.hidden && propertyOf(candidate, view) === key);
    if (!field) return value;
    return isSensitive(field, fields, view)
      ? secret(value)
      : concealShape(presentation(field, view) === 'unwrapped' ? itemOf(field) : field, value, view);
  });
}

function secretTexts(value: Maybe, isInside = false): string[] {
  if (isSecret(value)) return secretTexts(value.value, true);
  if (typeof value === 'object' && value !== null)
    return Object.values(value).flatMap((item) => secretTexts(item, isInside));
  return isInside && typeof value === 'string' ? [value] : [];
}

/** What this run's programs marked as secret in each resource, which the server cannot tell a `get`. */
export class KnownSecrets {
  // By short id, since a resource has a different whole id in each API that shows it.
  private readonly texts = new Map<string, Set<string>>();

  note(id: string, inputs: Values): void {
    const key = lastSegment(id);
    this.texts.set(key, new Set([...(this.texts.get(key) ?? []), ...secretTexts(inputs)]));
  }

  conceal(id: string, properties: Values): Values {
    const texts = this.texts.get(lastSegment(id));
    const visit = (value: Value): Value => {
      if (Array.isArray(value)) return value.map(visit);
      if (isObject(value)) return isSecret(value) ? value : mapValues(value, visit);
      return typeof value === 'string' && value !== '' && texts?.has(value) ? secret(value) : value;
    };
    return mapValues(properties, visit);
  }
}

/** Servers quote the values that they refuse. */
export function redact(message: string, properties: Values): string {
  return secretTexts(properties)
    .filter((text) => text.length >= SHORTEST_REDACTED)
    .sort((a, b) => b.length - a.length)
    .reduce(
      (result, text) =>
        result.replaceAll(text, '[secret]').replaceAll(JSON.stringify(text).slice(1, -1), '[secret]'),
      message,
    );
}
