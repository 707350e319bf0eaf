import type { Pair } from './rules/rule.js';

/** Matches by the first key, then what is left by the second, and so on. A key that is not unique matches nothing. */
export function pairUp<T>(before: T[], after: T[], keys: ((item: T) => string | undefined)[]) {
  const pairs: Pair<T>[] = [];
  const [gone, added] = [new Set(before), new Set(after)];
  for (const keyOf of keys) {
    const index = (items: Set<T>) => {
      const byKey = new Map<string | undefined, T | undefined>();
      for (const item of items) byKey.set(keyOf(item), byKey.has(keyOf(item)) ? undefined : item);
      return byKey;
    };
    const candidates = index(added);
    for (const [key, old] of index(gone)) {
      const now = candidates.get(key);
      if (key === undefined || old === undefined || now === undefined) continue;
      pairs.push({ before: old, after: now });
      gone.delete(old);
      added.delete(now);
    }
  }
  return { pairs, gone: [...gone], added: [...added] };
}
