// What holds for fields and resources alike, and breaks nobody that we can tell.
import { snakeCase } from '../../../compiler/model/names.js';
import type { Field, Resource } from '../../../compiler/model/types.js';
import { differ, NOBODY, type Pair, type Rule } from './rule.js';

type Part = Partial<
  Pick<Field, 'expandHook' | 'flattenHook' | 'deprecation'> & Pick<Resource, 'encoderHook' | 'decoderHook'>
>;

const HOOKS = {
  expandHook: 'expand',
  flattenHook: 'flatten',
  encoderHook: 'encoder',
  decoderHook: 'decoder',
} as const;

export const NOTICE_RULES: Rule<Pair<Part>>[] = [
  {
    id: 'deprecated',
    explanation: 'A field or resource is marked as deprecated.',
    breaks: NOBODY,
    kind: 'feature',
    check: ({ before, after }) =>
      !before.deprecation && after.deprecation && `is deprecated: ${after.deprecation}`,
  },
  {
    id: 'hook-changed',
    explanation: 'A hook was added, changed or removed. Only reading it tells what that does.',
    breaks: NOBODY,
    check: ({ before, after }) =>
      Object.entries(HOOKS).map(([key, label]) => {
        const [old, now] = [before, after].map((part) => part[key as keyof typeof HOOKS]);
        if (old?.function === now?.function && old?.source === now?.source) return false;
        return now ? `has a ${old ? 'changed' : 'new'} ${label} hook` : `lost its ${label} hook`;
      }),
  },
];

/** Runs on what no other rule spoke of, so that no change of behaviour is silent. */
export const OTHER_RULES: Rule<Pair<Record<string, unknown>>>[] = [
  {
    id: 'behaviour-changed',
    explanation: 'Any other change to what a field or resource does, such as a looser limit or another URL.',
    breaks: NOBODY,
    check({ before, after }) {
      const keys = Object.keys({ ...before, ...after }).filter((key) => differ(before[key], after[key]));
      const names = keys.map((key) => snakeCase(key).replaceAll('_', ' ')).sort();
      return names.length > 0 && `changed in: ${names.join(', ')}`;
    },
  },
];
