// The parser cannot be stopped part of the way, and takes gigabytes for a file that is all values.
import { LIMITS } from './limits.js';

/** What a value follows: a dash, a key's colon, or a comma or bracket that no key follows. */
const VALUE_SIGN = /[-:?]\s|["']:|[,[{](?![ \w"']{1,40}:)|^\.\.\./gm;

/** Where a text passes the limit on values, going by its punctuation alone. */
export function offsetOfExcess(text: string): number | undefined {
  if (text.length < LIMITS.yamlValues * 2) return undefined;
  const signs = new RegExp(VALUE_SIGN);
  for (let count = 0; signs.test(text); count++) {
    if (count === LIMITS.yamlValues) return signs.lastIndex - 1;
  }
  return undefined;
}
