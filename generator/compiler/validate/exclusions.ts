// Keys that cannot both hold, and lists that repeat themselves, wherever a definition or an override has them.
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';
import { locate, wasWritten } from '../diagnostics/positions.js';
import { rowsOf, takesFalse, walkDocument } from '../keys/row.js';

type Mapping = Record<string, unknown>;

/** The key that was written later, or in the file that adds to the other's. A list of fields may imply a key. */
function laterOf(owner: object, first: string, second: string): Location {
  const [a, b] = [locate(owner, first), locate(owner, second)];
  const isFirstLater = a.file === b.file ? a.line > b.line : a.file === locate(owner).file;
  return wasWritten(owner, first) && (isFirstLater || !wasWritten(owner, second)) ? a : b;
}

/** `record` is the mapping's schema. */
export function checkPairs(mapping: object, record: object): Diagnostic[] {
  const owner = mapping as Mapping;
  const holds = (key: string) => {
    const value = owner[key] ?? undefined;
    const isEmpty = value === false || (Array.isArray(value) && value.length === 0);
    const row = rowsOf(record).get(key);
    return isEmpty ? takesFalse(row) && !row?.schema.items : value !== undefined;
  };
  return Object.keys(owner)
    .filter((name) => rowsOf(record).get(name)?.excludes && holds(name))
    .flatMap((name) =>
      (rowsOf(record).get(name)?.excludes ?? []).flatMap(({ value, keys, because: reason }) => {
        const first = value ? `${name}: ${value}` : name;
        return (value && owner[name] !== value ? [] : keys.filter(holds)).map((second) =>
          diagnostic('contradiction', laterOf(owner, name, second), { first, second, reason }),
        );
      }),
    );
}

function checkDisjoint(owner: Mapping, record: object): Diagnostic[] {
  return Object.entries(owner).flatMap(([first, some]) => {
    const second = rowsOf(record).get(first)?.disjointFrom ?? '';
    const others = owner[second];
    if (!Array.isArray(some) || !Array.isArray(others)) return [];
    return others.flatMap((item, index) =>
      some.includes(item)
        ? diagnostic('contradiction/item', locate(others, index), {
            item: JSON.stringify(item),
            first,
            second,
          })
        : [],
    );
  });
}

function checkRepeats(list: unknown[]): Diagnostic[] {
  const seen = new Set<unknown>();
  return list.flatMap((item, index) =>
    seen.size === seen.add(item).size && typeof item !== 'object'
      ? [diagnostic('duplicate-item', locate(list, index), { item: JSON.stringify(item) })]
      : [],
  );
}

export function checkExclusions(document: object, documentSchema: object): Diagnostic[] {
  const found: Diagnostic[][] = [];
  walkDocument(document, documentSchema, (value, schema) => {
    if (schema.items && Array.isArray(value)) found.push(checkRepeats(value));
    if (schema.properties) found.push(checkPairs(value, schema), checkDisjoint(value as Mapping, schema));
  });
  return found.flat();
}
