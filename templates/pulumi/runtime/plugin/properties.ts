// Between Pulumi's properties and values keyed by field name.
import {
  asList,
  asObject,
  entry,
  firstOf,
  isObject,
  itemOf,
  mapValues,
  put,
  UNKNOWN,
  wholeNumber,
  zeroOf,
} from '../../../../generator/core/index.js';
import type { Maybe, Path, Value, Values } from '../../../../generator/core/index.js';
import type { FieldTable, ShapeTable } from '../tables.js';
import { isAlwaysSet, presentation, type View } from '../views.js';

export function propertyOf(field: FieldTable, view: View = 'resource'): string {
  return (view === 'lookup' ? field.lookupProperty : undefined) ?? field.property ?? field.name;
}

const visible = (fields: FieldTable[]) => fields.filter((field) => !field.hidden);

export const fieldOf = (fields: FieldTable[], property: string, view?: View): FieldTable | undefined =>
  fields.find((field) => !field.hidden && propertyOf(field, view) === property);

/** The shape of a property, a map's entry or a list's item, as programs see it. */
export function shapeInside(
  shape: ShapeTable | undefined,
  step: string | number,
  view: View = 'resource',
): ShapeTable | undefined {
  // A wrapped object is a list too.
  if (typeof step === 'number') return shape?.item ?? shape;
  const field = fieldOf(shape?.fields ?? [], step, view);
  return field && presentation(field, view) !== 'unwrapped' ? field : (field ?? shape)?.item;
}

/** Values of the wrong type pass through, for validation to report. */
function convert(
  shape: ShapeTable,
  value: Value,
  ofObject: (fields: FieldTable[], object: Values) => Values,
  ofDigits = (text: string): Value => text,
): Value {
  if (shape.kind === 'list' && Array.isArray(value))
    return value.map((item) => convert(itemOf(shape), item, ofObject, ofDigits));
  if (shape.kind === 'map' && isObject(value))
    return mapValues(value, (item) => convert(itemOf(shape), item, ofObject, ofDigits));
  if (shape.int64 && typeof value === 'string') return ofDigits(value);
  return shape.fields && isObject(value) ? ofObject(shape.fields, value) : value;
}

export function fromProperties(fields: FieldTable[], properties: Values): Values {
  const values: Values = {};
  for (const field of fields.filter(({ hidden, former }) => !hidden || former)) {
    const given = entry(properties, propertyOf(firstOf(field, fields)));
    const form = given === undefined || given === UNKNOWN ? 'plain' : presentation(field, 'resource');
    const value = form === 'wrapped' ? asList(given)[0] : form === 'unwrapped' ? [given ?? null] : given;
    if (value !== undefined) put(values, field.name, convert(field, value, fromProperties, wholeNumber));
  }
  return values;
}

/** The views fill in zeros. `inputs` does so only where required, and has no outputs. `as given` adds nothing. */
export function toProperties(
  fields: FieldTable[],
  values: Values,
  mode: View | 'inputs' | 'as given',
): Values {
  const view = mode === 'lookup' ? mode : 'resource';
  const properties: Values = {};
  for (const field of visible(fields).filter((candidate) => mode !== 'inputs' || !candidate.output)) {
    const form = presentation(field, view);
    const fills =
      mode === 'inputs'
        ? field.required === true
        : mode === view && !field.former && isAlwaysSet(field, view);
    const zero =
      form === 'wrapped' ? undefined : form === 'unwrapped' ? [zeroOf(itemOf(field))] : zeroOf(field);
    // An object that means something even when empty cannot be made up.
    const held =
      entry(values, field.name) ??
      (fills && (field.required ?? field.whenEmpty !== 'keep') ? zero : undefined);
    const value: Maybe =
      held === undefined ? held : convert(field, held, (inner, object) => toProperties(inner, object, mode));
    put(properties, propertyOf(field, view), reshape(value, form, fills));
  }
  return properties;
}

function reshape(value: Maybe, form: ReturnType<typeof presentation>, fills: boolean): Maybe {
  if (value === UNKNOWN || form === 'plain') return value;
  if (form === 'unwrapped') return Array.isArray(value) ? value[0] : value;
  return value === undefined ? (fills ? [] : undefined) : [value];
}

/** Paths of the properties that a program cannot set. */
export function strayProperties(shape: ShapeTable | undefined, value: Value, path: Path = []): Path[] {
  const steps = Array.isArray(value) ? [...value.entries()] : Object.entries(asObject(value));
  return steps.flatMap(([step, item]) => {
    const place = [...path, step];
    if (typeof step === 'string' && shape?.fields) {
      if (item === null || (path.length === 0 && step.startsWith('__'))) return [];
      const field = fieldOf(shape.fields, step);
      if (!field || field.output) return [place];
    }
    return strayProperties(shapeInside(shape, step), item, place);
  });
}

/** A path of field names as a path of properties, and the shape at its end. */
export function toPropertyPath(fields: FieldTable[], path: Path): { path: Path; shape?: ShapeTable } {
  const result: Path = [];
  let shape: ShapeTable | undefined = { kind: 'object', fields };
  let skipsIndex = false;
  for (const step of path) {
    const field: FieldTable | undefined = shape?.fields?.find((candidate) => candidate.name === step);
    if (!skipsIndex) result.push(field ? propertyOf(field) : step);
    skipsIndex = field !== undefined && presentation(field, 'resource') === 'unwrapped';
    shape = field ?? shape?.item;
  }
  return { path: result, shape };
}
