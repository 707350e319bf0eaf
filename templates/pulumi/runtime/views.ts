// The shapes that Pulumi programs see. The generator declares types by these rules, and the plugin converts by them.
import type { FieldSpec } from '../../../generator/core/index.js';
import type { FieldTable } from './tables.js';

export type View = 'resource' | 'lookup';

/**
 * As in `@pulumi/gcp`: an object that users cannot write is a list of one (`wrapped`), and a list that
 * users can give one item at most is that item (`unwrapped`).
 */
export function presentation(field: FieldSpec, view: View): 'wrapped' | 'unwrapped' | 'plain' {
  const isWritable = view === 'resource' && !field.output;
  if (field.kind === 'object' && !isWritable) return 'wrapped';
  return field.kind === 'list' && field.maxItems === 1 && isWritable ? 'unwrapped' : 'plain';
}

/**
 * The outputs that mirror labels are secret in state only. One secret would make the whole result of a lookup secret,
 * and there they hold no more than the labels beside them.
 */
export function isSensitive(field: FieldSpec, siblings: FieldSpec[], view: View): boolean {
  const isPlainMirror =
    field.output && field.clientSide && !siblings.some(({ role, sensitive }) => role && sensitive);
  return field.sensitive === true && !(view === 'lookup' && isPlainMirror);
}

/** Whether results always have the field, with zero standing for nothing. */
export function isAlwaysSet(field: FieldTable, view: View): boolean {
  if (view === 'lookup' || field.output || field.required || field.alwaysSet) return true;
  const hasDefault = (field.defaultValue ?? field.defaultFrom ?? field.fallback) !== undefined;
  return hasDefault || field.whenOmitted === 'keep' || (field.implied ?? field.computed) === true;
}
