import { isObject, type Value } from '../../../core/index.js';
import type { Schema } from '../../../formats/schema.js';
import type { Descriptor } from '../descriptor.js';

const TYPE_TESTS: Record<string, (value: Value) => boolean> = {
  object: isObject,
  array: Array.isArray,
  string: (value) => typeof value === 'string',
  boolean: (value) => typeof value === 'boolean',
  integer: Number.isInteger,
  number: (value) => Number.isFinite(Number(value)),
};

export interface Misfit {
  path: string;
  kind: 'undeclared' | 'invalid';
  message: string;
}

/** Where a value departs from a schema of a Discovery document. */
export function misfits(
  document: Pick<Descriptor, 'schemas'>,
  declared: Schema,
  value: Value,
  path = '',
): Misfit[] {
  const schema = declared.$ref ? (document.schemas[declared.$ref] ?? {}) : declared;
  const invalid = (message: string): Misfit[] => [{ path, kind: 'invalid', message: `${path} ${message}` }];
  if (value === null) return [];
  if (TYPE_TESTS[schema.type ?? '']?.(value) === false)
    return invalid(`must be of type ${schema.type ?? ''}`);
  if (schema.enum && typeof value === 'string' && !schema.enum.includes(value))
    return invalid(`must be one of ${schema.enum.join(', ')}`);
  if (Array.isArray(value))
    return value.flatMap((item, index) => misfits(document, schema.items ?? {}, item, `${path}[${index}]`));
  if (!isObject(value) || schema.type !== 'object') return [];
  const { properties = {}, additionalProperties } = schema;
  return Object.entries(value).flatMap(([key, item]): Misfit[] => {
    const child = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    const place = path ? `${path}.${key}` : key;
    return child
      ? misfits(document, child, item, place)
      : [{ path: place, kind: 'undeclared', message: `${place} is not in the descriptor` }];
  });
}
