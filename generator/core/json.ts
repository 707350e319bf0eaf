// JSON and digits, without rounding the integers that a double cannot hold.
import type { Shape, Value } from './spec.js';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** The key of an object that stands for an integer's digits while `JSON.parse` runs. */
const DIGITS = 'c1f0b3a2-5d57-4e0c-9a41-7f6d2b8e3c95';

/** The integer that digits spell. Other text stays as it is. */
export function wholeNumber(text: string): number | bigint | string {
  if (!/^-?\d+$/.test(text)) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

const isLarge = (text: string) => typeof wholeNumber(text) === 'bigint';

/** A number in the one form that its field has. Text can stand for an integer that is too large for a double. */
export function asNumberOf({ kind }: Shape, value: Value): Value {
  if (kind === 'double' && typeof value === 'bigint') return Number(value);
  return kind === 'integer' && typeof value === 'string' && isLarge(value) ? BigInt(value) : value;
}

function revive(_key: string, value: unknown): unknown {
  if (value === Infinity || value === -Infinity) throw new RangeError('a number is too large');
  return typeof value === 'object' && value !== null && DIGITS in value
    ? BigInt(value[DIGITS] as string)
    : value;
}

/** Values are walked by recursion, which Python allows the least of. */
const DEEPEST = 200;

export const nestsBeyond = (value: unknown, levels: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((item) => nestsBeyond(item, levels - 1)));

/** Gives nothing if the text is not JSON, or has more levels than that. */
export function parseJson(text: string, levels = DEEPEST): Value | undefined {
  try {
    const value = JSON.parse(text) as Value;
    if (text.length > levels && nestsBeyond(value, levels)) return undefined;
    if (!/\d{16}|\d[eE]\+?\d{3}/.test(text)) return value;
    const marked = text.replace(STRING_OR_NUMBER, (token) =>
      isLarge(token) ? `{"${DIGITS}":"${token}"}` : token,
    );
    return JSON.parse(marked, revive) as Value;
  } catch {
    return undefined;
  }
}

/** Writes a value compactly, with sorted keys. Unlike `JSON.stringify`, it takes a `bigint`. */
export function jsonText(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (Array.isArray(value)) return `[${value.map(jsonText).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const members = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${jsonText(item)}`).join(',')}}`;
}
