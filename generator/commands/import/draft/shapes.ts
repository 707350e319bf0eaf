import type { Schema } from '../../../formats/schema.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { compact } from '../../../compiler/model/walk.js';
import type { Value } from '../../../core/index.js';

/**
 * Protocol buffers need a zero value in each enum, which stands for leaving the field out, as empty text does.
 * In an OpenAPI document, only capitals show that a value is one.
 */
export const isPlaceholder = (value: string, { facts }: Schema): boolean =>
  /^$|(^|_)UNSPECIFIED($|_)/.test(facts ? value : value.toUpperCase());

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

/** Whether a document's default or example is a value of its scalar schema. Many are not. */
export function fits(value: Value | undefined, schema: Schema): boolean {
  const { type, format, enum: values, facts = {} } = schema;
  const { minimum = -Infinity, maximum = Infinity, minLength = 0, maxLength = Infinity } = facts;
  if (typeof value === 'number')
    return (
      (type === 'number' || (type === 'integer' && Number.isSafeInteger(value))) &&
      value >= minimum &&
      value <= maximum
    );
  if (typeof value !== 'string') return typeof value === 'boolean' && type === 'boolean';
  if (type !== 'string' || TEXT_FORMATS.has(format)) return false;
  return values
    ? values.includes(value) && !isPlaceholder(value, schema)
    : value.length >= minLength && value.length <= maxLength;
}

function boundsOf({ type, facts = {} }: Schema): Pick<FieldDefinition, 'validation'> {
  const isNumber = type === 'integer' || type === 'number';
  const [least, most] = isNumber ? [facts.minimum, facts.maximum] : [facts.minLength, facts.maxLength];
  const areLengths = type === 'string' && [least, most].every((one = 0) => Number.isInteger(one) && one >= 0);
  if (!(isNumber || areLengths) || (least ?? -Infinity) > (most ?? Infinity)) return {};
  const validation = compact(
    isNumber ? { min: least, max: most } : { min_length: least || undefined, max_length: most || undefined },
  );
  return Object.keys(validation).length > 0 ? { validation } : {};
}

/** The type of a schema that has no parts. `key` is the property that holds it. */
export function scalarShape(schema: Schema, key: string): FieldDefinition {
  const bounds = boundsOf(schema);
  if (schema.type !== 'string') return { type: OTHER_TYPES.get(schema.type) ?? 'Json', ...bounds };
  const values = [...new Set(schema.enum)].filter((value) => !isPlaceholder(value, schema));
  if (values.length > 0) return { type: 'Enum', enum_values: values };
  // A 64-bit id uses all its bits, and JavaScript would round it.
  const isWideId = schema.format?.endsWith('int64') && /(^id|Id)s?$/.test(key);
  if (isWideId) return { type: 'String', validation: { regex: WIDE_ID } };
  return structuredClone(TEXT_FORMATS.get(schema.format) ?? { type: 'String', ...bounds });
}
