// Between user values (keyed by field name) and API bodies.
import { compute, isConverted } from './computed.js';
import { messageOf } from './failures.js';
import { fillName, idNameOf, matchTemplate, namePath, variablesOf } from './identity.js';
import { asNumberOf, jsonText, parseJson, wholeNumber } from './json.js';
import { completeLink } from './links.js';
import type { FieldSpec, Hook, HookContext, Identity, ResourceSpec, Shape, Value, Values } from './spec.js';
import {
  asList,
  asObject,
  containsUnknown,
  entry,
  fieldAt,
  getPath,
  isObject,
  isZero,
  itemOf,
  lastSegment,
  mapValues,
  overlay,
  put,
  setPath,
  textOf,
  zeroOf,
  type Maybe,
} from './values.js';

export const apiPathOf = (field: FieldSpec): string => field.apiPath ?? field.name;
export const readPathOf = (field: FieldSpec): string => field.readPath ?? apiPathOf(field);

export function isInBody(field: FieldSpec): boolean {
  return !field.output && !field.urlOnly && !field.clientSide && !field.toggle;
}

/** Whether an API value is this field's alternative. A field that is none takes any value. */
export const isVariant = ({ variant = {} }: FieldSpec, value: Maybe): boolean =>
  Object.entries(variant).every(([key, text]) => textOf(entry(value, key)) === text);

/** A URL variable is text, whatever its field's type. */
export function variableValue(resource: ResourceSpec, name: string, text: string | undefined): Maybe {
  const isNumber = fieldAt(resource, name)?.kind === 'integer' && /^(0|-?[1-9]\d{0,14})$/.test(text ?? '');
  return isNumber ? Number(text) : text;
}

/** What every hook is told of where its resource is. */
export const placeOf = (identity: Identity): Omit<HookContext, 'siblings'> => ({
  project: identity.project ?? '',
  location: identity.location ?? identity.region ?? identity.zone ?? '',
  identity: { ...identity },
});

function runHook(hook: Hook, label: string, value: Value, identity: Identity, siblings: Values): Value {
  const context = { ...placeOf(identity), siblings: structuredClone(siblings) };
  try {
    return hook(structuredClone(value), context);
  } catch (cause) {
    throw new Error(`${label}: ${messageOf(cause)}`, { cause });
  }
}

function expandName(shape: Shape, name: string, identity: Identity): string {
  const isPath = name.includes('/') && !shape.allowSlashes;
  if (shape.nameFormat === 'short') return isPath ? lastSegment(name) : name;
  if (!shape.namePattern || name === '') return name;
  if (isPath) return shape.nameFormat === 'link' ? completeLink(shape.namePattern, name, identity) : name;
  return fillName(shape.namePattern, { ...identity, [variablesOf(shape.namePattern).at(-1) ?? '']: name });
}

export function expandValue(shape: Shape & { name?: string }, value: Value, identity: Identity): Value {
  if (shape.toApi) {
    const made = compute(`expanding ${shape.name ?? 'an item'}`, shape.toApi, value);
    return shape.int64 && made !== null ? textOf(made) : made;
  }
  switch (shape.kind) {
    case 'object':
      return expandFields(shape.fields ?? [], asObject(value), identity);
    case 'list':
      return asList(value).map((item) => expandValue(itemOf(shape), item ?? zeroOf(itemOf(shape)), identity));
    case 'map':
      return mapValues(value, (item) => expandValue(itemOf(shape), item, identity));
    case 'json':
      return typeof value === 'string' ? (parseJson(value) ?? null) : value;
    default:
      if (shape.int64) return textOf(value);
      return shape.nameFormat && typeof value === 'string'
        ? expandName(shape, value, identity)
        : asNumberOf(shape, value);
  }
}

function expandField(field: FieldSpec, value: Value, identity: Identity, siblings: Values): Value {
  if (field.expand) return runHook(field.expand, `expanding ${field.name}`, value, identity, siblings);
  const expanded = expandValue(field, value, identity);
  return field.variant ? { ...asObject(expanded), ...field.variant } : expanded;
}

export const sendsEmpty = ({ whenEmpty }: Shape): boolean => whenEmpty !== undefined && whenEmpty !== 'unset';

/** Whether a request holds the zero of a field that is omitted. */
export const sendsZero = (field: FieldSpec): boolean =>
  field.whenEmpty === 'send' && field.kind !== 'object' && field.whenOmitted !== 'keep' && !field.enumValues;

/** An explicit false or 0 is sent. Empty text, lists and objects are not, unless the field says so. */
export function expandFields(fields: FieldSpec[], values: Values, identity: Identity): Values {
  const body: Values = {};
  for (const field of fields.filter(isInBody)) {
    const value = entry(values, field.name) ?? (sendsZero(field) ? zeroOf(field) : undefined);
    if (value === undefined) continue;
    const expanded = expandField(field, value, identity, values);
    const isEmpty = isZero(expanded) && expanded !== 0 && expanded !== false;
    const keepsEmpty = sendsEmpty(field) || field.kind === 'json';
    if (expanded === null || (isEmpty && !keepsEmpty)) continue;
    // Two blocks may be halves of one object.
    const half = getPath(body, apiPathOf(field));
    setPath(
      body,
      apiPathOf(field),
      isObject(half) && isObject(expanded) ? overlay(half, expanded) : expanded,
    );
  }
  return body;
}

