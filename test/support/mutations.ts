// Damages a JSON document at random.
import fc from 'fast-check';

export const RUNS = Number(process.env.MODSMITH_MUTATION_RUNS ?? 100);
export const SEED = Number(process.env.MODSMITH_MUTATION_SEED ?? 4);

const mutationOf = (words, values) =>
  fc.tuple(
    fc.noBias(fc.nat()),
    fc.oneof(
      fc.record({ key: fc.constantFrom(...words) }),
      fc.record({ value: fc.constantFrom(...words) }),
      fc.record({ value: fc.constantFrom(...values) }),
      fc.record({ value: fc.constantFrom(...values, ...words), isAnywhere: fc.constant(true) }),
    ),
  );

/** One to three changes, each of a key to one of the words, or of a value to a word or one of the values. */
export const mutationsOf = (words, values) =>
  fc.array(mutationOf(words, values), { minLength: 1, maxLength: 3 });

const slots = (owner) =>
  Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(value && typeof value === 'object' ? slots(value) : []),
  ]);

/** Most changes keep the document's shape, or they would get no further than the check of that. */
function slotsFor(change, document) {
  const all = slots(document);
  const maps = all
    .filter(([, key]) => /^(properties|parameters|methods|paths)$/.test(key))
    .map(([owner, key]) => owner[key]);
  const fitting = all.filter(([owner, key]) =>
    'key' in change ? maps.includes(owner) : typeof owner[key] === typeof change.value && key !== '$ref',
  );
  return change.isAnywhere || fitting.length === 0 ? all : fitting;
}

export function mutated(source, mutations) {
  const document = JSON.parse(source);
  for (const [at, change] of mutations) {
    const all = slotsFor(change, document);
    const [owner, key] = all[at % all.length];
    const value = 'key' in change ? owner[key] : structuredClone(change.value);
    if ('key' in change) delete owner[key];
    Object.defineProperty(owner, change.key ?? key, { value, enumerable: true, configurable: true });
  }
  return JSON.stringify(document);
}

/** One of the texts, with up to three stretches of it replaced by one of the tokens, which may be empty. */
export function damaged(texts, tokens) {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.nat(4), fc.constantFrom('', ...tokens));
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([whole, edits]) =>
      edits.reduce((text, [place, length, token]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + token + text.slice(at + length);
      }, whole),
    );
}
