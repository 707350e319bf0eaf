// The named ways in which one value is written in two shapes.
import {
  asList,
  deepEqual,
  durationSeconds,
  lastSegment,
  parseJson,
  textOf,
  type Maybe,
  type Value,
} from '../../core/index.js';
import { isTooDeep } from './paths.js';
import type { ConversionName, Rule } from './schema.js';

/** A value that its rule cannot convert. */
export class MappingError extends Error {}

/** Short names that stand for long ones, by short name. */
export type Aliases = Map<string, string>;

interface Conversion {
  expected: string;
  /** Gives undefined for a value that does not have the expected form. */
  forward(text: string, aliases: Aliases): Maybe;
  backward(value: Value, aliases: Aliases): Maybe;
}

const whole = (text: string) => (/^-?\d+$/.test(text.trim()) ? Number(text) : undefined);
const duration = (text: string, unit: number) =>
  whole(text) === undefined ? undefined : `${Number(text) * unit}s`;
const secondsIn = (value: Value) => durationSeconds(textOf(value)) ?? 0;

function shallowJson(text: string): Maybe {
  const value = parseJson(text);
  return isTooDeep(value) ? undefined : value;
}

function aliasFor(value: Value, aliases: Aliases): string {
  const name = textOf(value);
  if (!name.includes('/')) return name;
  let alias = `${lastSegment(name)}-alias`;
  while ((aliases.get(alias) ?? name) !== name) alias += '-x';
  aliases.set(alias, name);
  return alias;
}

const CONVERSIONS: Record<ConversionName, Conversion> = {
  alias: { expected: 'a name', forward: (text, aliases) => aliases.get(text) ?? text, backward: aliasFor },
  boolean: {
    expected: 'true or false',
    forward: (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined),
    backward: textOf,
  },
  comma_list: {
    expected: 'a list with commas',
    forward: (text) =>
      text
        .split(',')
        .map((item) => item.trim())
        .filter(Boolean),
    backward: (value) => asList(value).map(textOf).join(','),
  },
  double: {
    expected: 'a number',
    forward: (text) => (/^-?(\d*\.)?\d+$/.test(text) ? Number(text) : undefined),
    backward: textOf,
  },
  hours: {
    expected: 'a whole number of hours',
    forward: (text) => duration(text, 3600),
    backward: (value) => String(secondsIn(value) / 3600),
  },
  int64: { expected: 'a whole number', forward: (text) => whole(text)?.toString(), backward: Number },
  integer: { expected: 'a whole number', forward: whole, backward: textOf },
  json: { expected: 'JSON', forward: shallowJson, backward: (value) => JSON.stringify(value) },
  last_segment: {
    expected: 'a name',
    forward: (text) => text,
    backward: (value) => lastSegment(textOf(value)),
  },
  quoted: {
    expected: 'text',
    forward: (text) => `"${text}"`,
    backward: (value) => textOf(value).replaceAll('"', ''),
  },
  seconds: {
    expected: 'a whole number of seconds',
    forward: (text) => duration(text, 1),
    backward: (value) => Math.ceil(secondsIn(value)),
  },
};

/** Converts a value at `from` to the one at `to`. Throws `MappingError` if it has the wrong form. */
export function convertForward(rule: Rule, value: Value, aliases: Aliases = new Map()): Value {
  const { values, convert } = rule;
  if (!values && !convert) return value;
  const text = textOf(value);
  const converted = convert
    ? CONVERSIONS[convert].forward(text, aliases)
    : (Object.entries(values ?? {}).find(([key]) => key.toLowerCase() === text.toLowerCase())?.[1] as Maybe);
  if (converted !== undefined) return converted;
  const expected = convert ? CONVERSIONS[convert].expected : `one of ${Object.keys(values ?? {}).join(', ')}`;
  throw new MappingError(`${rule.key ?? rule.from} must be ${expected}, not "${text}"`);
}

export function convertBackward(rule: Rule, value: Value, aliases: Aliases): Maybe {
  if (rule.convert) return CONVERSIONS[rule.convert].backward(value, aliases);
  if (!rule.values) return value;
  const key = Object.entries(rule.values).find(([, other]) => deepEqual(other as Value, value))?.[0];
  // A table's keys are text, but only a map's entries have to be.
  return rule.key === undefined && (key === 'true' || key === 'false') ? key === 'true' : key;
}
