// Fields that both sides have.
import { oneLine } from '../../../compiler/expressions/index.js';
import type { Field } from '../../../compiler/model/types.js';
import { costOfValue, differ, EVERYONE, show, targetsWith, type FieldPair, type Rule } from './rule.js';

const isInput = ({ before, after }: FieldPair) => !before.output && !after.output;

function defaultOf({ defaultFrom, defaultValue }: Field): string {
  return defaultFrom ? oneLine(defaultFrom) : show(defaultValue);
}

function serverDefaultOf({
  output,
  whenOmitted,
  serverDefault,
  serverDefaultFrom,
}: Field): string | undefined {
  if (output || whenOmitted === 'keep') return "the server's choice";
  return serverDefaultFrom
    ? oneLine(serverDefaultFrom)
    : serverDefault === undefined
      ? undefined
      : show(serverDefault);
}

const EXPRESSION_KEYS = {
  toApi: 'expand',
  fromApi: 'flatten',
  sameWhen: 'same_when',
  replaceWhen: 'replace_when',
} as const;

function changedExpressions(before?: Partial<Field>, after?: Partial<Field>): string[] {
  if (!before || !after) return [];
  const own = Object.entries(EXPRESSION_KEYS).flatMap(([member, key]) => {
    const [old, now] = [before, after].map((side) => side[member as keyof typeof EXPRESSION_KEYS]);
    const [from, to] = [old, now].map((expression) => (expression ? oneLine(expression) : 'none'));
    return differ(old?.tree, now?.tree) ? [`has its ${key} changed from ${from} to ${to}`] : [];
  });
  return [...own, ...changedExpressions(before.item, after.item)];
}

export const FIELD_RULES: Rule<FieldPair>[] = [
  {
    id: 'field-became-required',
    explanation: 'Configurations that omit the field fail.',
    breaks: EVERYONE,
    check: ({ before, after, surface }) =>
      !after.output &&
      (before.output || !surface.isRequired(before)) &&
      surface.isRequired(after) &&
      'became required',
  },
  {
    id: 'field-became-output',
    explanation: 'Configurations that set the field fail.',
    breaks: EVERYONE,
    check: ({ before, after }) => !before.output && after.output && 'can no longer be set',
  },
  {
    id: 'server-default-dropped',
    explanation:
      'What the server chose for an omitted field now counts as a difference. Ansible keeps omitted fields anyway.',
    cost: costOfValue,
    breaks: targetsWith('state'),
    check({ before, after }) {
      const accepted = serverDefaultOf(before);
      const isKept =
        after.whenOmitted ||
        after.required ||
        after.shared ||
        accepted === serverDefaultOf(after) ||
        accepted === defaultOf(after);
      return (
        !after.output &&
        accepted !== undefined &&
        !isKept &&
        `no longer accepts ${accepted} when it is omitted`
      );
    },
  },
  {
    id: 'default-changed',
    explanation:
      'A default was added, changed or removed, so configurations that omit the field mean something else.',
    cost: costOfValue,
    breaks: EVERYONE,
    check(pair) {
      const { before, after } = pair;
      const isChanged = differ(
        [before.defaultFrom?.tree, before.defaultValue],
        [after.defaultFrom?.tree, after.defaultValue],
      );
      const wasOmissible = isInput(pair) && !before.required && !after.required;
      return (
        wasOmissible &&
        isChanged &&
        `has its default changed from ${defaultOf(before)} to ${defaultOf(after)}`
      );
    },
  },
  {
    id: 'expression-changed',
    explanation:
      'An expression was added, changed or removed, so the same configuration may send, read or replace otherwise.',
    cost: costOfValue,
    breaks: EVERYONE,
    check: ({ before, after }) => changedExpressions(before, after),
  },
  {
    id: 'field-became-immutable',
    explanation: 'A change that used to be an update now replaces the resource, or is refused.',
    breaks: EVERYONE,
    check(pair) {
      const { before, after, isUpdatable, wasImmutable } = pair;
      const lostOwnCall =
        (before.updateCall ?? before.toggle) && !(after.updateCall ?? after.toggle) && !isUpdatable;
      const isFrozen = !wasImmutable && after.immutable && (isUpdatable || before.updateCall);
      return isInput(pair) && Boolean(isFrozen || lostOwnCall) && 'can no longer be updated';
    },
  },
  {
    id: 'field-became-sensitive',
    explanation:
      'Terraform refuses outputs that expose the field, and Ansible masks its value in results. Pulumi only encrypts it.',
    breaks: targetsWith('restricts-secrets'),
    check: ({ before, after }) => !before.sensitive && after.sensitive && 'became sensitive',
  },
  {
    id: 'field-no-longer-read',
    explanation: 'The value is no longer read back, so imports and references lose it.',
    breaks: targetsWith('state'),
    check: ({ before, after }) =>
      before.returned !== 'never' && after.returned === 'never' && 'is no longer read back',
  },
];
