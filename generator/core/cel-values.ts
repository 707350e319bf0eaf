// The values that compiled expressions work on. An error is a value too, as in CEL, so that `&&` can outweigh it.

export class Fault {
  constructor(readonly reason: string) {}
}

export type Key = boolean | bigint | string;
/** An int is a `bigint`, and a double a `number`. A function stands only in the variables, to answer `changed`. */
export type Cel = null | Key | number | Cel[] | Map<Key, Cel> | Fault | ((path: string) => Cel);

export const NOT_KNOWN = new Fault('a value is not known yet');
export const WRONG_TYPE = new Fault('a value has the wrong type');
export const OVERFLOW = new Fault('integer overflow');
export const OUT_OF_RANGE = new Fault('index out of range');

export const isInt = (value: unknown): value is bigint =>
  typeof value === 'bigint' && BigInt.asIntN(64, value) === value;
export const isNumber = (value: Cel): value is bigint | number => typeof value === 'number' || isInt(value);
export const isText = (value: Cel): value is string => typeof value === 'string';
export const checked = (value: bigint): Cel => (isInt(value) ? value : OVERFLOW);

/** An unknown comes before an error, which may go away once all is known. */
export function faultAmong(values: Cel[]): Fault | undefined {
  return values.includes(NOT_KNOWN) ? NOT_KNOWN : values.find((value) => value instanceof Fault);
}

/** What to answer when the operands are not of the types that a function takes. */
export const misfit = (...operands: Cel[]): Fault => faultAmong(operands) ?? WRONG_TYPE;

/** One decisive operand settles it, whatever the others are. */
export function junction(decisive: boolean, operands: Cel[]): Cel {
  if (operands.includes(decisive)) return decisive;
  return operands.every((operand) => operand === !decisive)
    ? !decisive
    : (faultAmong(operands) ?? WRONG_TYPE);
}

export function holdsUnknown(value: Cel): boolean {
  if (value instanceof Map || Array.isArray(value)) return [...value.values()].some(holdsUnknown);
  return value === NOT_KNOWN;
}

/** By code point, which JavaScript's own order is not. */
const compareText = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** Negative, zero or positive; NaN beside a NaN, so that no test holds; a fault if the types have no order. */
export function compare(a: Cel, b: Cel): number | Fault {
  if (isText(a) && isText(b)) return compareText(a, b);
  if (isInt(a) && isInt(b)) return Number(a - b);
  if (typeof a === 'boolean' && typeof b === 'boolean') return Number(a) - Number(b);
  if (!isNumber(a) || !isNumber(b)) return misfit(a, b);
  const [first, second] = [Number(a), Number(b)];
  return first === second ? 0 : first - second;
}

export function same(a: Cel, b: Cel | undefined): boolean {
  if (b === undefined) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => same(item, b[index]));
  if (a instanceof Map && b instanceof Map)
    return a.size === b.size && [...a].every(([key, item]) => same(item, b.get(key)));
  return isNumber(a) && isNumber(b) ? compare(a, b) === 0 : a === b;
}
