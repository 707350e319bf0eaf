// What a definition's expressions make of a secret is secret too. An expression that is given unknown values in place
// of the secrets tells exactly whether its result depends on one.
import { asObject, containsUnknown, tryComputing, entry, UNKNOWN } from '../../../../generator/core/index.js';
import {
  isObject,
  mapValues,
  type Maybe,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import type { FieldTable, ShapeTable } from '../tables.js';
import { currentValues } from './former.js';
import { holdsSecret, isSecret, reveal } from './secrets.js';

function masked(value: Value): Value {
  if (isSecret(value)) return UNKNOWN;
  if (Array.isArray(value)) return value.map(masked);
  return isObject(value) ? mapValues(value, masked) : value;
}

const fieldsBelow = ({ item, fields = [] }: Pick<ShapeTable, 'fields' | 'item'>): FieldTable[] =>
  item ? fieldsBelow(item) : fields.flatMap((field) => [field, ...fieldsBelow(field)]);

/** The fields whose computed default reads a secret of `properties`. */
export function withSecretDefault(fields: FieldTable[], properties: Values): FieldTable[] {
  const computed = holdsSecret(properties) ? fieldsBelow({ fields }) : [];
  const source = (field: FieldTable) => field.defaultFrom ?? field.serverDefaultFrom;
  if (!computed.some(source)) return [];
  const values = currentValues(fields, asObject(masked(properties)));
  return computed.filter((field) => {
    const expression = source(field);
    return expression && containsUnknown(tryComputing(expression, values));
  });
}

function expandedSecrets(shape: ShapeTable, plain: Maybe, hidden: Maybe): Maybe[] {
  if (plain === undefined || plain === null || !containsUnknown(hidden)) return [];
  if (shape.toApi) return [tryComputing(shape.toApi, plain)];
  if (typeof plain !== 'object') return [];
  return Object.entries(plain).flatMap(([key, value]) => {
    const inner = shape.item ?? shape.fields?.find(({ name }) => name === key);
    const mask = Array.isArray(hidden) ? hidden[Number(key)] : entry(hidden, key);
    return inner ? expandedSecrets(inner, value, hidden === UNKNOWN ? hidden : mask) : [];
  });
}

/** The values that requests hold in place of the secrets of `properties`, which a server may quote. */
export function derivedSecrets(fields: FieldTable[], properties: Values): Value[] {
  if (!holdsSecret(properties)) return [];
  const plain = currentValues(fields, reveal(properties));
  const hidden = currentValues(fields, asObject(masked(properties)));
  const defaults = withSecretDefault(fields, properties).flatMap(({ defaultFrom, toApi }) => {
    const value = defaultFrom && tryComputing(defaultFrom, plain);
    return [value, toApi && value !== undefined ? tryComputing(toApi, value) : undefined];
  });
  return [...expandedSecrets({ kind: 'object', fields }, plain, hidden), ...defaults].filter(
    (value) => value !== undefined,
  );
}
