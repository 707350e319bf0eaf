// Changes whose effect no rule can tell. They fail until someone has read them.
import { isExpression, oneLine } from '../../../compiler/expressions/index.js';
import { snakeCase } from '../../../compiler/model/names.js';
import type { Field, Overridden, Resource } from '../../../compiler/model/types.js';
import { isObject } from '../../../core/index.js';
import { needsNoReview } from '../effects.js';
import { differ, EVERYONE, type Pair, type Rule } from './rule.js';

type Hooked = Partial<
  Pick<Field, 'expandHook' | 'flattenHook'> &
    Pick<Resource, 'encoderHook' | 'decoderHook' | 'postCreateHook' | 'preDeleteHook'>
>;

/** Any part of the model, or a package's settings. */
interface Parts extends Pair<Hooked & Overridden & object> {
  /** Further keys to pass over here. */
  excused: string[];
}

const HOOKS = {
  expandHook: 'expand',
  flattenHook: 'flatten',
  encoderHook: 'encoder',
  decoderHook: 'decoder',
  postCreateHook: 'post_create',
  preDeleteHook: 'pre_delete',
} as const;

/** What an override says with these keys is in the model under other names. */
const APPLIED =
  /^(name|exclude|validation|custom_expand|custom_flatten|encoder|decoder|post_create|pre_delete|properties)$/;

/** Users do not see where something is written. Hooks have the rule below, and other rules compare names. */
const NO_KEYS = [
  'id',
  'file',
  'path',
  'location',
  'overrideLocation',
  'declaredAt',
  'rename',
  ...Object.keys(HOOKS),
];

const factsOf = ({ override = {}, ...own }: Overridden) => ({
  ...Object.fromEntries(Object.entries(override).filter(([key]) => !APPLIED.test(key))),
  ...own,
});

const LONGEST_VALUE = 80;

const asWritten = (_key: string, value: unknown) => (isExpression(value) ? oneLine(value) : value);

function brief(value: unknown): string {
  const text = value === undefined ? 'nothing' : JSON.stringify(value, asWritten);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}

/** Words for each difference that is not known to be harmless. */
function differences({ before, after }: Pair<unknown>, excused: string[], path: string[] = []): string[] {
  if (before === after || excused.includes(path.join('.'))) return [];
  if (needsNoReview(path.join('.'), { before, after })) return [];
  if (isObject(before) && isObject(after) && !isExpression(before))
    return Object.keys({ ...before, ...after })
      .sort()
      .flatMap((key) => differences({ before: before[key], after: after[key] }, excused, [...path, key]));
  return differ(before, after)
    ? [`${snakeCase(path.join(' '))} from ${brief(before)} to ${brief(after)}`]
    : [];
}

export const BROKEN_BASE_RULES: Rule<string>[] = [
  {
    id: 'not-compared',
    explanation: 'A product has errors at the base, so none of its changes could be judged.',
    breaks: EVERYONE,
    isUncertain: true,
    check: (problem) => `was not compared, because it has errors at the base: ${problem}`,
  },
];

export const DOUBT_RULES: Rule<Parts>[] = [
  {
    id: 'hook-changed',
    explanation: 'A hook was added, changed or removed. Only reading it tells what that does.',
    breaks: EVERYONE,
    isUncertain: true,
    check: ({ before, after }) =>
      Object.entries(HOOKS).map(([key, label]) => {
        const [old, now] = [before, after].map((part) => part[key as keyof typeof HOOKS]);
        if (old?.function === now?.function && old?.source === now?.source) return false;
        return now ? `has a ${old ? 'changed' : 'new'} ${label} hook` : `lost its ${label} hook`;
      }),
  },
  {
    id: 'behaviour-changed',
    explanation:
      'Any other change that is not known to be harmless, such as another URL or a guard that is gone.',
    breaks: EVERYONE,
    isUncertain: true,
    check({ before, after, excused }) {
      const found = differences({ before: factsOf(before), after: factsOf(after) }, [...NO_KEYS, ...excused]);
      return found.length > 0 && `changed: ${found.join('; ')}`;
    },
  },
];
