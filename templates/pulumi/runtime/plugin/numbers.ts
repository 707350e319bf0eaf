// The protocol has only doubles, which cannot hold every 64-bit integer.
import { isObject, mapValues, type Path, type Value, type Values } from '../../../../generator/core/index.js';
import type { Context } from '../lifecycle/handler.js';
import { formatPropertyPath } from './paths.js';
import { isSecret, reveal, textsIn } from './secrets.js';

function mapLarge(value: Value, convert: (large: bigint, path?: Path) => Value, path?: Path): Value {
  if (typeof value === 'bigint') return convert(value, path);
  // What is inside a secret has no path, so that no message can show it.
  const inside = (step: string | number) => (path && !isSecret(value) ? [...path, step] : undefined);
  if (Array.isArray(value)) return value.map((item, index) => mapLarge(item, convert, inside(index)));
  return isObject(value) ? mapValues(value, (item, key) => mapLarge(item, convert, inside(key))) : value;
}

/** A program writes such an integer as text. */
export const asDigits = (inputs: Values): Values => mapLarge(inputs, String) as Values;

/** An integer that the inputs hold as text stays text. Any other must be a number, as every language's SDK declares. */
export async function asOutputs(outputs: Values, inputs: Values, context: Context): Promise<Values> {
  const written = new Set(textsIn(reveal(inputs)));
  const rounded: string[] = [];
  const convert = (large: bigint, path?: Path) => {
    if (written.has(String(large))) return String(large);
    rounded.push(path ? `${formatPropertyPath(path)} is ${large}` : 'a secret');
    return Number(large);
  };
  const result = mapLarge(outputs, convert, []) as Values;
  if (rounded.length > 0)
    await context.log(
      'warning',
      `These outputs are too large for a number, and were rounded: ${rounded.join(', ')}.`,
    );
  return result;
}
