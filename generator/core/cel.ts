// What compiled expressions call. Go and Python have the same functions, and docs/reference/expressions.md states their meaning.
import {
  checked,
  compare,
  Fault,
  faultAmong,
  holdsUnknown,
  isInt,
  isNumber,
  isText,
  junction,
  misfit,
  NOT_KNOWN,
  same,
  type Cel,
} from './cel-values.js';
import type { Expression } from './spec.js';

export * from './cel-collections.js';
export * from './cel-text.js';

export const compiled = (source: string, run: (variables: Cel) => Cel): Expression => ({ source, run });

const BY_ZERO = new Fault('division by zero');

export const allOf = (...operands: Cel[]): Cel => junction(false, operands);
export const anyOf = (...operands: Cel[]): Cel => junction(true, operands);
export const invert = (value: Cel): Cel => (typeof value === 'boolean' ? !value : misfit(value));

export function choose(condition: Cel, then: Cel, otherwise: Cel): Cel {
  if (typeof condition !== 'boolean') return misfit(condition);
  return condition ? then : otherwise;
}

/** An int meets a double only where one came from JSON, which does not tell 1.0 from 1. */
const arithmetic =
  (ofInts: (a: bigint, b: bigint) => Cel, ofDoubles: (a: number, b: number) => number) =>
  (a: Cel, b: Cel): Cel => {
    if (isInt(a) && isInt(b)) return ofInts(a, b);
    return isNumber(a) && isNumber(b) ? ofDoubles(Number(a), Number(b)) : misfit(a, b);
  };

const sum = arithmetic(
  (a, b) => checked(a + b),
  (a, b) => a + b,
);
export const subtract = arithmetic(
  (a, b) => checked(a - b),
  (a, b) => a - b,
);
export const multiply = arithmetic(
  (a, b) => checked(a * b),
  (a, b) => a * b,
);
export const divide = arithmetic(
  (a, b) => (b === 0n ? BY_ZERO : checked(a / b)),
  (a, b) => a / b,
);

export function add(a: Cel, b: Cel): Cel {
  if (isText(a) && isText(b)) return a + b;
  return Array.isArray(a) && Array.isArray(b) ? [...a, ...b] : sum(a, b);
}

export function remainder(a: Cel, b: Cel): Cel {
  if (!isInt(a) || !isInt(b)) return misfit(a, b);
  return faultAmong([divide(a, b)]) ?? a % b;
}

export function negate(value: Cel): Cel {
  if (isInt(value)) return checked(-value);
  return typeof value === 'number' ? -value : misfit(value);
}

export function equal(a: Cel, b: Cel): Cel {
  return holdsUnknown([a, b]) ? NOT_KNOWN : (faultAmong([a, b]) ?? same(a, b));
}

export const unequal = (a: Cel, b: Cel): Cel => invert(equal(a, b));

const ordering =
  (holds: (order: number) => boolean) =>
  (a: Cel, b: Cel): Cel => {
    const order = compare(a, b);
    return order instanceof Fault ? order : holds(order);
  };

export const less = ordering((order) => order < 0);
export const atMost = ordering((order) => order <= 0);
export const greater = ordering((order) => order > 0);
export const atLeast = ordering((order) => order >= 0);
