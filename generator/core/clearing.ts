// A server that merges keeps what an update omits, so a removed field needs a value that clears it.
import { isConverted } from './computed.js';
import { apiPathOf, expandValue, isInBody, isVariant, readPathOf } from './convert.js';
import { isServerEntry } from './ownership.js';
import type { FieldSpec, Shape, Value, Values } from './spec.js';
import {
  asObject,
  deepEqual,
  entry,
  getPath,
  isObject,
  isZero,
  itemOf,
  put,
  setPath,
  zeroOf,
  type Maybe,
} from './values.js';

const ANY_JSON: Shape = { kind: 'json' };

/** Empty text is no enum value, time or JSON. */
const hasZero = (field: FieldSpec): boolean =>
  !(field.kind === 'json' || field.enumValues || field.validations?.some(({ format }) => format));

/** Gives nothing where no value can say "choose again". `isPatch` means a JSON merge patch. */
function clearingValue(field: FieldSpec, held: Maybe, isPatch: boolean): Maybe {
  if (isPatch) return null;
  if (field.serverDefault !== undefined && !field.expand) return expandValue(field, field.serverDefault, {});
  if (field.whenOmitted === 'keep' && !field.nullable) return undefined;
  if (field.nullable || field.whenEmpty === 'keep' || isConverted(field) || !hasZero(field)) return null;
  if (field.kind !== 'object') return expandValue(field, zeroOf(field), {});
  const parts = withClears(field.fields ?? [], {}, held, isPatch);
  return isZero(parts) ? null : parts;
}

/** Only a merge patch merges maps, so only there is a removed key named. */
function clearWithin(shape: Shape, sent: Value, held: Maybe, isPatch: boolean): Value {
  if (!isObject(sent)) return sent;
  if (shape.kind === 'object') return withClears(shape.fields ?? [], sent, held, isPatch);
  if (!isPatch) return sent;
  const item = shape.kind === 'map' && !itemOf(shape).toApi ? itemOf(shape) : ANY_JSON;
  const patch = { ...sent };
  for (const [key, was] of Object.entries(asObject(held))) {
    const own = entry(sent, key);
    if (own !== undefined) put(patch, key, clearWithin(item, own, was, isPatch));
    else if (was !== null && !isServerEntry(shape, key, was)) put(patch, key, null);
  }
  return patch;
}

/** `areChanged` says that each of the fields differs, which a reply may not show. */
export function withClears(
  fields: FieldSpec[],
  sent: Values,
  held: Maybe,
  isPatch: boolean,
  areChanged = false,
): Values {
  const body = { ...sent };
  for (const field of fields.filter(isInBody)) {
    const [own, was] = [getPath(sent, apiPathOf(field)), getPath(held, readPathOf(field))];
    if (!isVariant(field, own ?? was)) continue;
    if (own !== undefined) {
      const isOpaque = field.expand ?? field.toApi ?? !isVariant(field, was);
      setPath(body, apiPathOf(field), clearWithin(isOpaque ? ANY_JSON : field, own, was, isPatch));
    } else if (areChanged || (was !== undefined && field.whenOmitted !== 'ignore')) {
      const value = clearingValue(field, was, isPatch);
      if (value !== undefined && (areChanged || !deepEqual(value, was)))
        setPath(body, apiPathOf(field), value);
    }
  }
  return body;
}
