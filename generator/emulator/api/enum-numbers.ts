// Google's generated clients write enums as numbers, and ask for the same in replies.
import { isObject, mapValues, type Value } from '../../core/index.js';
import type { EnumNumbers } from '../quirks/schema.js';

type Convert = (table: Record<string, number>, value: Value) => Value | undefined;

function convertEnums(tables: EnumNumbers, value: Value, convert: Convert, parent = ''): Value {
  if (Array.isArray(value)) return value.map((item) => convertEnums(tables, item, convert, parent));
  if (!isObject(value)) return value;
  return mapValues(value, (child, name) => {
    const key = [`${parent}.${name}`, name].find((candidate) => Object.hasOwn(tables, candidate));
    return (key && convert(tables[key] ?? {}, child)) ?? convertEnums(tables, child, convert, name);
  });
}

export const withEnumNames = (tables: EnumNumbers, body: Value): Value =>
  convertEnums(tables, body, (table, value) => Object.keys(table).find((name) => table[name] === value));

export const withEnumNumbers = (tables: EnumNumbers, body: Value): Value =>
  convertEnums(tables, body, (table, value) => Object.entries(table).find(([name]) => name === value)?.[1]);
