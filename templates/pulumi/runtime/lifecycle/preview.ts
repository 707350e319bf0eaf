import {
  asList,
  entry,
  isObject,
  itemOf,
  mapValues,
  put,
  UNKNOWN,
} from '../../../../generator/core/index.js';
import type { FieldSpec, Maybe, Shape, Value, Values } from '../../../../generator/core/index.js';

/**
 * The desired values, with what only the server knows. A create leaves that unknown. An update keeps it, as
 * `@pulumi/gcp` does, or else everything that uses a resource's URL would seem to change too.
 */
export function predict(fields: FieldSpec[], desired: Maybe, earlier: Maybe): Values {
  const outputs: Values = {};
  for (const field of fields) {
    const [wanted, held] = [entry(desired, field.name), entry(earlier, field.name)];
    if (field.output) put(outputs, field.name, earlier === undefined ? (wanted ?? UNKNOWN) : held);
    else if (wanted !== undefined) put(outputs, field.name, predictValue(field, wanted, held));
    else if (field.defaultFromApi && (earlier === undefined || held !== undefined))
      put(outputs, field.name, UNKNOWN);
  }
  return outputs;
}

function predictValue(shape: Shape, wanted: Value, held: Maybe): Value {
  if (Array.isArray(wanted))
    return wanted.map((item, index) => predictValue(itemOf(shape), item, asList(held)[index]));
  if (!isObject(wanted)) return wanted;
  if (shape.fields) return predict(shape.fields, wanted, held);
  return mapValues(wanted, (item, key) => predictValue(itemOf(shape), item, entry(held, key)));
}
