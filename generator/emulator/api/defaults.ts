// What a server fills in, as far as a definition and `emulator.yaml` tell.
import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { copy, slotsAt, writePath } from '../../formats/mapping/paths.js';
import {
  apiPathOf,
  asList,
  asObject,
  entry,
  expandValue,
  flattenValue,
  getPath,
  idNameOf,
  isInBody,
  isObject,
  isZero,
  put,
  tryComputing,
  type Identity,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import type { Field, ModelShape } from '../../compiler/model/types.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import { fill, fillValue, keyNames, resourcePath, scopeOf } from './naming.js';
import type { Served } from './types.js';
import { wireAt } from './wire.js';

export const readPathOf = (field: Field): string => field.readPath ?? apiPathOf(field);

/** Google writes times to the microsecond. */
export const timestamp = (): string => new Date().toISOString().replace('Z', '000Z');

const newToken = (): string => randomBytes(9).toString('base64url');

/** A value as users write it, in the API's form. */
function toApi(shape: ModelShape, value: Value): Value {
  const { item, fields } = shape;
  if (shape.toApi) return expandValue(shape, value, {});
  if (item && Array.isArray(value)) return value.map((element) => toApi(item, element));
  if (!fields) return shape.int64 && typeof value === 'number' ? String(value) : value;
  const object: Values = {};
  for (const field of fields) {
    const child = entry(value, field.name);
    if (child !== undefined) writePath(object, apiPathOf(field), toApi(field, child));
  }
  return object;
}

function applyDeclared(
  served: Served,
  root: Values,
  shape: Pick<ModelShape, 'fields' | 'item'>,
  value: Maybe,
) {
  const { item, fields = [] } = shape;
  if (item) {
    const elements = Array.isArray(value) ? asList(value) : Object.values(asObject(value));
    for (const element of elements) applyDeclared(served, root, item, element);
  }
  if (!isObject(value)) return;
  for (const field of fields.filter((candidate) => isInBody(candidate) || candidate.output)) {
    const path = readPathOf(field);
    const isReported = field.returned !== 'unless_empty' && !served.quirks.no_default?.includes(field.path);
    if (isReported && getPath(value, path) === undefined) {
      const chosen = field.serverDefaultFrom
        ? tryComputing(
            field.serverDefaultFrom,
            flattenValue({ kind: 'object', fields: served.whole.fields }, root, {}),
          )
        : field.serverDefault;
      if (chosen !== undefined && (!isZero(chosen) || field.whenEmpty === 'value'))
        writePath(value, path, toApi(field, chosen));
    }
    if ((field.fields ?? field.item) && !field.toApi)
      applyDeclared(served, root, field, getPath(value, path));
  }
}

/** A default applies where its parent exists, so one default can make room for the next. */
export function applyDefaults(served: Served, identity: Identity, body: Values): void {
  for (const [path, value] of Object.entries(served.quirks.defaults ?? {})) {
    for (const [owner, name] of slotsAt(body, path)) {
      if (entry(owner, name) === undefined)
        put(owner, name, fillValue(copy(value as Value), served, identity));
    }
  }
  applyDeclared(served, body, served.whole, body);
}

/** Sets a value in the type that the definition gives it. */
export function writeTyped(
  { whole }: Served,
  body: Values,
  path: string,
  text: string,
  unknown: Value = text,
) {
  const wire = wireAt(whole, path);
  const isNumber = wire?.kind === 'integer' && !wire.shape?.int64;
  const isFlag = wire?.kind === 'boolean' && /^(true|false)$/.test(text);
  const typed = isNumber ? Number(text) : isFlag ? text === 'true' : text;
  writePath(body, path, wire ? typed : unknown);
}

function writeName(served: Served, identity: Identity, body: Values): void {
  const { whole } = served;
  const isPlain = served.product.conventions === 'rest';
  for (const name of whole.identity) {
    const field = fieldNamed(whole.fields, name);
    // Where there is no `name` path, only this tells a listed resource's id.
    const isShown = !field?.urlOnly || (isPlain && name === idNameOf(whole));
    if (!field || !isShown || field.clientSide || !identity[name]) continue;
    if (field.output || getPath(body, readPathOf(field)) === undefined)
      writeTyped(served, body, readPathOf(field), fill(field.namePattern ?? `{{${name}}}`, identity));
  }
  const declared = wireAt(whole, 'name')?.shape;
  const idField = fieldNamed(whole.fields, keyNames(served).at(-1) ?? '');
  if (isPlain || !(declared ? declared.output && declared.kind === 'string' : idField?.urlOnly)) return;
  // APIs with operations in Compute's style name a resource by its id, and the others by its path.
  const id = identity[idField?.name ?? ''] ?? '';
  body.name = whole.operation?.style === 'status' ? id : resourcePath(served, identity);
}

/** Outputs that mean the same in every Google API, by their API name. */
function conventionalOutput(name: string, link: string, now: string): string | undefined {
  if (/^(createTime|creationTime|creationTimestamp|updateTime)$/.test(name)) return now;
  if (name === 'uid') return randomUUID();
  if (name === 'id') return String(randomInt(1e11, 1e12));
  return name === 'selfLink' ? link : undefined;
}

export function renewTokens({ whole, quirks }: Served, body: Values): void {
  const tokens = whole.fields.filter(
    (field) => field.type === 'Fingerprint' || (field.output && apiPathOf(field) === 'etag'),
  );
  for (const path of new Set([whole.concurrencyToken, ...tokens.map(readPathOf)]))
    if (path) writePath(body, path, quirks.quoted_etag ? `"${newToken()}"` : newToken());
}

/** Sets the name, times, tokens and generation, as every write does. */
export function stampWrite(served: Served, identity: Identity, body: Values, now: string): void {
  const { whole, product } = served;
  const link = fill(product.baseUrl, identity) + resourcePath(served, identity);
  writeName(served, identity, body);
  if (whole.operation?.style === 'status') {
    const scope = scopeOf(fill(product.baseUrl, identity), resourcePath(served, identity));
    for (const [name, own] of Object.entries(scope)) if (wireAt(whole, name)) body[name] = own;
  }
  for (const field of whole.fields.filter(
    ({ output, kind }) => output && (kind === 'string' || kind === 'integer'),
  )) {
    const path = readPathOf(field);
    if (getPath(body, path) !== undefined && path !== 'updateTime') continue;
    const value = conventionalOutput(path, link, now);
    if (value && (field.kind === 'string' || path === 'id')) writeTyped(served, body, path, value);
  }
  const generationPath = whole.ready?.generation;
  if (generationPath) {
    const generation = Number(getPath(body, generationPath) ?? 0) + 1;
    writeTyped(served, body, generationPath, String(generation), generation);
  }
  renewTokens(served, body);
}
