// What the reference page says of a key beyond its meaning, from its row in the key table.
import type { Change, Effect } from '../generator/compiler/keys/effects.js';
import type { Row } from '../generator/compiler/keys/row.js';

const code = (text: string) => `\`${text}\``;
const codes = (texts: string[]) => texts.map(code).join(', ');

/** Where the key may stand, what it excludes, and which targets ignore it. */
export const limitsOf = ({ types, place, excludes = [], disjointFrom, ignoredBy }: Row): string[] =>
  [
    types && `Only on ${types.join(', ')}.`,
    place && `Only on ${place}.`,
    ...excludes.map(({ value, keys }) => `${value ? `${code(value)} excludes` : 'Excludes'} ${codes(keys)}.`),
    disjointFrom && `Shares no item with ${code(disjointFrom)}.`,
    ignoredBy && `No effect in ${ignoredBy.join(', ')}.`,
  ].filter((limit) => typeof limit === 'string');

const CHANGES: Record<Change, string> = {
  any: '',
  added: 'If added: ',
  removed: 'If removed: ',
  presence: 'If added or removed: ',
  raised: 'If raised: ',
  extended: 'If extended: ',
  reordered: 'If reordered: ',
};

const verdictOf = ({ when, rules, reason = '' }: Effect) =>
  CHANGES[when] + (rules ? `${codes(rules)}.` : `Passes. ${reason}`);

export function diffOf({ diff }: Row): string {
  if (!diff) return '';
  const effects = [diff].flat();
  if (effects.length === 0) return 'Review.';
  const isCovered = effects[0]?.when === 'any';
  return [...effects.map(verdictOf), ...(isCovered ? [] : ['Otherwise review.'])].join(' ');
}

export const exampleOf = ({ example }: Row): string => (example ? code(example) : '');
