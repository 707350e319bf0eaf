// Resources that both sides have.
import { oneLine } from '../../../compiler/expressions/index.js';
import { tryComputing, UNKNOWN } from '../../../core/index.js';
import type { ModelRule, Resource } from '../../../compiler/model/types.js';
import { formOf } from '../pairing.js';
import { fixAt } from './fixes.js';
import { canonical, differ, EVERYONE, NOBODY, targetsWith, type ResourcePair, type Rule } from './rule.js';

/** Forms that are alike still differ if the variables that both have come in another order. */
function isSameFormat(a: string, b: string): boolean {
  const variables = (own: string, other: string) =>
    own.match(/\{\{%?\w+\}\}/g)?.filter((name) => other.includes(name));
  return formOf(a) === formOf(b) && canonical(variables(a, b)) === canonical(variables(b, a));
}

function lostFormats(before: string[] = [], after: string[] | undefined): string[] {
  return after ? before.filter((old) => !after.some((now) => isSameFormat(old, now))) : [];
}

/** Whether the rule holds whatever an old configuration sets: it can set no top-level field that is new. */
function sparesOld({ fields }: Resource, { assert }: ModelRule): boolean {
  const self = Object.fromEntries(fields.map(({ name }) => [name, UNKNOWN]));
  return tryComputing(assert, self) === true && assert.variables.every((name) => name === 'self');
}

/** Whether one expression implies another cannot be told, so any change to a rule counts. */
function canRefuseOld(before: Resource, rule: ModelRule): boolean {
  const covers = (old: ModelRule) =>
    !old.warning && !differ(old.assert.tree, rule.assert.tree) && (!old.optOut || old.optOut === rule.optOut);
  return !rule.warning && !sparesOld(before, rule) && !before.rules?.some(covers);
}

function capabilities({ capabilities: { before: old, after: now }, keptArguments }: ResourcePair) {
  const wordsOf = (text = '') =>
    text
      .split(/\W+/)
      .map((word) => keptArguments.find((names) => names.before === word)?.after ?? word)
      .sort();
  return Object.keys({ ...old, ...now }).map((name) => {
    const isKept = old[name] && now[name] && !differ(wordsOf(old[name]), wordsOf(now[name]));
    return { name, old: isKept ? now[name] : old[name], now: now[name] };
  });
}

export const RESOURCE_RULES: Rule<ResourcePair>[] = [
  {
    id: 'resource-renamed',
    explanation:
      "A resource has another name in a target, through its product, `provider.yaml` or that target's override. `former_names` makes a new `name` safe.",
    breaks: EVERYONE,
    spares: ({ before, after, canDeclare }) =>
      canDeclare && after.formerNames?.includes(before.name) === true,
    cost: 'replace',
    fix: ({ before, after, canDeclare }) =>
      canDeclare
        ? fixAt(after.location, after.name, 'former_names', [...(after.formerNames ?? []), before.name])
        : undefined,
    renamed: ({ names }) => names,
    advice: ({ renameAdvice }) => renameAdvice,
    check({ before, after, names }) {
      // The definition's own names are the same in every target, which keeps it one change.
      const told = before.name === after.name ? names : { before: before.name, after: after.name };
      return names.before !== names.after && `was renamed from ${told.before} to ${told.after}`;
    },
  },
  {
    id: 'resource-became-immutable',
    explanation: 'A change that used to be an update now replaces the resource, or is refused.',
    breaks: EVERYONE,
    check: ({ before, after }) => before.update && !after.update && 'can no longer be updated',
  },
  {
    id: 'id-format-changed',
    explanation: 'Ids in state, and whatever users build from them, have another form.',
    cost: 'state',
    breaks: targetsWith('state'),
    check: ({ before, after }) => [
      !isSameFormat(before.idFormat, after.idFormat) &&
        `has its id changed from ${before.idFormat} to ${after.idFormat}`,
      before.iam &&
        after.iam &&
        !isSameFormat(before.iam.idFormat, after.iam.idFormat) &&
        `has the id of its IAM resources changed from ${before.iam.idFormat} to ${after.iam.idFormat}`,
    ],
  },
  {
    id: 'import-format-removed',
    explanation: 'An id that could be imported no longer can.',
    breaks: targetsWith('state'),
    check({ before, after }) {
      const lost = new Set([
        ...lostFormats(before.importFormats, after.importFormats),
        ...lostFormats(before.iam?.importFormats, after.iam?.importFormats),
      ]);
      return lost.size > 0 && `can no longer be imported as ${[...lost].join(' or ')}`;
    },
  },
  {
    id: 'delete-behaviour-changed',
    explanation: 'Deleting used to remove the resource and now only forgets it, or the other way round.',
    breaks: EVERYONE,
    check: ({ before, after }) =>
      Boolean(before.delete) !== Boolean(after.delete) &&
      (after.delete ? 'is now really deleted' : 'is now only forgotten on delete'),
  },
  {
    id: 'capability-removed',
    explanation:
      'What came with a resource is gone or has other names: IAM support, listing, or a Deployment Manager type or region.',
    breaks: EVERYONE,
    check: (pair) =>
      capabilities(pair).map(({ name, old, now }) => {
        if (old === undefined || old === now) return false;
        // These names follow the resource's, whose change is reported by itself.
        return now === undefined
          ? `no longer has ${name}`
          : pair.names.before === pair.names.after && `has its ${name} changed from ${old} to ${now}`;
      }),
  },
  {
    id: 'capability-added',
    explanation: 'A resource gains IAM support, listing, or a Deployment Manager region.',
    breaks: NOBODY,
    kind: 'feature',
    check: (pair) =>
      capabilities(pair).map(
        ({ name, old, now }) => old === undefined && now !== undefined && `now has ${name}`,
      ),
  },
  {
    id: 'conditional-rule-added',
    explanation: 'A new or changed rule can refuse a configuration that passed. Warnings do not count.',
    breaks: EVERYONE,
    check: ({ before, after }) =>
      (after.rules ?? []).map(
        (rule) =>
          canRefuseOld(before, rule) && `has the new or changed rule ${rule.name}: ${oneLine(rule.assert)}`,
      ),
  },
];
