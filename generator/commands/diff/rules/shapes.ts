// What a field, or each of its items, may hold.
import { matchesGlob, type Validation } from '../../../core/index.js';
import type { ModelShape } from '../../../compiler/model/types.js';
import { nestedType } from '../../../targets/kit/surface.js';
import { formerNameFix } from './fixes.js';
import {
  canonical,
  costOfValue,
  EVERYONE,
  NOBODY,
  show,
  targetsWith,
  without,
  type FieldPair,
  type Rule,
  type ShapePair,
} from './rule.js';

const stated = <K extends keyof Validation>(shape: ModelShape, key: K) =>
  (shape.validations ?? []).map((validation) => validation[key]).filter((value) => value !== undefined);

/** No one can tell in general whether one pattern accepts all that another does, so a changed one counts. */
function tightenings({ before, after }: ShapePair) {
  const raised = (key: 'min' | 'minLength', least: number) => {
    const [old, now] = [before, after].map((shape) => Math.max(least, ...stated(shape, key))) as [
      number,
      number,
    ];
    return now > old ? now : undefined;
  };
  const lowered = (key: 'max' | 'maxLength') => {
    const [old, now] = [before, after].map((shape) => Math.min(...stated(shape, key))) as [number, number];
    return now < old ? now : undefined;
  };
  const bounds = [
    [raised('min', -Infinity), 'be at least', ''],
    [lowered('max'), 'be at most', ''],
    [raised('minLength', 0), 'have at least', ' characters'],
    [lowered('maxLength'), 'have at most', ' characters'],
  ] as const;
  const forbidden = stated(before, 'forbiddenKeys').flat();
  return [
    ...bounds.map(([limit, words, unit]) => limit !== undefined && `must now ${words} ${limit}${unit}`),
    ...without(stated(after, 'regex'), stated(before, 'regex')).map((regex) => `must now match ${regex}`),
    ...without(stated(after, 'format'), stated(before, 'format')).map(
      (format) => `must now have the format ${format}`,
    ),
    ...stated(after, 'forbiddenKeys')
      .flat()
      .map((key) => !forbidden.some((glob) => matchesGlob(glob, key)) && `now refuses the key ${show(key)}`),
    !before.enumValues && after.enumValues && `must now be one of ${after.enumValues.join(', ')}`,
    after.listKey !== before.listKey && after.listKey && `now refuses items that share a ${after.listKey}`,
  ];
}

const isIgnored = (shape: ModelShape) => 'whenOmitted' in shape && shape.whenOmitted === 'ignore';

function lostEquivalences({ before, after }: ShapePair) {
  const readings = ({ readsBackAs = {} }: ModelShape) =>
    Object.entries(readsBackAs).flatMap(([sent, held]) =>
      held.map((value) => `${show(value)} for ${show(sent)}`),
    );
  const additions = ({ serverAdded = [] }: ModelShape) => serverAdded.map(canonical);
  return [
    before.compare && before.compare !== after.compare && `is no longer compared as ${before.compare}`,
    before.unordered && !after.unordered && 'is now compared in order',
    before.shared && !after.shared && 'no longer ignores keys that others add',
    isIgnored(before) && !isIgnored(after) && 'no longer ignores what other clients write',
    ...without(readings(before), readings(after)).map((reading) => `no longer accepts ${reading}`),
    ...without(additions(before), additions(after)).map(
      (entry) => `no longer ignores ${entry} from the server`,
    ),
  ];
}

const withDoubles = <T extends ModelShape>(shape: T): T =>
  shape.item
    ? { ...shape, item: withDoubles(shape.item) }
    : { ...shape, kind: shape.kind === 'integer' ? 'double' : shape.kind };

/** Changes of kind that are no change of type in some target. Of any other, that says all there is to say. */
const QUIET_CHANGES = ['integer double', 'string json', 'json string'];

const takesOldValues = ({ before, after, isInput }: ShapePair) =>
  isInput && (before.kind === after.kind || QUIET_CHANGES.includes(`${before.kind} ${after.kind}`));

const mostItems = ({ kind, maxItems }: ModelShape) => (kind === 'object' ? 1 : (maxItems ?? Infinity));

export const TYPE_RULES: Rule<FieldPair>[] = [
  {
    id: 'field-type-changed',
    explanation:
      'Users write or read another type. Each target has its own types, so one edit may break only one. Integer to Double is safe.',
    breaks: EVERYONE,
    cost({ before, after, former }) {
      const [old, now] = [before, after].map((field) => nestedType(field, ({ kind }) => kind));
      return former?.convert || (old === now && before.maxItems === after.maxItems) ? 'edit' : 'state';
    },
    fix: formerNameFix,
    check({ before, after, surface, former }) {
      // Under its former name it still takes the former type.
      const isKept = former?.shape && before.path !== after.path;
      const written = isKept ? { ...before, item: undefined, ...former.shape } : after;
      const [old, now] = [surface.typeOf(before), surface.typeOf(written)];
      if (old === now || surface.typeOf(withDoubles(before)) === now) return false;
      const [from, to] = [before, after].map((field) => nestedType(field, ({ type }) => type));
      return `has its type changed from ${from === to ? `${old} to ${now}` : `${from ?? ''} to ${to ?? ''}`}`;
    },
  },
];

export const SHAPE_RULES: Rule<ShapePair>[] = [
  {
    id: 'min-items-raised',
    explanation: 'A list needs more items.',
    breaks: EVERYONE,
    check({ before, after, isInput }) {
      const least = Math.max(before.minItems ?? 0, 'required' in before ? 1 : 0);
      return (
        isInput && (after.minItems ?? 0) > least && `must now have at least ${after.minItems ?? 0} items`
      );
    },
  },
  {
    id: 'max-items-lowered',
    explanation: 'A list allows fewer items.',
    breaks: EVERYONE,
    check: ({ before, after, isInput }) =>
      isInput &&
      before.kind === 'list' &&
      mostItems(after) < mostItems(before) &&
      `may now have at most ${mostItems(after)} items`,
  },
  {
    id: 'enum-value-removed',
    explanation: 'Configurations that use the value fail.',
    breaks: EVERYONE,
    check({ before, after, isInput }) {
      const gone = after.enumValues ? without(before.enumValues, after.enumValues) : [];
      return isInput && gone.length > 0 && `no longer accepts ${gone.join(', ')}`;
    },
  },
  {
    id: 'enum-value-added',
    explanation: 'An enum has a new value.',
    breaks: NOBODY,
    kind: 'feature',
    check({ before, after }) {
      const added = before.enumValues ? without(after.enumValues, before.enumValues) : [];
      return added.length > 0 && `may now be ${added.join(', ')}`;
    },
  },
  {
    id: 'validation-tightened',
    explanation: 'A value that passed may now be refused. Any change of a pattern counts.',
    breaks: EVERYONE,
    check: (pair) => takesOldValues(pair) && tightenings(pair),
  },
  {
    id: 'equivalence-removed',
    explanation: 'Something that the server rewrites or adds now counts as a difference on every run.',
    cost: costOfValue,
    breaks: targetsWith('runtime'),
    check: (pair) => takesOldValues(pair) && lostEquivalences(pair),
  },
];
