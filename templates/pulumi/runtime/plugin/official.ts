// State that `@pulumi/gcp` wrote, which reaches the plugin through the classes' aliases.
import {
  asList,
  asObject,
  entry,
  isObject,
  mapValues,
  type Maybe,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import type { FieldTable, ShapeTable } from '../tables.js';
import { shapeInside } from './properties.js';

/** In any object of the inputs: the properties whose values the provider, and not the program, chose. */
export const DEFAULTS = '__defaults';

function translate(shape: (ShapeTable & { output?: boolean }) | undefined, value: Maybe): Maybe {
  // Some lists of at most one item, such as a container's ports, became objects in a later release.
  if (Array.isArray(value) && shape?.kind === 'object' && !shape.output) return translate(shape, value[0]);
  if (Array.isArray(value))
    return value.map((item, index) => translate(shapeInside(shape, index), item) ?? null);
  if (!isObject(value)) return value;
  const dropped = [DEFAULTS, ...asList(entry(value, DEFAULTS))];
  return mapValues(value, (item, key) =>
    dropped.includes(key) ? undefined : translate(shapeInside(shape, key), item),
  );
}

/** Stored inputs or outputs in today's shapes, without the values that no program wrote. */
export const fromState = (fields: FieldTable[], properties: Values): Values =>
  asObject(translate({ kind: 'object', fields }, properties));

/** `ignoreChanges` copies stored inputs, and their notes, into new ones. */
export function withoutNotes(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutNotes);
  return isObject(value)
    ? mapValues(value, (item, key) => (key === DEFAULTS ? undefined : withoutNotes(item)))
    : value;
}
