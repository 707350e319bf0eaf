// References in the texts of an example that uses other resources.
import { isObject, mapValues, type Value, type Values } from '../../core/index.js';
import type { Companion, Field, ModelShape, Resource } from './types.js';
import { followPath, type Holder } from './walk.js';

export interface Reference {
  /** As it is written, with its braces. */
  source: string;
  name: string;
  path: string;
}

/** What a reference stands for. Without fields, it is the resource's id. */
export interface Referent {
  companion: Companion;
  trail: Field[];
}

const REFERENCE = /(\{\{\s*[A-Za-z_]\w*(?:\.\w+)+\s*\}\})/;

/** A text, cut at its references. With spaces inside its braces, one that names no companion is text. */
export function piecesOf(text: string, companions: { name: string }[]): (string | Reference)[] {
  const pieces = text.split(REFERENCE).map((source, index) => {
    if (index % 2 === 0) return source;
    const [name = '', ...steps] = source.slice(2, -2).trim().split('.');
    const isText = /\s/.test(source) && !companions.some((companion) => companion.name === name);
    return isText ? source : { source, name, path: steps.join('.') };
  });
  return pieces.filter((piece) => piece !== '');
}

const canRefer = ({ kind }: ModelShape) => kind === 'string' || kind === 'integer';

/** Every tool can reach a text or an integer through objects, and can tell an id. */
export function referentOf({ name, path }: Reference, companions: Companion[]): Referent | undefined {
  const companion = companions.find((candidate) => candidate.name === name);
  if (!companion) return undefined;
  const { trail, missing } = followPath(companion.resource, path);
  if (missing !== undefined) return path === 'id' ? { companion, trail: [] } : undefined;
  const isReachable = trail.every(
    (field, index) =>
      (index === trail.length - 1 ? canRefer(field) : field.kind === 'object') &&
      !field.hidden &&
      !field.sensitive &&
      field.returned !== 'never' &&
      !field.clientSide,
  );
  return isReachable ? { companion, trail } : undefined;
}

export const isInteger = (referent?: Referent): boolean => referent?.trail.at(-1)?.kind === 'integer';

type Change = (text: string, shape: ModelShape, path: (string | number)[]) => Value;

function mapped(shape: Holder | ModelShape, value: Value, change: Change, path: (string | number)[]): Value {
  const { item, fields } = shape;
  if (typeof value === 'string')
    return 'kind' in shape && (canRefer(shape) || shape.kind === 'json') ? change(value, shape, path) : value;
  if (item && Array.isArray(value)) return value.map((held, at) => mapped(item, held, change, [...path, at]));
  if (!isObject(value)) return value;
  return mapValues(value, (held, key) => {
    const inner = item ?? fields?.find((field) => field.name === key);
    return inner ? mapped(inner, held, change, [...path, key]) : held;
  });
}

/** A copy in which each text that could hold a reference went through `change`. */
export const mapTexts = (resource: Resource, values: Values, change: Change): Values =>
  mapped(resource, values, change, []) as Values;

export function referencesIn(
  resource: Resource,
  values: Values,
  companions: Companion[],
): (Reference & { place: (string | number)[] })[] {
  const found: ReturnType<typeof referencesIn> = [];
  mapTexts(resource, values, (text, _shape, place) => {
    for (const piece of piecesOf(text, companions))
      if (typeof piece !== 'string') found.push({ ...piece, place });
    return text;
  });
  return found;
}
