import { startOf, type Location } from './diagnostic.js';

// Positions ride beside loaded data, so that the data stays plain and any stage can point into the source.

/** A scalar as its file has it, for pointing inside it. */
export interface Scalar {
  /** Between its quotes, or below its `>` or `|`. */
  written: string;
  quote: '"' | "'" | '';
  /** Takes an offset in `written`. */
  at: (offset: number) => Location;
  tag?: { text: string; location: Location };
  /** It has no quotes, and a `#` ends it. */
  isCutByComment: boolean;
}

export interface Positions {
  /** Where the mapping or list starts. */
  start(): Location;
  key(name: string): Location | undefined;
  value(name: string): Location | undefined;
  scalar?(name: string): Scalar | undefined;
}

const registry = new WeakMap<object, Positions>();

export function setPositions(owner: object, positions: Positions): void {
  registry.set(owner, positions);
}

/** Gives an object a start, and no positions for its keys. */
export function startingAt<T extends object>(owner: T, start: () => Location): T {
  registry.set(owner, { start, key: () => undefined, value: () => undefined });
  return owner;
}

export const hasPositions = (owner: object): boolean => registry.has(owner);

/** Where a key's value is written, or where its owner starts if the key is absent. */
export function locate(owner: object, key?: string | number): Location {
  const positions = registry.get(owner);
  // A copy of a model object has no positions, but still knows where it starts.
  if (!positions) return (owner as { location?: Location }).location ?? startOf('');
  return (key === undefined ? undefined : positions.value(String(key))) ?? positions.start();
}

export const scalarOf = (owner: object, key: string | number): Scalar | undefined =>
  registry.get(owner)?.scalar?.(String(key));

export function locateKey(owner: object, key: string): Location {
  return registry.get(owner)?.key(key) ?? locate(owner);
}

/** The deepest written place on a path into loaded data. */
export function locatePath(root: object, path: readonly (string | number)[]): Location {
  const [first, ...rest] = path;
  const child: unknown = first === undefined ? undefined : Reflect.get(root, first);
  return rest.length > 0 && typeof child === 'object' && child !== null
    ? locatePath(child, rest)
    : locate(root, first);
}

/** Gives a derived object the positions of those it was made from. The last one that has a key wins. */
export function derivedFrom<T extends object>(derived: T, ...sources: object[]): T {
  const only = sources.length === 1 ? registry.get(sources[0] as object) : undefined;
  if (only) {
    registry.set(derived, only);
    return derived;
  }
  const all = sources.flatMap((source) => registry.get(source) ?? []).reverse();
  const find = (pick: (positions: Positions) => Location | undefined) => all.map(pick).find(Boolean);
  registry.set(derived, {
    start: () => all[0]?.start() ?? startOf(''),
    key: (name) => find((positions) => positions.key(name)),
    value: (name) => find((positions) => positions.value(name)),
    scalar: (name) => all.find((positions) => positions.value(name))?.scalar?.(name),
  });
  return derived;
}

/** Whether the key was in the source, even if its value was then rejected. Keeps one mistake from causing two errors. */
export function wasWritten(owner: object, key: string): boolean {
  return registry.get(owner)?.key(key) !== undefined;
}

/** Makes a key count as never written. */
export function forgetKey(owner: object, key: string): void {
  const positions = registry.get(owner);
  if (positions)
    registry.set(owner, { ...positions, key: (name) => (name === key ? undefined : positions.key(name)) });
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}

export function lineIndex(file: string, text: string): (offset: number) => Location {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStarts(text);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file, line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}
