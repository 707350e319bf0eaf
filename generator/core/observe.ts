// What belongs in state: the live values that are the user's business, in the user's spelling.
import { agreesWithAbsence, isSameByRule, lastDefaultOf } from './computed.js';
import { canonical, variableValue } from './convert.js';
import { equivalent } from './equivalence.js';
import {
  holdsUserValue,
  isEmptyReply,
  isServerDefault,
  isServerEntry,
  isServerItem,
  pairItems,
  tellsNull,
  zeroCounts,
  type Scope,
} from './ownership.js';
import type { FieldSpec, Identity, ResourceSpec, Shape, Value, Values } from './spec.js';
import {
  asList,
  asObject,
  deepEqual,
  entry,
  fieldAt,
  isObject,
  isZero,
  itemOf,
  lastSegment,
  mapValues,
  put,
  textOf,
  type Maybe,
} from './values.js';

interface Reading extends Scope {
  /** Nothing is known of the configuration, so every key of a shared map may be the user's. */
  adopting: boolean;
}

/** `known` is the configuration just applied, or the earlier state; an import has none. */
export function observe(
  resource: ResourceSpec,
  current: Values,
  known: Values | undefined,
  identity: Identity,
): Values {
  const state = observeFields(resource.fields, current, known, { identity, current, adopting: !known });
  for (const name of resource.identity) {
    // The identity came from the known values, so they name this resource however they are spelt.
    const [written, read] = [textOf(entry(known, name)), textOf(entry(state, name))];
    if (written && !fieldAt(resource, name)?.output && lastSegment(written) === lastSegment(read))
      put(state, name, variableValue(resource, name, written));
  }
  return state;
}

/** A live value as it should be sent back when nobody has configured it. */
export function adopt(field: FieldSpec, held: Maybe, scope: Scope): Maybe {
  return held === undefined
    ? undefined
    : observeField(field, held, undefined, {}, { ...scope, adopting: true });
}

function observeFields(fields: FieldSpec[], held: Maybe, known: Maybe, reading: Reading): Values {
  const state: Values = {};
  for (const field of fields) {
    const earlier = field.output ? undefined : entry(known, field.name);
    put(state, field.name, observeField(field, entry(held, field.name), earlier, asObject(known), reading));
  }
  return state;
}

function observeField(
  field: FieldSpec,
  held: Maybe,
  known: Maybe,
  siblings: Values,
  reading: Reading,
): Maybe {
  if (field.output) return held;
  const unread = field.clientSide || field.returned === 'never' || (field.urlOnly && held === undefined);
  if (unread || ((field.returned === 'unless_empty' || field.trigger) && isEmptyReply(field, held)))
    return known ?? field.defaultValue;
  const sent = known ?? field.defaultValue;
  const agrees = held === undefined ? agreesWithAbsence(field, sent) : undefined;
  if (agrees !== undefined) return agrees ? sent : undefined;
  if (known === undefined) return observeUnconfigured(field, held, reading);
  if (held === undefined && tellsNull(field)) return undefined;
  if (isZero(known) && field.kind !== 'object' && field.whenEmpty !== 'value') {
    const meansUnset = field.whenEmpty === 'unset' || (known !== 0 && known !== false);
    if (meansUnset && (field.whenOmitted || isServerDefault(field, held, reading))) return known;
  }
  const expected = canonical(field, known, reading.identity, siblings);
  const seen = observeValue(field, held, expected, reading);
  return deepEqual(seen, expected) || isSameByRule(field, known, seen) ? known : seen;
}

function observeUnconfigured(field: FieldSpec, held: Maybe, reading: Reading): Maybe {
  if (held === undefined || field.whenOmitted === 'ignore') return undefined;
  const sent = field.defaultFrom && lastDefaultOf(field, reading.current);
  if (sent && equivalent(field, sent, held)) return sent;
  if (
    field.whenOmitted !== 'keep' &&
    field.defaultValue === undefined &&
    isServerDefault(field, held, reading)
  )
    return undefined;
  const seen = observeValue(field, held, undefined, reading);
  if (field.kind === 'object') {
    const worthKeeping = field.whenOmitted === 'keep' || field.implied || reading.adopting;
    return field.whenEmpty === 'keep' ||
      holdsUserValue(field, held, reading) ||
      (worthKeeping && !isZero(seen))
      ? seen
      : undefined;
  }
  if (
    (reading.adopting && zeroCounts(field)) ||
    (field.whenEmpty === 'value' && holdsUserValue(field, held, reading))
  )
    return seen;
  const hasDefault = field.whenOmitted === 'keep' || field.defaultValue !== undefined;
  const isCollection = field.kind === 'list' || field.kind === 'map';
  return isEmptyReply(field, seen) && (isCollection || !hasDefault) ? undefined : seen;
}

function observeValue(shape: Shape, held: Maybe, known: Maybe, reading: Reading): Maybe {
  switch (shape.kind) {
    case 'object': {
      if (held === undefined && shape.whenEmpty === 'keep') return undefined;
      const seen = observeFields(shape.fields ?? [], held, known, reading);
      return held === undefined && isZero(seen) && !isZero(known) ? undefined : seen;
    }
    case 'list':
      return observeList(shape, asList(held), asList(known), reading);
    case 'map':
      return mapValues(held, (value, key) => {
        const earlier = entry(known, key);
        const foreign = isServerEntry(shape, key, value) || (shape.shared && !reading.adopting);
        return earlier === undefined && foreign
          ? undefined
          : observeValue(itemOf(shape), value, earlier, reading);
      });
    default:
      return known !== undefined && equivalent(shape, known, held, reading.identity) ? known : held;
  }
}

function observeList(shape: Shape, held: Value[], known: Value[], reading: Reading): Value[] {
  const item = itemOf(shape);
  const read = (value: Value, earlier: Maybe) => observeValue(item, value, earlier, reading) ?? value;
  const pairs = pairItems(shape, known, held, (earlier, value) => isSubset(earlier, read(value, earlier)));
  const paired = pairs.flatMap((index, position) =>
    index === undefined ? [] : [read(held[index] ?? null, known[position])],
  );
  const added = held.filter((value, index) => !pairs.includes(index) && !isServerItem(shape, value));
  return [...paired, ...added.map((value) => read(value, undefined))];
}

function isSubset(part: Maybe, whole: Maybe): boolean {
  if (!isObject(part)) return deepEqual(part, whole);
  return Object.entries(part).every(([key, value]) => value === null || isSubset(value, entry(whole, key)));
}
