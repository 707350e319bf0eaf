import { compareVersions, versionParts } from './equivalence.js';
import { toRegExp } from './patterns.js';
import type { Change } from './reconcile.js';
import type { Condition, Problem, ResourceSpec, Values } from './spec.js';
import type { Speller } from './validate.js';
import {
  asObject,
  containsUnknown,
  deepEqual,
  fieldAt,
  formatPath,
  isConfigured,
  matchesGlob,
  textOf,
  valueAt,
  type Maybe,
} from './values.js';

/** `changes` is absent when creating, where every configured field counts as changed. */
export function checkRules(
  resource: ResourceSpec,
  config: Values,
  changes: Change[] | undefined,
  spell: Speller = (path) => path,
): Problem[] {
  const holds = (condition: Condition) => {
    const field = fieldAt(resource, condition.field);
    const value = valueAt(config, condition.field);
    const set = field !== undefined && isConfigured(field, value);
    const changed = changes
      ? changes.some((change) => overlaps(formatPath(change.path), condition.field))
      : set;
    return passes(condition, value ?? field?.defaultValue, set, changed) !== (condition.not === true);
  };
  return (resource.rules ?? []).flatMap((rule) => {
    const { when, require = [], optOut } = rule;
    const paths = [...when, ...require].map((condition) => condition.field).concat(optOut ?? []);
    if (paths.some((path) => containsUnknown(valueAt(config, path)))) return [];
    if (optOut && valueAt(config, optOut) === true) return [];
    if (!when.every(holds) || (require.length > 0 && require.every(holds))) return [];
    const message = optOut
      ? `${rule.message} To go ahead anyway, set ${spell(optOut)} to true.`
      : rule.message;
    return [
      {
        path: when[0]?.field.split('.') ?? [],
        code: `rule:${rule.name}`,
        message,
        ...(rule.warning && { warning: true }),
      },
    ];
  });
}

function overlaps(a: string, b: string): boolean {
  return `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);
}

function passes(condition: Condition, value: Maybe, set: boolean, changed: boolean): boolean {
  const { oneOf, matches, hasKey, versionAtMost } = condition;
  const version = versionParts(textOf(value));
  return [
    condition.set === undefined || condition.set === set,
    condition.changed === undefined || condition.changed === changed,
    oneOf === undefined || oneOf.some((candidate) => deepEqual(candidate, value)),
    matches === undefined || (value !== undefined && toRegExp(matches).test(textOf(value))),
    hasKey === undefined || Object.keys(asObject(value)).some((key) => matchesGlob(hasKey, key)),
    versionAtMost === undefined ||
      (version !== undefined && compareVersions(version, versionParts(versionAtMost) ?? []) <= 0),
  ].every(Boolean);
}
