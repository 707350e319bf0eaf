import {
  asList,
  entry,
  isObject,
  itemOf,
  mapValues,
  put,
  UNKNOWN,
} from '../../../../generator/core/index.js';
import type { Change, FieldSpec, Maybe, Shape, Value, Values } from '../../../../generator/core/index.js';

const inside = (changes: Change[], step: string | number): Change[] =>
  changes
    .filter(({ path }) => (path[0] ?? step) === step)
    .map((change) => ({ ...change, path: change.path.slice(1) }));

const holdsStable = (shape: Shape): boolean =>
  (shape.item ?? shape).fields?.some((field) => field.stable === true || holdsStable(field)) ?? false;

/** What can be said of an output once the server has been written to. */
function afterWrite(shape: Shape, held: Maybe): Maybe {
  if (!holdsStable(shape) || held === undefined) return UNKNOWN;
  if (Array.isArray(held)) return held.map((item) => afterWrite(itemOf(shape), item) ?? null);
  const outputs: Values = {};
  for (const field of shape.fields ?? []) {
    const inner = entry(held, field.name);
    put(outputs, field.name, field.stable ? inner : afterWrite(field, inner));
  }
  return outputs;
}

/**
 * The desired values, with what only the server knows. A create leaves that unknown. So does an update that writes,
 * except for `stable` outputs, or else everything that uses a service's URL would seem to change too.
 */
export function predict(
  fields: FieldSpec[],
  desired: Maybe,
  earlier: Maybe,
  changes: Change[],
  writes = changes.length > 0,
): Values {
  const outputs: Values = {};
  for (const field of fields) {
    const [wanted, held] = [entry(desired, field.name), entry(earlier, field.name)];
    const isRecomputed = field.recomputedWith?.some((name) => inside(changes, name).length > 0);
    if (field.output && earlier === undefined) put(outputs, field.name, wanted ?? UNKNOWN);
    else if (field.output)
      put(outputs, field.name, writes && (!field.stable || isRecomputed) ? afterWrite(field, held) : held);
    else if (wanted !== undefined)
      put(outputs, field.name, predictValue(field, wanted, held, inside(changes, field.name), writes));
    // A trigger that has not changed is not sent again, so it is not among the desired values.
    else if (field.trigger) put(outputs, field.name, held);
    else if (field.whenOmitted === 'keep' && (earlier === undefined || held !== undefined))
      put(outputs, field.name, UNKNOWN);
  }
  return outputs;
}

function predictValue(shape: Shape, wanted: Value, held: Maybe, changes: Change[], writes: boolean): Value {
  const predictItem = (item: Value, heldItem: Maybe, step: string | number) =>
    predictValue(itemOf(shape), item, heldItem, inside(changes, step), writes);
  if (Array.isArray(wanted))
    return wanted.map((item, index) => predictItem(item, asList(held)[index], index));
  if (!isObject(wanted)) return wanted;
  if (shape.fields) return predict(shape.fields, wanted, held, changes, writes);
  return mapValues(wanted, (item, key) => predictItem(item, entry(held, key), key));
}
