// Which parts of a live value are the user's, and which item of a live list is which.
import { isApiZero, tryComputing } from './computed.js';
import { equivalent } from './equivalence.js';
import type { FieldSpec, Identity, Shape, Value, Values } from './spec.js';
import {
  asList,
  asObject,
  deepEqual,
  entry,
  getPath,
  isZero,
  itemOf,
  matchesGlob,
  textOf,
  type Maybe,
} from './values.js';

export interface Scope {
  identity: Identity;
  /** The whole decoded resource, for computed defaults. */
  current: Values;
}

export function isServerEntry(shape: Shape, key: string, value: Value): boolean {
  return (shape.serverAdded ?? []).some(
    (added) =>
      added.key !== undefined &&
      matchesGlob(added.key, key) &&
      matchesGlob(added.value ?? '*', textOf(value)),
  );
}

export function isServerItem(shape: Shape, item: Value): boolean {
  return (shape.serverAdded ?? []).some((added) =>
    added.item
      ? Object.entries(added.item).every(([path, glob]) => matchesGlob(glob, textOf(getPath(item, path))))
      : added.value !== undefined && matchesGlob(added.value, textOf(item)),
  );
}

export function isServerDefault(field: FieldSpec, held: Maybe, scope: Scope): boolean {
  if (field.serverDefaultFrom) {
    return equivalent(
      { ...field, compare: field.compare ?? 'trailing_slash' },
      tryComputing(field.serverDefaultFrom, scope.current),
      held,
    );
  }
  return field.serverDefault !== undefined && equivalent(field, field.serverDefault, held);
}

export function isEmptyReply(shape: Shape, held: Maybe): boolean {
  if (shape.toApi && held !== undefined) return isApiZero(tryComputing(shape.toApi, held) ?? held);
  return isZero(held) || (shape.compare === 'duration' && equivalent(shape, '0s', held));
}

/** Whether the field's zero is another value than none. Empty text is that only beside null. */
export const zeroCounts = ({ whenEmpty, kind, nullable, item }: FieldSpec): boolean =>
  whenEmpty === 'value' && !item && (kind !== 'string' || nullable === true);

/** Whether a reply that lacks the field cannot mean its zero. */
export const tellsNull = (field: FieldSpec): boolean =>
  zeroCounts(field) && field.nullable === true && field.kind !== 'string';

/** Whether a live value holds something that only a user can have put there. */
export function holdsUserValue(field: FieldSpec, held: Maybe, scope: Scope): boolean {
  if (held === undefined || field.output || field.hidden || field.whenOmitted || field.shared) {
    return false;
  }
  if (isServerDefault(field, held, scope)) return false;
  if (field.whenEmpty === 'value' && field.serverDefault !== undefined) return true;
  switch (field.kind) {
    case 'object':
      return (
        field.whenEmpty === 'keep' ||
        (field.fields ?? []).some((child) => holdsUserValue(child, entry(held, child.name), scope))
      );
    case 'list':
      return asList(held).some((item) => !isServerItem(field, item));
    case 'map':
      return Object.entries(asObject(held)).some(([key, value]) => !isServerEntry(field, key, value));
    case 'json':
      return !isEmptyReply(field, held) && held !== '{}' && held !== '[]';
    default:
      return !isEmptyReply(field, held);
  }
}

/**
 * For each wanted item, the index of the held item that it stands for. Keys decide first; in a set without
 * a key, `same` does; what is left is paired in order, unless both sides have keys.
 */
export function pairItems(
  shape: Shape,
  wanted: Value[],
  held: Value[],
  same: (wantedItem: Value, heldItem: Value) => boolean = deepEqual,
): (number | undefined)[] {
  const free = new Map(held.entries());
  const take = (accepts: (item: Value) => boolean) => {
    for (const [index, item] of free) if (accepts(item) && free.delete(index)) return index;
    return undefined;
  };
  const keyShape = itemOf(shape).fields?.find((field) => field.name === shape.listKey);
  const keyOf = (item: Value) => (keyShape ? textOf(entry(item, keyShape.name)) : '');
  const matched = wanted.map((item) => {
    if (keyShape)
      return keyOf(item)
        ? take((other) => equivalent(keyShape, entry(item, keyShape.name), entry(other, keyShape.name)))
        : undefined;
    return shape.unordered ? take((other) => same(item, other)) : undefined;
  });
  if (shape.unordered && !keyShape) return matched;
  return wanted.map(
    (item, index) =>
      matched[index] ??
      take(
        (other) =>
          !(keyOf(item) && keyOf(other)) && (!isServerItem(shape, other) || isServerItem(shape, item)),
      ),
  );
}
