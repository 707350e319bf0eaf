// Runs a compiled expression on plain values.
import { Fault, holdsUnknown, NOT_KNOWN, type Cel, type Key } from './cel-values.js';
import { wholeNumber } from './json.js';
import type { Expression, Value, Values } from './spec.js';
import { isObject, put, UNKNOWN, type Maybe } from './values.js';

/** Its message names the expression and holds no value, since values may be secret. */
export class ExpressionError extends Error {
  constructor(
    { source }: Expression,
    readonly reason: string,
  ) {
    super(`\`${source}\` failed: ${reason}`);
  }
}

function toCel(value: Maybe): Cel {
  if (value === UNKNOWN) return NOT_KNOWN;
  if (Array.isArray(value)) return value.map(toCel);
  if (isObject(value)) return toMap(value);
  return Number.isSafeInteger(value) ? BigInt(value as number) : (value ?? null);
}

function toMap(values: Record<string, Maybe>): Map<Key, Cel> {
  const present = Object.entries(values).filter(([, item]) => item !== undefined);
  return new Map(present.map(([key, item]) => [key, toCel(item)]));
}

function toPlain(value: Cel, expression: Expression): Value {
  if (value instanceof Fault) throw new ExpressionError(expression, value.reason);
  if (typeof value === 'bigint') return wholeNumber(String(value));
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new ExpressionError(expression, 'the result is not a finite number');
  if (Array.isArray(value)) return value.map((item) => toPlain(item, expression));
  if (!(value instanceof Map)) return value as Value;
  if ([...value.keys()].some((key) => typeof key !== 'string'))
    throw new ExpressionError(expression, 'the result has a key that is not text');
  const result: Values = {};
  for (const [key, item] of value) put(result, key as string, toPlain(item, expression));
  return result;
}

/** Gives UNKNOWN if the result depends on an unknown value. `changed` answers true, false or UNKNOWN. */
export function evaluate(
  expression: Expression,
  variables: Record<string, Maybe>,
  changed?: (path: string) => Value,
): Value {
  const scope = toMap(variables);
  if (changed) scope.set('changed', (path) => toCel(changed(path)));
  const result = expression.run(scope) as Cel;
  return holdsUnknown(result) ? UNKNOWN : toPlain(result, expression);
}
