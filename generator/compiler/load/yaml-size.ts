// The parser cannot be stopped part of the way, and takes gigabytes for a file that is all values or all lines.
import { LIMITS } from './limits.js';

/** What a value follows: a dash, a key's colon, or a comma or bracket that no key follows. */
const VALUE_SIGN = /[-:?]\s|["']:|[,[{](?![ \w"']{1,40}:)|^\.\.\./gm;

function offsetBeyond(text: string, sign: RegExp, limit: number): number | undefined {
  const signs = new RegExp(sign);
  for (let count = 0; signs.test(text); count++) {
    if (count === limit) return signs.lastIndex - 1;
  }
  return undefined;
}

/** Where a text passes the limit on values, going by its punctuation alone. */
export const offsetOfExcess = (text: string): number | undefined =>
  text.length < LIMITS.yamlValues * 2 ? undefined : offsetBeyond(text, VALUE_SIGN, LIMITS.yamlValues);

export const hasTooManyLines = (text: string): boolean =>
  text.length > LIMITS.yamlLines && offsetBeyond(text, /\r\n?|\n/g, LIMITS.yamlLines) !== undefined;
