// Judges what the server holds against an example. It shares no merging logic with the runtimes that it judges.
import {
  agreesWithAbsence,
  asList,
  asObject,
  canonical,
  deepEqual,
  entry,
  equivalent,
  formatPath,
  isSameByRule,
} from '../../core/index.js';
import { isZero, matchesGlob, textOf, type Maybe, type Path, type Value } from '../../core/index.js';
import type { Values } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { allFields } from '../../compiler/model/walk.js';

interface Place {
  /** It is a sensitive field, or lies in one. */
  isSecret?: boolean;
  path: Path;
  wanted: Maybe;
  /** What the configuration held before the update. */
  earlier: Maybe;
  held: Maybe;
}

export const show = (value: Maybe): string => (value === undefined ? 'nothing' : JSON.stringify(value));

function mismatch(shape: ModelShape, { path, wanted, held, isSecret }: Place): string[] {
  const hides = isSecret === true || allFields(shape).some(({ sensitive }) => sensitive);
  const shown = (value: Maybe, words: string) => (hides && value !== undefined ? words : show(value));
  return [
    `${formatPath(path)}: the example has ${shown(wanted, 'a sensitive value')}, but the server holds ${shown(held, 'another value')}`,
  ];
}

const inside = (place: Place, key: string): Place => ({
  ...place,
  path: [...place.path, key],
  wanted: entry(place.wanted, key),
  earlier: entry(place.earlier, key),
  held: entry(place.held, key),
});

function isServersItem({ serverAdded = [] }: ModelShape, item: Value): boolean {
  const matches = (glob: string, value: Maybe) => matchesGlob(glob, textOf(value));
  return serverAdded.some((added) =>
    added.item
      ? Object.entries(added.item).every(([key, glob]) => matches(glob, entry(item, key)))
      : added.value !== undefined && matches(added.value, item),
  );
}

function inList(shape: ModelShape, item: ModelShape, place: Place): string[] {
  const left = [...asList(place.held)];
  const keyOf = (value: Maybe) => (shape.listKey ? textOf(entry(value, shape.listKey)) : '');
  const found = asList(place.wanted).flatMap((wanted, index) => {
    const earlier = asList(place.earlier).find((other, at) =>
      keyOf(wanted) ? keyOf(other) === keyOf(wanted) : at === index,
    );
    const against = (held: Maybe) =>
      inValue(item, { ...place, path: [...place.path, index], wanted, earlier, held });
    const isPartner = (held: Value) => {
      if (keyOf(wanted)) return keyOf(held) === keyOf(wanted);
      return (!shape.unordered && !isServersItem(shape, held)) || against(held).length === 0;
    };
    const at = left.findIndex(isPartner);
    return against(at < 0 ? undefined : left.splice(at, 1)[0]);
  });
  return found.length === 0 && left.some((held) => !isServersItem(shape, held))
    ? mismatch(shape, place)
    : found;
}

function inMap(item: ModelShape, place: Place): string[] {
  const keys = new Set([...Object.keys(asObject(place.wanted)), ...Object.keys(asObject(place.earlier))]);
  return [...keys].flatMap((key) => {
    const child = inside(place, key);
    if (child.wanted !== undefined)
      return child.held === undefined ? mismatch(item, child) : inValue(item, child);
    return child.held !== undefined && deepEqual(child.held, child.earlier) ? mismatch(item, child) : [];
  });
}

function inValue(shape: ModelShape, place: Place): string[] {
  const { item, fields } = shape;
  if (fields) {
    if (shape.whenEmpty === 'keep' && (place.wanted === undefined) !== (place.held === undefined))
      return place.wanted === undefined && fields.length > 0
        ? inFields(fields, place)
        : mismatch(shape, place);
    return inFields(fields, place);
  }
  if (item) return shape.kind === 'list' ? inList(shape, item, place) : inMap(item, place);
  return equivalent(shape, place.wanted, place.held) ? [] : mismatch(shape, place);
}

/** A removed field may hold anything but its old value, unless the server could have chosen that too. */
function inRemoved(field: Field, place: Place): string[] {
  if (field.kind === 'object' || field.kind === 'map')
    return field.whenOmitted === 'keep' ? [] : inValue(field, place);
  const { earlier, held } = place;
  const isDefault = [field.defaultValue, field.serverDefault].some(
    (value) => value !== undefined && equivalent(field, value, held),
  );
  const isChosen =
    (field.whenOmitted === 'keep' && !field.toggle) || field.serverDefaultFrom || field.defaultFrom;
  const remains = !isZero(held) && inValue(field, { ...place, wanted: earlier }).length === 0;
  return remains && !isDefault && !isChosen ? mismatch(field, place) : [];
}

function inFields(fields: Field[], parent: Place): string[] {
  return fields.flatMap((field) => {
    const place = { ...inside(parent, field.name), ...(field.sensitive && { isSecret: true }) };
    const isUnread = field.returned === 'never' || (field.returned === 'unless_empty' && isZero(place.held));
    // Only the hook knows what it should send. Its cases, the second run and the other targets judge it.
    if (field.urlOnly || field.clientSide || field.expandHook || isUnread) return [];
    if (place.wanted === undefined) return place.earlier === undefined ? [] : inRemoved(field, place);
    const asksForDefault = isZero(place.wanted) && (field.whenEmpty === 'unset' || place.wanted === '');
    const hasDefault =
      field.whenOmitted === 'keep' || field.serverDefault !== undefined || field.defaultValue;
    if ((asksForDefault && hasDefault) || isSameByRule(field, place.wanted, place.held)) return [];
    const agrees = place.held === undefined ? agreesWithAbsence(field, place.wanted) : undefined;
    if (agrees !== undefined) return agrees ? [] : mismatch(field, place);
    // An expression may drop detail, so the server holds what the example reads back as.
    return inValue(field, { ...place, wanted: canonical(field, place.wanted, {}, {}) });
  });
}

/** Each field in which the server's decoded values are not what the example asks for. */
export function unmetValues(resource: Resource, wanted: Values, earlier: Maybe, held: Values): string[] {
  // Between them these two may store the values in any shape.
  if (resource.encoderHook && resource.decoderHook) return [];
  const fields = resource.fields.filter((field) => !resource.identity.includes(field.name));
  return inFields(fields, { path: [], wanted, earlier, held });
}
