// Fields that have another name or place.
import { allFields } from '../../../compiler/model/walk.js';
import type { Cost } from '../types.js';
import { formerNameFix } from './fixes.js';
import { EVERYONE, type FieldPair, type Rule } from './rule.js';

/** A refresh brings back any value but those that only state holds. */
function costOfLosing({ before, resources, isFixed }: FieldPair): Cost {
  if (resources.before.identity.includes(before.path)) return 'state';
  if (isFixed) return 'replace';
  const isOnlyInState = [before, ...allFields(before)].some(
    ({ returned, clientSide, urlOnly, output }) => !output && (returned === 'never' || clientSide || urlOnly),
  );
  return isOnlyInState ? 'state' : 'edit';
}

const ofMoves = {
  breaks: EVERYONE,
  spares: ({ former, canDeclare }) => canDeclare && former !== undefined,
  cost: costOfLosing,
  fix: formerNameFix,
  renamed: ({ paths }) => paths,
} satisfies Partial<Rule<FieldPair>>;

export const MOVE_RULES: Rule<FieldPair>[] = [
  {
    id: 'field-renamed',
    explanation:
      "A field has another name in a target, through the definition or that target's override. `former_names` makes it safe.",
    ...ofMoves,
    check({ before, after, names, isMoved }) {
      // The definition's own names are the same in every target, which keeps it one change.
      const told = before.name === after.name ? names : { before: before.name, after: after.name };
      return !isMoved && names.before !== names.after && `was renamed from ${told.before} to ${told.after}`;
    },
  },
  {
    id: 'field-moved',
    explanation:
      'Another field has its place in the API or in the URL. `former_names` makes it safe, except between objects in Deployment Manager.',
    ...ofMoves,
    check({ before, after, paths, isMoved }) {
      const isInOneType = before.declaredAt?.split('.')[0] === after.declaredAt?.split('.')[0];
      const place = (isInOneType ? after.declaredAt : undefined) ?? after.path;
      return isMoved && paths.before !== paths.after && `was moved to ${place}`;
    },
  },
];
