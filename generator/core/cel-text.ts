// The part of the expression library that works on text, and converts. A character is a code point.
import { isUtf8 } from 'node:buffer';
import {
  Fault,
  faultAmong,
  isInt,
  isText,
  misfit,
  OUT_OF_RANGE,
  OVERFLOW,
  WRONG_TYPE,
  type Cel,
} from './cel-values.js';
import { compareVersions, versionParts } from './equivalence.js';

const cannotConvert = (type: string) => new Fault(`the text cannot be converted to ${type}`);

export function toInt(value: Cel): Cel {
  if (typeof value === 'number') return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : OVERFLOW;
  if (!isText(value)) return isInt(value) ? value : misfit(value);
  return /^[+-]?\d+$/.test(value) && isInt(BigInt(value)) ? BigInt(value) : cannotConvert('int');
}

export function toDouble(value: Cel): Cel {
  if (typeof value === 'number' || typeof value === 'bigint') return Number(value);
  if (!isText(value)) return misfit(value);
  if (/^nan$/i.test(value)) return NaN;
  if (/^[+-]?inf(inity)?$/i.test(value)) return value.startsWith('-') ? -Infinity : Infinity;
  const isDecimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(value);
  return isDecimal && Number.isFinite(Number(value)) ? Number(value) : cannotConvert('double');
}

export function toBool(value: Cel): Cel {
  if (!isText(value)) return typeof value === 'boolean' ? value : misfit(value);
  if (['1', 't', 'T', 'true', 'True', 'TRUE'].includes(value)) return true;
  return ['0', 'f', 'F', 'false', 'False', 'FALSE'].includes(value) ? false : cannotConvert('bool');
}

/** As Go's %g writes it. */
function doubleText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : `${value > 0 ? '+' : '-'}Inf`;
  if (Object.is(value, -0)) return '-0';
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
}

export function toText(value: Cel): Cel {
  if (typeof value === 'number') return doubleText(value);
  return isText(value) || isInt(value) || typeof value === 'boolean' ? String(value) : misfit(value);
}

const ofText =
  (compute: (text: string) => Cel) =>
  (text: Cel): Cel =>
    isText(text) ? compute(text) : misfit(text);

const ofTexts =
  (compute: (text: string, other: string) => Cel) =>
  (text: Cel, other: Cel): Cel =>
    isText(text) && isText(other) ? compute(text, other) : misfit(text, other);

export const startsWith = ofTexts((text, start) => text.startsWith(start));
export const endsWith = ofTexts((text, end) => text.endsWith(end));
export const contains = ofTexts((text, part) => text.includes(part));
/** The generator has respelt the pattern, so that it means here what it means in RE2. */
export const matches = ofTexts((text, pattern) => new RegExp(`^[^]*?(?:${pattern})`, 'u').test(text));
export const lowerAscii = ofText((text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));
export const upperAscii = ofText((text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()));

export const trim = ofText((text) => {
  const characters = [...text];
  const isInk = (character: string) => /\P{White_Space}/u.test(character);
  return characters.slice(characters.findIndex(isInk), characters.findLastIndex(isInk) + 1).join('');
});

export const versionAtMost = ofTexts((text, limit) => {
  const version = versionParts(text);
  return version !== undefined && compareVersions(version, versionParts(limit) ?? []) <= 0;
});

/** Joins again all pieces beyond the first `most`. A negative `most` is no limit. */
function limited(pieces: string[], separator: string, most: bigint): string[] {
  if (most < 0 || most >= pieces.length) return pieces;
  const whole = Number(most) - 1;
  return most === 0n ? [] : [...pieces.slice(0, whole), pieces.slice(whole).join(separator)];
}

export function split(text: Cel, separator: Cel, most: Cel = -1n): Cel {
  if (!isText(text) || !isText(separator) || !isInt(most)) return misfit(text, separator, most);
  return limited(separator === '' ? [...text] : text.split(separator), separator, most);
}

export function replace(text: Cel, old: Cel, replacement: Cel, most: Cel = -1n): Cel {
  if (!isText(text) || !isText(old) || !isText(replacement) || !isInt(most))
    return misfit(text, old, replacement, most);
  const pieces = old === '' ? ['', ...text, ''] : text.split(old);
  return limited(pieces, old, most < 0 ? most : most + 1n).join(replacement);
}

export function join(items: Cel, separator: Cel = ''): Cel {
  if (!Array.isArray(items) || !isText(separator)) return misfit(items, separator);
  return items.every(isText) ? items.join(separator) : (faultAmong(items) ?? WRONG_TYPE);
}

export function substring(text: Cel, start: Cel, end?: Cel): Cel {
  const characters = isText(text) ? [...text] : [];
  const last = end === undefined ? BigInt(characters.length) : end;
  if (!isText(text) || !isInt(start) || !isInt(last)) return misfit(text, start, last);
  if (start < 0 || start > last || last > characters.length) return OUT_OF_RANGE;
  return characters.slice(Number(start), Number(last)).join('');
}

export const toBase64 = ofText((text) => Buffer.from(text).toString('base64'));

/** Either alphabet will do, with or without padding. The bytes must be UTF-8. */
export const fromBase64 = ofText((text) => {
  const digits = text.replace(/={1,2}$/, '');
  const bytes = Buffer.from(digits, 'base64');
  const isValid = /^[\w+/-]*$/.test(digits) && digits.length % 4 !== 1 && isUtf8(bytes);
  return isValid ? bytes.toString() : cannotConvert('string');
});
