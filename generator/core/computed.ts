// Runs the expressions that a field's keys hold.
import { evaluate, ExpressionError } from './expressions.js';
import type { Expression, FieldSpec, Shape, Value, Values } from './spec.js';
import { isZero, type Maybe } from './values.js';

/** `label` says what was being done to which field. */
export function compute(label: string, expression: Expression, self: Maybe, oldSelf?: Maybe): Value {
  try {
    return evaluate(expression, { self, oldSelf });
  } catch (cause) {
    throw cause instanceof ExpressionError ? new Error(`${label}: ${cause.message}`, { cause }) : cause;
  }
}

/** For values that nobody is to blame for, such as the server's: a failure gives nothing. */
export function tryComputing(expression: Expression, self: Value): Maybe {
  try {
    return evaluate(expression, { self }) ?? undefined;
  } catch (cause) {
    if (cause instanceof ExpressionError) return undefined;
    throw cause;
  }
}

/** What is sent for an omitted field. `subject` is the resource as it is to be. */
export function defaultOf(field: FieldSpec, subject: Values): Maybe {
  if (!field.defaultFrom) return field.defaultValue;
  const value = compute(`the default of ${field.name}`, field.defaultFrom, subject);
  return value === null || value === '' ? undefined : value;
}

/** What was sent for an omitted field of a resource that exists. */
export const lastDefaultOf = (field: FieldSpec, current: Values): Maybe =>
  field.defaultFrom ? tryComputing(field.defaultFrom, current) : field.defaultValue;

/** Whether the API holds the value in a form of its own, which a hook or an expression makes. */
export function isConverted(shape: Shape & Pick<FieldSpec, 'expand' | 'flatten'>): boolean {
  const own = shape.expand ?? shape.flatten ?? shape.toApi ?? shape.fromApi;
  return own !== undefined || (shape.item !== undefined && isConverted(shape.item));
}

/** Whether `same_when` takes the two for the same. It is not asked about an absent value. */
export function isSameByRule({ name, sameWhen }: FieldSpec, wanted: Maybe, held: Maybe): boolean {
  if (!sameWhen || wanted === undefined || held === undefined) return false;
  return compute(`comparing ${name}`, sameWhen, wanted, held) === true;
}

export const isApiZero = (value: Maybe): boolean => isZero(value) || value === '0s';

/**
 * Whether a reply without the field agrees with `value`, if an expression expands it. An API leaves out its own zero,
 * which may stand for any value of the user's: `enabled: true` as `disabled: false`.
 */
export function agreesWithAbsence({ name, toApi, expand }: FieldSpec, value: Maybe): boolean | undefined {
  return toApi && !expand && value !== undefined
    ? isApiZero(compute(`expanding ${name}`, toApi, value))
    : undefined;
}
