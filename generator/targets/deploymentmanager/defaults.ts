import { followPath, type Holder } from '../../compiler/model/walk.js';
import { isZero, parseJson, sendsEmpty, sendsZero, zeroOf, type Value } from '../../core/index.js';
import type { Field, ModelShape } from '../../compiler/model/types.js';
import { isOffered, propertyName } from './names.js';

/** A value from a definition as users of this target write it: under their names, and with JSON as YAML. */
function toProperty(shape: ModelShape, value: Value): Value {
  if (shape.kind === 'json' && typeof value === 'string') return parseJson(value) ?? value;
  if (typeof value !== 'object' || value === null) return value;
  const { item } = shape;
  if (Array.isArray(value)) return item ? value.map((element) => toProperty(item, element)) : value;
  if (!item) return shape.fields ? toProperties(shape, value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, element]) => [key, toProperty(item, element)]));
}

export function toProperties(owner: Holder, values: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => {
      const field = owner.fields?.find((candidate) => candidate.name === name);
      return field && isOffered(field) && value !== null
        ? [[propertyName(field), toProperty(field, value)]]
        : [];
    }),
  );
}

/** What the body holds when the field is omitted. As in the runtimes, a zero is sent only on request. */
export function sentDefault(field: Field): Value | undefined {
  const { defaultValue } = field;
  if (defaultValue !== undefined && (sendsEmpty(field) || !isZero(defaultValue)))
    return toProperty(field, defaultValue);
  return sendsZero(field) && field.kind !== 'json' ? zeroOf(field) : undefined;
}

/** The fields along a dotted path, or undefined if users cannot set one of them. */
export function offeredTrail(owner: Holder, path: string): Field[] | undefined {
  const { trail, missing } = followPath(owner, path);
  return missing === undefined && trail.every(isOffered) ? trail : undefined;
}

/** The fields whose presence rules out this one, and with it its default. */
export function rivalsOf(owner: Holder, field: Field): Field[][] {
  return (owner.constraints ?? [])
    .filter(
      ({ kind, fields }) =>
        (kind === 'exactly_one_of' || kind === 'conflicts') && fields.includes(field.name),
    )
    .flatMap(({ fields }) => fields.filter((path) => path !== field.name))
    .map((path) => offeredTrail(owner, path))
    .filter((trail) => trail !== undefined);
}

/** A computed default as a URL template, if it does no more than copy a top-level field. */
export function defaultTemplate({ defaultFrom }: Field): string | undefined {
  const [, name] = /^(?:(?:string|int)\()?self\.(\w+)\)?$/.exec(defaultFrom?.source ?? '') ?? [];
  return name && `{{${name}}}`;
}
