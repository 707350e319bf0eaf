// Chooses the outside change that a target must repair.
import { pathsRead } from '../../compiler/expressions/index.js';
import { apiPathOf, asObject, deepEqual, entry, expandFields, getPath, isInBody } from '../../core/index.js';
import {
  isConverted,
  isObject,
  isZero,
  put,
  type Identity,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import { toFieldSpec } from '../../compiler/model/spec.js';
import type { Field, Resource } from '../../compiler/model/types.js';

/** A value to write into the API object. Without one, what is there is removed. */
export interface Tampering {
  path: string[];
  value?: Value;
}

const OUTSIDE_TEXT = 'changed-outside';

const isFreeText = (field: Field) => field.type === 'String' && !field.compare && !field.validations;

const isChangeable = (field: Field) =>
  isInBody(field) &&
  !(
    field.immutable ||
    field.returned ||
    field.whenOmitted === 'ignore' ||
    field.sameWhen ||
    field.replaceWhen
  ) &&
  !(field.expandHook ?? field.flattenHook);

function candidates(fields: Field[], wanted: Maybe, earlier: Maybe, identity: Identity): Tampering[] {
  return fields.filter(isChangeable).flatMap((field): Tampering[] => {
    const [value, old] = [entry(wanted, field.name), entry(earlier, field.name)];
    const path = (field.readPath ?? apiPathOf(field)).split('.');
    if (value === undefined) return [];
    if (field.fields && !isConverted(field)) {
      const inner = candidates(field.fields, value, old, identity);
      return inner.map((change) => ({ ...change, path: [...path, ...change.path] }));
    }
    // The value from before the update is one that the API is known to take.
    if ((field.kind !== 'map' || isConverted(field)) && !isZero(old) && !deepEqual(old, value)) {
      const body = expandFields([toFieldSpec(field)], { [field.name]: old ?? null }, identity);
      return [{ path, value: getPath(body, apiPathOf(field)) }];
    }
    if (isConverted(field)) return field.required || isZero(value) ? [] : [{ path }];
    if (field.kind === 'map')
      return Object.keys(asObject(value))
        .slice(0, 1)
        .map((key) => ({ path: [...path, key] }));
    if (isZero(value)) return [];
    return isFreeText(field) ? [{ path, value: OUTSIDE_TEXT }] : field.required ? [] : [{ path }];
  });
}

/** Changes to configured fields that an update can undo, the shallowest first. */
export function tamperings(
  resource: Resource,
  values: Values,
  earlier: Maybe,
  identity: Identity,
): Tampering[] {
  if (resource.encoderHook ?? resource.decoderHook) return [];
  const { identity: variables, findBy = [], rules = [] } = resource;
  // A rule about changes may rightly refuse the repair.
  const guarded = rules.flatMap(({ needs, assert }) =>
    needs ? pathsRead(assert).flatMap((path) => path.split('.', 1)) : [],
  );
  const fields = resource.fields.filter(
    (field) =>
      (resource.update ?? field.updateCall) && ![...variables, ...findBy, ...guarded].includes(field.name),
  );
  return candidates(fields, values, earlier, identity).sort((a, b) => a.path.length - b.path.length);
}

export function tamperWith(object: Values, { path, value }: Tampering): void {
  let owner = object;
  for (const key of path.slice(0, -1)) {
    if (!isObject(entry(owner, key))) put(owner, key, {});
    owner = asObject(entry(owner, key));
  }
  const last = path.at(-1) ?? '';
  if (value === undefined) Reflect.deleteProperty(owner, last);
  else put(owner, last, value);
}