/** Makes expanded fields the body of a create or update, before wrapping. */
export function encode(resource: ResourceSpec, fields: Values, identity: Identity): Values {
  const body = { ...fields };
  for (const [path, value] of Object.entries(resource.bodyConstants ?? {})) setPath(body, path, value);
  return resource.encoder ? asObject(runHook(resource.encoder, 'encoding', body, identity, {})) : body;
}

function parseNumber(text: string): Value {
  const whole = wholeNumber(text);
  return typeof whole === 'string' && Number.isFinite(Number(text)) ? Number(text) : whole;
}

export function flattenValue(shape: Shape & { name?: string }, value: Value, identity: Identity): Value {
  if (shape.fromApi) return compute(`flattening ${shape.name ?? 'an item'}`, shape.fromApi, value);
  switch (shape.kind) {
    case 'object':
      return flattenFields(shape.fields ?? [], asObject(value), identity);
    case 'list':
      return asList(value).map((item) => flattenValue(itemOf(shape), item, identity));
    case 'map':
      return mapValues(value, (item) => flattenValue(itemOf(shape), item, identity));
    case 'json':
      return jsonText(value);
    case 'integer':
    case 'double':
      return asNumberOf(shape, typeof value === 'string' ? parseNumber(value) : value);
    case 'string':
      return shape.nameFormat === 'short' ? lastSegment(textOf(value)) : textOf(value);
    case 'boolean':
      return value;
  }
}

function flattenField(field: FieldSpec, value: Value, identity: Identity, siblings: Values): Maybe {
  if (!field.flatten) return flattenValue(field, value, identity) ?? undefined;
  return runHook(field.flatten, `flattening ${field.name}`, value, identity, siblings) ?? undefined;
}

function flattenFields(fields: FieldSpec[], object: Values, identity: Identity): Values {
  const values: Values = {};
  for (const field of fields) {
    if (field.urlOnly || field.clientSide || field.returned === 'never') continue;
    if (field.toggle) {
      put(values, field.name, field.toggle.trueWhen.includes(textOf(getPath(object, field.toggle.readPath))));
      continue;
    }
    const value = getPath(object, readPathOf(field));
    if (value !== undefined && isVariant(field, value))
      put(values, field.name, flattenField(field, value, identity, object));
  }
  return values;
}

export function runDecoder({ decoder }: ResourceSpec, live: Values, identity: Identity): Values {
  return decoder ? asObject(runHook(decoder, 'decoding', live, identity, {})) : live;
}

/** Everything that an API object holds, as user values. `observe` then picks what belongs in state. */
export function decode(resource: ResourceSpec, live: Values, identity: Identity): Values {
  const values = flattenFields(resource.fields, runDecoder(resource, live, identity), identity);
  for (const name of resource.identity) {
    const field = fieldAt(resource, name);
    const keepsReply = field?.flatten ?? field?.fromApi ?? field?.output;
    if (!keepsReply || entry(values, name) === undefined)
      put(values, name, variableValue(resource, name, identity[name]));
  }
  return values;
}

/**
 * Adds the URL variables that only an API object tells: the id that the server assigned, or all of a list item's.
 * They come from its `name` where that is a whole path, and otherwise from the fields themselves.
 */
export function identityFromObject(resource: ResourceSpec, object: Values, known: Identity): Identity {
  const path = namePath(resource);
  const fromName = matchTemplate(path, textOf(entry(object, 'name'))) ?? {};
  const identity = { ...known };
  for (const name of resource.identity.filter((variable) => !known[variable])) {
    const field = fieldAt(resource, name);
    const isName = !(field?.output && resource.replies?.plain);
    const own = textOf(
      (field && getPath(object, readPathOf(field))) ?? (isName ? entry(object, 'name') : ''),
    );
    const value = fromName[name] ?? (path.includes(`{{%${name}}}`) ? own : lastSegment(own));
    if (value) identity[name] = value;
  }
  return identity;
}

/** An API object that holds only this id. */
export function objectNamed(resource: ResourceSpec, id: string): Values {
  const [object, field]: [Values, FieldSpec?] = [{}, fieldAt(resource, idNameOf(resource))];
  if (field) setPath(object, readPathOf(field), variableValue(resource, field.name, id) ?? id);
  return object;
}

/** What a configured value would read back as, once hooks and expressions have had their way. */
export function canonical(field: FieldSpec, value: Value, identity: Identity, siblings: Values): Maybe {
  if (!isConverted(field) || containsUnknown(value)) return value;
  const expanded = expandField(field, value, identity, siblings);
  return expanded === null ? undefined : flattenField(field, expanded, identity, siblings);
}
