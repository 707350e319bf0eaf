// Which stored resource a request means, and what that resource is called.
import { randomInt } from 'node:crypto';
import {
  apiPathOf,
  asList,
  entry,
  getPath,
  isAssignable,
  isGone,
  isObject,
  lastSegment,
  mapValues,
  matchTemplate,
  textOf,
  variablesOf,
  type Identity,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import { pathOf } from '../../compiler/model/urls.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import { ApiError, invalid } from './errors.js';
import { carriedBy } from './shaping.js';
import { projectNumberOf } from './store.js';
import type { Entry, Exchange, Served, World } from './types.js';

export const homeOf = (served: Served): Served => served.storedAs?.served ?? served;

export const locationOf = (identity: Identity): string =>
  identity.location ?? identity.region ?? identity.zone ?? '';

/** Fills a template as far as the variables go. */
export function fill(template: string, variables: Identity): string {
  return template.replace(/\{\{%?(\w+)\}\}/g, (_whole, name: string) => textOf(entry(variables, name)));
}

export const resourcePath = ({ resource }: Served, identity: Identity): string =>
  fill(pathOf(resource.read.url), identity);

/** The link to the region or zone of a path, under that name, as APIs in Compute's style give it. */
export function scopeOf(baseUrl: string, path: string): Record<string, string> {
  const [scope, kind] = /^projects\/[^/]+\/(region|zone)s\/[^/]+/.exec(path) ?? [];
  return scope && kind ? { [kind]: baseUrl + scope } : {};
}

/** The variables that tell one resource from another: those of the host, and those of the read URL. */
export function keyNames({ product, resource }: Served): string[] {
  return [...new Set(variablesOf(product.baseUrl + resource.read.url))].filter((name) =>
    resource.identity.includes(name),
  );
}

const hostNames = ({ product, resource }: Served): string[] =>
  variablesOf(product.baseUrl).filter((name) => resource.identity.includes(name));

export function parentNames(served: Served): string[] {
  return [...new Set([...hostNames(served), ...variablesOf(served.resource.list?.url ?? '')])];
}

/** Resources with one list URL share a collection, whatever they call its variables. */
export function collectionOf(served: Served): string {
  const { kind, product, whole } = homeOf(served);
  return whole.list ? `${product.id}/${whole.list.url.replace(/\{\{%?\w+\}\}/g, '*')}` : kind;
}

export function keyOf(served: Served, identity: Identity): string {
  const home = homeOf(served);
  return JSON.stringify([home.kind, ...keyNames(home).map((name) => identity[name] ?? '')]);
}

/** Fills the variables of `emulator.yaml` throughout a value. */
export function fillValue(value: Value, served: Served, identity: Identity): Value {
  if (Array.isArray(value)) return asList(value).map((item) => fillValue(item, served, identity));
  if (isObject(value)) return mapValues(value, (item) => fillValue(item, served, identity));
  if (typeof value !== 'string' || !value.includes('{{')) return value;
  const projectNumber = projectNumberOf(identity.project ?? '');
  return fill(value, { ...identity, projectNumber, path: resourcePath(served, identity) });
}

export function findEntry(world: World, served: Served, identity: Identity): Entry | undefined {
  return world.store.get(keyOf(served, identity));
}

export function newEntry(world: World, served: Served, identity: Identity): Entry {
  const home = homeOf(served);
  return {
    kind: home.kind,
    key: keyOf(served, identity),
    collection: collectionOf(home),
    parent: parentNames(home).map((name) => identity[name] ?? ''),
    sequence: world.store.nextSequence(),
    identity,
    body: {},
    memory: {},
  };
}

export const isDeleted = (served: Served, found: Entry): boolean =>
  isGone(homeOf(served).resource, found.body);

export function notFound(served: Served, identity: Identity): ApiError {
  // A regional API's global host knows no single resource.
  if (keyNames(served).some((name) => !identity[name]))
    return new ApiError(404, 'Requested entity was not found.');
  const message = served.quirks.not_found ?? "Resource '{{path}}' was not found.";
  return new ApiError(404, textOf(fillValue(message, served, identity)));
}

export function existingEntry({ world, served, variables }: Exchange): Entry {
  const found = findEntry(world, served, variables);
  if (!found) throw notFound(served, variables);
  return found;
}

export function alreadyExists(served: Served, identity: Identity): ApiError {
  const message = served.quirks.already_exists ?? "Resource '{{path}}' already exists.";
  return new ApiError(409, textOf(fillValue(message, served, identity)));
}

function assignedId({ resource }: Served, name: string, identity: Identity): string {
  // A name that is output may still end in an id that the request chose.
  const carried = carriedBy(resource, resource.create.shaping).map(
    ({ at, from }) => `&${at.at(-1)}={{${from[1]}}}`,
  );
  const chosen = /[?&](?!parent|project|request)\w+(?:Id|_id|Name)=\{\{(\w+)\}\}/.exec(
    resource.create.url + carried.join(''),
  )?.[1];
  const id = identity[chosen ?? ''] ?? String(randomInt(1e11, 1e12));
  if (!resource.read.url.startsWith(`{{%${name}}}`)) return id;
  // A resource that is created where it lies has no id of its own.
  if (resource.create.verb !== 'POST') return fill(pathOf(resource.create.url), identity);
  return `${fill(pathOf(resource.list?.url ?? resource.create.url), identity).replace(/:\w+$/, '')}/${id}`;
}

function idFromWholeName({ world, served }: Exchange, name: string, whole: string, known: Identity): string {
  const pattern = pathOf(served.resource.read.url);
  const parts = matchTemplate(pattern, whole) ?? {};
  if (parts.project) parts.project = world.store.projectId(parts.project);
  const id = parts[name];
  if (id && Object.keys(parts).every((part) => (known[part] ?? parts[part]) === parts[part])) return id;
  throw invalid(
    `The name must have the form '${fill(pattern, { ...known, [name]: 'ID' })}', not '${whole}'.`,
  );
}

/** The identity of a new resource: from the URL, then from the body, then by the server's choice. */
export function identityOfNew(exchange: Exchange, body: Values): Identity {
  const { served, variables } = exchange;
  const { resource, quirks } = served;
  if (hostNames(served).some((name) => !variables[name])) throw notFound(served, variables);
  const identity = { ...variables };
  const needed = keyNames(served);
  for (const name of resource.identity.filter((variable) => !identity[variable])) {
    const field = fieldNamed(resource.fields, name);
    if (!field) continue;
    const sent = textOf(getPath(body, apiPathOf(field)) ?? field.defaultValue);
    const takesSlashes = resource.read.url.includes(`{{%${name}}}`);
    // What is read back from an assigned id has to be in it.
    const source = resource.fields.find(({ readPath, output }) => !output && readPath === apiPathOf(field));
    if (field.output || (sent === '' && isAssignable(resource, name)))
      identity[name] =
        textOf(source && getPath(body, apiPathOf(source))) || assignedId(served, name, identity);
    else if (sent === '' && needed.includes(name))
      throw invalid(`The request must give '${apiPathOf(field)}'.`);
    else if (takesSlashes && field.nameFormat !== 'full') identity[name] = sent;
    else if (field.namePattern === pathOf(resource.read.url))
      identity[name] = idFromWholeName(exchange, name, sent, identity);
    else identity[name] = field.nameFormat ? lastSegment(sent) : sent;
  }
  const id = identity[needed.at(-1) ?? ''] ?? '';
  if (quirks.id_pattern && !new RegExp(quirks.id_pattern).test(id))
    throw invalid(`'${id}' is not a valid id: it must match ${quirks.id_pattern}`);
  return identity;
}

/** Adds the key's variables that a method's own URL lacks: they are in its path all the same, or in its body. */
export function completeVariables(served: Served, url: string, variables: Identity, body: Maybe): Identity {
  const missing = keyNames(served).filter((name) => !variables[name]);
  if (missing.length === 0) return variables;
  const { read, fields } = served.resource;
  const path = fill(pathOf(url), variables).replace(/:\w+$/, '');
  const fromPath = matchTemplate(pathOf(read.url), path) ?? {};
  const completed = { ...variables };
  for (const field of fields.filter(({ name }) => missing.includes(name))) {
    const value =
      fromPath[field.name] ?? (field.output ? '' : lastSegment(textOf(getPath(body, apiPathOf(field)))));
    if (value) completed[field.name] = value;
  }
  return completed;
}
