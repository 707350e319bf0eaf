// Holds a JSON body to a Discovery schema, as Google's front end does.
import type { DiscoveryDocument } from '../../formats/discovery/index.js';
import { resolveSchema, type Schema } from '../../formats/schema.js';
import { durationSeconds, isObject, mapValues, timeMilliseconds, type Value } from '../../core/index.js';
import { camelCase } from '../../compiler/model/names.js';
import { below, invalid, unknownName, wrongType } from '../api/errors.js';

export interface BodyRules {
  document: DiscoveryDocument;
  /** Paths without list indexes, and `path=VALUE` for enums, that pass although the document lacks them. */
  undocumented: Set<string>;
}

const isWhole = (value: Value) => /^-?\d+$/.test(typeof value === 'object' ? '' : String(value));

const TEXT_FORMATS: Record<string, (text: string) => boolean> = {
  'google-duration': (text) => durationSeconds(text) !== undefined,
  'google-datetime': (text) => timeMilliseconds(text) !== undefined,
  byte: (text) => /^[\w+/-]*={0,2}$/.test(text),
};

export function fitsScalar({ type, format = '' }: Schema, value: Value): boolean {
  if (type === 'integer' || format.endsWith('int64')) {
    return isWhole(value) && (format !== 'int32' || Math.abs(Number(value)) < 2 ** 31);
  }
  if (type === 'number')
    return typeof value === 'number' || (typeof value === 'string' && Number.isFinite(Number(value)));
  if (type !== 'string') return typeof value === type;
  return (
    typeof value === 'string' &&
    (!Object.hasOwn(TEXT_FORMATS, format) || TEXT_FORMATS[format]?.(value) === true)
  );
}

const propertyOf = ({ properties = {} }: Schema, name: string) =>
  Object.hasOwn(properties, name) ? properties[name] : undefined;

/** `at` is the place for messages, and `path` the same without indexes. Throws `ApiError`. */
export function checkValue(rules: BodyRules, written: Schema, value: Value, at = '', path = ''): void {
  const schema = resolveSchema(rules.document, written);
  const { type, items, additionalProperties } = schema;
  if (value === null || type === undefined || type === 'any') return;
  if (type === 'array' && Array.isArray(value)) {
    value.forEach((item, index) => checkValue(rules, items ?? {}, item, `${at}[${index}]`, path));
  } else if (type === 'object' && isObject(value)) {
    mapValues(value, (child, name) => {
      const property = propertyOf(schema, name);
      if (property) checkValue(rules, property, child, below(at, name), below(path, name));
      else if (additionalProperties) checkValue(rules, additionalProperties, child, `${at}[${name}]`, path);
      else if (!rules.undocumented.has(below(path, name))) throw unknownName(name, at);
      return undefined;
    });
  } else if (schema.enum) {
    const isKnown =
      typeof value === 'string' &&
      (schema.enum.includes(value) || rules.undocumented.has(`${path}=${value}`));
    if (!isKnown) throw wrongType(at, `one of ${schema.enum.join(', ')}`, value);
  } else if (type === 'object' || !fitsScalar(schema, value)) {
    throw wrongType(at, schema.format ?? type, value);
  }
}

/** `prefix` is where the resource lies in the request's body. */
export function checkMask(rules: BodyRules, resource: Schema, mask: string, prefix: string): void {
  for (const path of mask
    .split(',')
    .map((text) => text.trim())
    .filter((text) => text !== '' && text !== '*')) {
    let [schema, walked] = [resolveSchema(rules.document, resource), prefix];
    for (const step of path.split('.')) {
      const name = step.includes('_') ? camelCase(step) : step;
      walked = below(walked, name);
      if (schema.additionalProperties || rules.undocumented.has(walked)) break;
      const property = propertyOf(schema, name);
      if (!property) throw invalid(`Invalid update mask: the resource has no field '${path}'.`);
      schema = resolveSchema(rules.document, property);
    }
  }
}
