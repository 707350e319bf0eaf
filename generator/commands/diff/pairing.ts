import type { Lookup, Product, Resource } from '../../compiler/model/types.js';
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

/** Renaming a variable changes no URL. */
export const formOf = (template: string): string => template.replace(/\{\{(%?)\w+\}\}/g, '{{$1}}');

/** By `nameOf`, then by their names in the definition, now or formerly, and then by their URLs. */
export function pairResources<T extends { product: Product; item: Resource | Lookup }>(
  before: T[],
  after: T[],
  nameOf: (entry: T) => string | undefined = () => undefined,
) {
  const pathOf = ({ product, item }: T, name = item.name) => `${product.id}.${name}`;
  const heirs = new Map(
    after.flatMap((entry) =>
      ('read' in entry.item ? (entry.item.formerNames ?? []) : []).map((name) => [
        pathOf(entry, name),
        pathOf(entry),
      ]),
    ),
  );
  return pairUp(before, after, [
    nameOf,
    (entry) => pathOf(entry),
    (entry) => heirs.get(pathOf(entry)) ?? pathOf(entry),
    ({ product, item }) => formOf(product.baseUrl + ('read' in item ? item.read.url : item.list.url)),
  ]);
}
