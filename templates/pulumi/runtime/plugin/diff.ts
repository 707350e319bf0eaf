// Turns the core's changes into the engine's detailed diff.
import {
  asList,
  deepEqual,
  entry,
  formatPath,
  getPath,
  type Change,
  type Path,
  type Values,
} from '../../../../generator/core/index.js';
import type { FieldTable, Mirror } from '../tables.js';
import { formatPropertyPath, propertyAt } from './paths.js';
import { toPropertyPath } from './properties.js';
import { concealLike } from './secrets.js';

export interface PropertyChange {
  path: string;
  /** The top-level property. */
  property: string;
  kind: 'add' | 'delete' | 'update';
  replace: boolean;
}

interface Sides {
  fields: FieldTable[];
  mirrors: Mirror[];
  /** The old outputs and the new inputs, as properties. */
  olds: Values;
  news: Values;
}

/** A default label is in neither side's `labels`, so it is shown under the output that has it. */
function shownPath(path: Path, { fields, mirrors, olds, news }: Sides): Path {
  const own = toPropertyPath(fields, path).path;
  const managed = mirrors.find(({ field }) => field === formatPath(path.slice(0, -1)))?.managed;
  if (!managed || (propertyAt(olds, own) ?? propertyAt(news, own)) !== undefined) return own;
  return toPropertyPath(fields, [...managed.split('.'), ...path.slice(-1)]).path;
}

/** Where a keyed list held the items that are no longer wanted. */
function removedItems(path: Path, { fields, olds, news }: Sides): Path[] {
  const { path: place, shape } = toPropertyPath(fields, path);
  if (!shape?.listKey) return [];
  const key = formatPath(toPropertyPath(shape.item?.fields ?? [], [shape.listKey]).path);
  const wanted = asList(propertyAt(news, place)).map((item) => entry(item, key));
  if (wanted.length === 0) return [];
  return asList(propertyAt(olds, place)).flatMap((item, index) =>
    wanted.includes(getPath(item, key)) ? [] : [[...place, index]],
  );
}

export function describeChanges(changes: Change[], sides: Sides): PropertyChange[] {
  const described = new Map<string, PropertyChange>();
  const add = (place: Path, kind: PropertyChange['kind'], replace: boolean): void => {
    // The engine cannot read every key with a backslash in a path, so the change is shown at its map.
    const unreadable = place.findIndex((step) => String(step).includes('\\'));
    if (unreadable > 0) return add(place.slice(0, unreadable), 'update', replace);
    const path = formatPropertyPath(place);
    const other = described.get(path);
    const merged = other && other.kind !== kind ? 'update' : kind;
    described.set(path, {
      path,
      property: String(place[0]),
      kind: merged,
      replace: replace || other?.replace === true,
    });
  };
  for (const { path, replace } of changes) {
    const removed = removedItems(path, sides);
    for (const place of removed) add(place, 'delete', replace);
    if (removed.length > 0) continue;
    const place = shownPath(path, sides);
    const isNewItem =
      typeof place.at(-1) === 'number' && toPropertyPath(sides.fields, path.slice(0, -1)).shape?.unordered;
    const [had, has] = [
      propertyAt(sides.olds, place) !== undefined,
      propertyAt(sides.news, place) !== undefined,
    ];
    add(place, isNewItem || !had ? 'add' : has ? 'update' : 'delete', replace);
  }
  return [...described.values()];
}

/** A value that has only become secret needs an update too, or state would go on showing it. */
export function newSecrets(fields: FieldTable[], outputs: Values, models: Values[]): PropertyChange[] {
  return Object.entries(concealLike(fields, outputs, ...models))
    .filter(([property, value]) => !deepEqual(value, entry(outputs, property)))
    .map(([property]) => ({ path: property, property, kind: 'update', replace: false }));
}
