/** Groups are in the order of their first items. Node 20 lacks `Map.groupBy`. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export const nonEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

/** Computes each key's result once. */
export function remembered<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>();
  return (key) =>
    known.get(key) ?? ((known.has(key) ? known : known.set(key, compute(key))).get(key) as Result);
}

/** The same for objects, which it does not keep alive. */
export function rememberedFor<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) =>
    known.get(key) ?? ((known.has(key) ? known : known.set(key, compute(key))).get(key) as Result);
}

const MOST_RECENT = 20_000;

/** The same for texts that repeat, but are too many to keep. */
export function rememberedLately<Result extends NonNullable<unknown>>(
  compute: (text: string) => Result,
): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined) return found;
    if (known.size >= MOST_RECENT) known.clear();
    const result = compute(text);
    known.set(text, result);
    return result;
  };
}
