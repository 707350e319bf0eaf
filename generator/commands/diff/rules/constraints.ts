// Constraints among an object's fields. A field that is new cannot be set by any old configuration.
import { fieldAt, type Constraint } from '../../../core/index.js';
import { EVERYONE, without, type OwnerPair, type Rule } from './rule.js';

type Owner = OwnerPair['before'];

const groups = (owner: Owner, ...kinds: Constraint['kind'][]) =>
  (owner.constraints ?? []).filter(({ kind }) => kinds.includes(kind)).map(({ fields }) => fields);

const existingIn = (owner: Owner, paths: string[]) => paths.filter((path) => fieldAt(owner, path));
const listed = (paths: string[]) => paths.toSorted().join(', ');

/** No old configuration could set two of these. */
function wereExclusive({ before }: OwnerPair, paths: string[]): boolean {
  const exclusive = groups(before, 'exactly_one_of', 'conflicts');
  const old = existingIn(before, paths);
  return old.every((a) =>
    without(old, [a]).every((b) => exclusive.some((group) => group.includes(a) && group.includes(b))),
  );
}

/** Every old configuration set one of these, unless it used a field whose removal is reported by itself. */
function wasOneSet({ before, after }: OwnerPair, paths: string[]): boolean {
  return (
    paths.some((path) => !path.includes('.') && fieldAt(before, path)?.required) ||
    groups(before, 'exactly_one_of', 'at_least_one_of').some(
      (group) => without(existingIn(after, group), paths).length === 0,
    )
  );
}

function wereNeeded({ before }: OwnerPair, [first = '', ...others]: string[]): boolean {
  const known = groups(before, 'required_with').flatMap((group) => (group[0] === first ? group : []));
  return !fieldAt(before, first) || without(others, known).every((path) => fieldAt(before, path)?.required);
}

export const CONSTRAINT_RULES: Rule<OwnerPair>[] = [
  {
    id: 'exactly-one-of-changed',
    explanation:
      'An existing field joins or leaves an exactly-one-of group, or the group is new. A new field may join freely.',
    breaks: EVERYONE,
    check: (pair) =>
      groups(pair.after, 'exactly_one_of').map(
        (paths) =>
          !(wereExclusive(pair, paths) && wasOneSet(pair, paths)) &&
          `now needs exactly one of ${listed(paths)}`,
      ),
  },
  {
    id: 'constraint-added',
    explanation: 'Existing fields now conflict, need each other, or cannot all be omitted.',
    breaks: EVERYONE,
    check: (pair) => [
      ...groups(pair.after, 'conflicts').map(
        (paths) => !wereExclusive(pair, paths) && `can no longer have both of ${listed(paths)}`,
      ),
      ...groups(pair.after, 'at_least_one_of').map(
        (paths) => !wasOneSet(pair, paths) && `now needs at least one of ${listed(paths)}`,
      ),
      ...groups(pair.after, 'required_with').map(
        (paths) =>
          !wereNeeded(pair, paths) && `now needs ${listed(paths.slice(1))} when ${paths[0] ?? ''} is set`,
      ),
    ],
  },
];
