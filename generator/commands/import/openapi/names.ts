// Names each collection's resource. A name depends on the document, and not on which collections are imported.
import { groupBy } from '../../../compiler/collections.js';
import { pascalCase, snakeCase } from '../../../compiler/model/names.js';
import type { Collection } from './collections.js';
import { isLookup, segmentsOf, singular, wordsOf } from './paths.js';

const isPlural = (word = '') => !word.includes('{') && singular(word) !== snakeCase(word);

/** The path's last `count` words, such as `ShopWidget`. */
function nameOf({ path, read, create }: Collection, count: number): string {
  const words = wordsOf(wordsOf(path).length > 0 ? path : (read?.path.replace(/[{}]/g, '') ?? '')).map(
    singular,
  );
  const [kind, last] = segmentsOf(path).slice(-2);
  const way = read && read.path === create?.path && isLookup(read.path) ? `by ${words.pop() ?? ''}` : '';
  // `widgets/metal` holds metal widgets.
  if (!way && last && !last.includes('{') && !isPlural(last) && isPlural(kind))
    words.push(words.splice(-2).reverse().join(' '));
  return pascalCase([...words.slice(-count), way].join(' ').replace(/^[^a-z]+/, '')) || 'Resource';
}

/** Among namesakes, the one that the API puts at its top, as it does `/widgets/{id}`. */
function chiefOf(group: Collection[]): Collection | undefined {
  const depthOf = ({ path, read }: Collection) =>
    wordsOf(read?.path ?? path).length > 1 ? Infinity : wordsOf(path).length;
  const [first, second] = group.toSorted((a, b) => Math.sign(depthOf(a) - depthOf(b)) || 0);
  return first && (!second || depthOf(first) < depthOf(second)) ? first : undefined;
}

/** The collections of an earlier group get the shorter names. */
export function namesOf(groups: Collection[][]): Map<Collection, string> {
  const names = new Map<Collection, string>();
  const uses = new Map<string, number>();
  const give = (collection: Collection, name: string) => {
    const count = (uses.get(name) ?? 0) + 1;
    uses.set(name, count);
    if (count > 1) give(collection, `${name}${count}`);
    else names.set(collection, name);
  };
  for (let left of groups) {
    for (let count = 1; left.length > 0; count++) {
      for (const [name, group] of groupBy(left, (collection) => nameOf(collection, count))) {
        const chief = uses.has(name) ? undefined : chiefOf(group);
        if (chief) give(chief, name);
        for (const other of group)
          if (other !== chief && wordsOf(other.path).length <= count) give(other, name);
      }
      left = left.filter((collection) => !names.has(collection));
    }
  }
  return names;
}
