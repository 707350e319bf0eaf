// `omit_zeros`: Magic Modules sends false and 0 only for the fields that say so, and its definitions rely on that.
import { isConverted } from './computed.js';
import { decode } from './convert.js';
import type { FieldSpec, Identity, Method, ResourceSpec, Shape, Value, Values } from './spec.js';
import { asList, asObject, entry, isZero, itemOf, mapValues, put, zeroOf, type Maybe } from './values.js';

const isScalar = ({ kind }: Shape) => kind === 'boolean' || kind === 'integer' || kind === 'double';

function inValue(shape: Shape, value: Value, held: Maybe): Value {
  if (shape.kind === 'list') return asList(value).map((item) => inValue(itemOf(shape), item, undefined));
  if (shape.kind === 'map')
    return mapValues(value, (item, key) => inValue(itemOf(shape), item, entry(held, key)));
  if (shape.kind !== 'object') return value;
  const values = inFields(shape.fields ?? [], asObject(value), held);
  // Inside an object, such a field is sent even if the server could choose.
  for (const field of shape.fields ?? [])
    if (field.whenEmpty === 'send' && isScalar(field))
      put(values, field.name, entry(values, field.name) ?? zeroOf(field));
  return values;
}

function inFields(fields: FieldSpec[], values: Values, held: Maybe): Values {
  return mapValues(values, (value, name) => {
    const field = fields.find((one) => one.name === name);
    if (!field || isConverted(field)) return value;
    const isNeedless = isScalar(field) && isZero(value) && !field.whenEmpty && isZero(entry(held, name));
    return isNeedless ? undefined : inValue(field, value, entry(held, name));
  });
}

/** The values to send. A PATCH without a mask keeps what it omits, so there a zero may have to replace a live value. */
export function withoutZeros(
  resource: ResourceSpec,
  method: Method,
  desired: Values,
  live: Values,
  identity: Identity,
): Values {
  if (!resource.omitZeros) return desired;
  const merges = !isZero(live) && method.verb === 'PATCH' && !method.mask;
  return inFields(resource.fields, desired, merges ? decode(resource, live, identity) : undefined);
}
