// The fields that can be probed, and their places in a configuration.
import { sampleValue } from '../../compiler/model/sample.js';
import type { Field, Resource } from '../../compiler/model/types.js';
import { asList, asObject, checkRules, entry, isConverted, isInBody, validate } from '../../core/index.js';
import type { Maybe, Path, ResourceSpec, Values } from '../../core/index.js';

export interface Place {
  field: Field;
  /** It passes through the first item of a list. */
  path: Path;
  /** The fields on the way, from the top, and the field itself. */
  trail: Field[];
}

/** A field that code or an expression converts has been thought about, and a stamp is others' to write. */
export const isPlain = (field: Field): boolean =>
  isInBody(field) &&
  !isConverted(field) &&
  !(field.expandHook ?? field.flattenHook) &&
  !field.hidden &&
  field.whenOmitted !== 'ignore';

export const valueIn = (root: Maybe, path: Path): Maybe =>
  path.reduce((value, step) => (typeof step === 'number' ? asList(value)[step] : entry(value, step)), root);

function within(fields: Field[], values: Maybe, above: Omit<Place, 'field'>): Place[] {
  return fields.filter(isPlain).flatMap((field) => {
    const place = { field, path: [...above.path, field.name], trail: [...above.trail, field] };
    const value = entry(values, field.name);
    const [first] = asList(value);
    if (field.item?.fields && first)
      return within(field.item.fields, first, { ...place, path: [...place.path, 0] });
    return field.fields?.length ? within(field.fields, value, place) : [place];
  });
}

export function placesIn({ fields, identity }: Resource, values: Values): Place[] {
  const others = fields.filter(({ name }) => !identity.includes(name));
  return within(others, values, { path: [], trail: [] });
}

/** A copy with the value, or without one. An object that is missing on the way gets what it requires. */
export function withValue(values: Values, { path, trail }: Place, value: Maybe): Values {
  const copy = structuredClone(values);
  const fields = [...trail];
  let owner: object = copy;
  for (const step of path.slice(0, -1)) {
    const field = typeof step === 'string' ? fields.shift() : undefined;
    if (field && !Reflect.has(owner, step)) {
      if (value === undefined) return copy;
      Reflect.set(owner, step, asObject(sampleValue(field, field.name)));
    }
    owner = Reflect.get(owner, step) as object;
  }
  if (value === undefined) Reflect.deleteProperty(owner, path.at(-1) ?? '');
  else Reflect.set(owner, path.at(-1) ?? '', value);
  return copy;
}

/** Whether the packages would send it at all. */
export const isAllowed = (spec: ResourceSpec, values: Values): boolean =>
  validate(spec, values).every(({ warning }) => warning) &&
  checkRules(spec, values).every(({ warning }) => warning);
