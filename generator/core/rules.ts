import { evaluate, ExpressionError } from './expressions.js';
import type { Change } from './reconcile.js';
import type { Problem, ResourceSpec, Rule, Value, Values } from './spec.js';
import type { Speller } from './validate.js';
import { containsUnknown, entry, fieldAt, formatPath, isConfigured, UNKNOWN, valueAt } from './values.js';

/** What rules may ask about an update. */
export interface Update {
  changes: Change[];
  /** The resource as the update leaves it, with what the server chose for omitted fields. */
  desired: Values;
  before: Values;
}

/** A change to a field is a change to what holds it, and to what it holds. */
export const overlaps = (a: string, b: string): boolean =>
  `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/** `update` is absent when creating, where every configured field counts as changed. */
export function checkRules(
  resource: ResourceSpec,
  config: Values,
  update?: Update,
  spell: Speller = (path) => path,
): Problem[] {
  const changed = (path: string): Value => {
    const [field, value] = [fieldAt(resource, path), valueAt(config, path)];
    if (value === UNKNOWN || (update && containsUnknown(value))) return UNKNOWN;
    if (update) return update.changes.some((change) => overlaps(formatPath(change.path), path));
    return field !== undefined && isConfigured(field, value);
  };
  const faultOf = ({ assert, needs, message }: Rule): string | undefined => {
    if (needs === 'oldSelf' && !update?.changes.length) return undefined;
    // An omitted field would read as zero beside the value that the server chose for it.
    const self = needs === 'oldSelf' ? update?.desired : config;
    try {
      return evaluate(assert, { self, oldSelf: update?.before }, changed) === false ? message : undefined;
    } catch (cause) {
      if (cause instanceof ExpressionError) return `A rule cannot be judged: ${cause.message}.`;
      throw cause;
    }
  };
  return (resource.rules ?? []).flatMap((rule) => {
    const { name, field, optOut, warning } = rule;
    const waiver = optOut && entry(config, optOut);
    const fault = waiver === true || waiver === UNKNOWN ? undefined : faultOf(rule);
    if (fault === undefined) return [];
    const message = optOut ? `${fault} To go ahead anyway, set ${spell(optOut)} to true.` : fault;
    return [{ path: field?.split('.') ?? [], code: `rule:${name}`, message, ...(warning && { warning }) }];
  });
}
