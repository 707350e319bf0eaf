import type { Schema } from '../../../formats/schema.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';

/** Protocol buffers need a zero value in each enum, which stands for leaving the field out. */
export const isPlaceholder = (value: string): boolean => /(^|_)UNSPECIFIED($|_)/i.test(value);

export const WIDE_ID = '^-?[0-9]+$';

const TEXT_FORMATS = new Map<string | undefined, FieldDefinition>([
  ['google-datetime', { type: 'Time' }],
  ['date-time', { type: 'Time' }],
  ['google-duration', { type: 'String', validation: { format: 'duration' } }],
  ['byte', { type: 'String', validation: { format: 'base64' } }],
  ['int64', { type: 'Integer', int64: true }],
  ['uint64', { type: 'Integer', int64: true }],
]);

const OTHER_TYPES = new Map<string | undefined, string>([
  ['boolean', 'Boolean'],
  ['integer', 'Integer'],
  ['number', 'Double'],
]);

/** The type of a schema that has no parts. `key` is the property that holds it. */
export function scalarShape(schema: Schema, key: string): FieldDefinition {
  if (schema.type !== 'string') return { type: OTHER_TYPES.get(schema.type) ?? 'Json' };
  const values = [...new Set(schema.enum)].filter((value) => !isPlaceholder(value));
  if (values.length > 0) return { type: 'Enum', enum_values: values };
  // A 64-bit id uses all its bits, and JavaScript would round it.
  const isWideId = schema.format?.endsWith('int64') && /(^id|Id)s?$/.test(key);
  if (isWideId) return { type: 'String', validation: { regex: WIDE_ID } };
  return structuredClone(TEXT_FORMATS.get(schema.format) ?? { type: 'String' });
}
