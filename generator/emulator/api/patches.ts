// Writes to APIs that merge an update into the resource, or that refuse fields at the wrong step.
import {
  apiPathOf,
  asObject,
  entry,
  getPath,
  isObject,
  put,
  type Maybe,
  type Values,
} from '../../core/index.js';
import { ApiError } from './errors.js';
import type { Served } from './types.js';

export function refuseMisplaced({ whole }: Served, body: Values, step: 'create' | 'update'): void {
  for (const field of whole.fields) {
    const isMisplaced = step === 'create' ? field.updateOnly : field.createOnly;
    if (isMisplaced && getPath(body, apiPathOf(field)) !== undefined)
      throw new ApiError(422, `The field '${apiPathOf(field)}' is not allowed in this ${step}.`);
  }
}

/** Null removes a key. A merge patch goes on into objects, as RFC 7396 says, and other styles replace them. */
function merged(held: Maybe, patch: Values, isDeep: boolean): Values {
  const result = { ...asObject(held) };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(result, key);
    else put(result, key, isDeep && isObject(value) ? merged(entry(held, key), value, true) : value);
  }
  return result;
}

/** The whole resource that an update asks for. */
export function patched({ resource }: Served, held: Values, body: Values): Values {
  return merged(held, body, resource.update?.updateStyle === 'merge_patch');
}
