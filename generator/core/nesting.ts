// A resource that is an item of its parent's list: finding it there, and writing the list.
import { errorMessageIn } from './answers.js';
import { isSameByRule } from './computed.js';
import { apiPathOf, decode, expandFields } from './convert.js';
import { equivalent } from './equivalence.js';
import { jsonText } from './json.js';
import { holdsAny, MARKS_OF_A_RESOURCE } from './replies.js';
import { bodilessRequest, holdsItems, selfOf, type Request, type Subject } from './shaping.js';
import type { FieldSpec, Identity, Nesting, ResourceSpec, Shape, Value, Values } from './spec.js';
import {
  asList,
  asObject,
  entry,
  getPath,
  isObject,
  isZero,
  itemOf,
  lastSegment,
  setPath,
  textOf,
  type Maybe,
} from './values.js';

/** The variable that ends a URL's path. */
const PARENT_ID = /^[^?]*\{\{%?(\w+)\}\}\/?(?:\?|$)/;

type Nested = Subject & { resource: ResourceSpec };

/** The first page of a read, and the items of every page. */
export interface Parent {
  object: Values;
  items: Value[];
}

/** Whether the id alone names the resource, and not just its parent. */
export const isNamedById = ({ nesting, identity }: ResourceSpec): boolean =>
  nesting?.match.every((name) => identity.includes(name)) ?? true;

/** The read of one page. A list that is never written back may be a bare array. */
export function parentRequest({ create, read }: ResourceSpec, { reshape, ...page }: Request): Request {
  const request = { ...page, verb: read.verb };
  if (create.edit || !reshape) return request;
  return { ...request, reshape: (reply) => (isObject(reply) ? reply : reshape(reply)) };
}

const holdsId = (value: Value, id: string): boolean =>
  isObject(value)
    ? Object.values(value).some((inner) => holdsId(inner, id))
    : !Array.isArray(value) && lastSegment(textOf(value)) === id;

/** Servers leave an empty list out, but to take any other reply for one would drop the item, or wipe its siblings. */
export function holdsParent({ resource, identity }: Nested, nesting: Nesting, reply: Values): boolean {
  const { create, concurrencyToken, read, replies } = resource;
  const { itemsPath, nextTokenPath } = nesting.listing;
  const items = getPath(reply, itemsPath) ?? null;
  if (items !== null) return Array.isArray(items);
  const id = lastSegment(identity[PARENT_ID.exec(read.url)?.[1] ?? ''] ?? '');
  if ((id && holdsId(reply, id)) || holdsAny(reply, nesting.parentPaths ?? [])) return true;
  if (replies?.plain && holdsItems(reply)) return false;
  const [start = ''] = itemsPath.split('.');
  const marks = [...MARKS_OF_A_RESOURCE, 'fingerprint', concurrencyToken ?? '', nextTokenPath ?? ''];
  return (
    holdsAny(reply, marks.filter(Boolean)) ||
    isObject(entry(reply, start)) ||
    (reply[start] === null && !errorMessageIn(replies, jsonText(reply))) ||
    (!create.edit && Object.values(reply).every(isZero))
  );
}

/** Unlike a plan, it lets no omitted value be, since that may be what tells two items apart. */
function isSame(shape: Shape, wanted: Maybe, held: Maybe, identity: Identity): boolean {
  if (shape.kind === 'object')
    return (shape.fields ?? []).every(
      (field) =>
        field.output ?? isSameField(field, entry(wanted, field.name), entry(held, field.name), identity),
    );
  const isItem = (a: Maybe, b: Maybe) => isSame(itemOf(shape), a, b, identity);
  if (shape.kind === 'map')
    return Object.keys({ ...asObject(wanted), ...asObject(held) }).every((key) =>
      isItem(entry(wanted, key), entry(held, key)),
    );
  if (shape.kind !== 'list') return equivalent(shape, wanted, held, identity);
  const [ours, theirs] = [asList(wanted), asList(held)];
  if (!shape.unordered)
    return ours.length === theirs.length && ours.every((one, at) => isItem(one, theirs[at]));
  return (
    ours.every((one) => theirs.some((other) => isItem(one, other))) &&
    theirs.every((other) => ours.some((one) => isItem(one, other)))
  );
}

const isSameField = (field: FieldSpec, wanted: Maybe, held: Maybe, identity: Identity): boolean =>
  isSame(field, wanted, held, identity) || isSameByRule(field, wanted, held);

const keyFields = ({ fields }: ResourceSpec, { match }: Nesting) =>
  fields.filter(({ name }) => match.includes(name));

function indexOf(subject: Nested, nesting: Nesting, objects: Values[]): number {
  const { resource, identity } = subject;
  const key = { ...resource, fields: keyFields(resource, nesting), identity: [], decoder: undefined };
  const self = selfOf(subject);
  if (nesting.match.every((name) => isZero(entry(self, name))))
    throw new Error(
      `a ${resource.name} is found by ${nesting.match.join(', ')}, and its id does not tell those`,
    );
  const wanted = decode(key, expandFields(key.fields, self, identity), identity);
  const matches = objects.map((object) => {
    const held = decode({ ...key, decoder: resource.decoder }, object, identity);
    return key.fields.every((field) =>
      field.output
        ? lastSegment(textOf(entry(held, field.name))) === identity[field.name]
        : isSameField(field, entry(wanted, field.name), entry(held, field.name), identity),
    );
  });
  if (matches.indexOf(true) !== matches.lastIndexOf(true))
    throw new Error(`more than one ${resource.name} has this ${nesting.match.join(', ')}, so none is chosen`);
  return matches.indexOf(true);
}

const idPathOf = (resource: ResourceSpec, nesting: Nesting) =>
  keyFields(resource, nesting).map(apiPathOf).join();

/** `former` are the values before an update, which may change those that identify the item. */
export function findItem(
  subject: Nested,
  nesting: Nesting,
  parent: Parent,
  former?: Values,
): { index: number; live?: Values } {
  const { resource } = subject;
  const { reshape = asObject } = bodilessRequest(subject, resource.read);
  const tokenPath = resource.create.edit && resource.concurrencyToken;
  const token = tokenPath && getPath(parent.object, tokenPath);
  const objects = parent.items.map((item) => {
    const object = structuredClone(asObject(item));
    if (nesting.holdsIds) setPath(object, idPathOf(resource, nesting), item);
    if (tokenPath && token) setPath(object, tokenPath, token);
    return reshape(object);
  });
  const before = former ? indexOf({ ...subject, values: former }, nesting, objects) : -1;
  const after = indexOf(subject, nesting, objects);
  if (before >= 0 && after >= 0 && before !== after)
    throw new Error(`another ${resource.name} already has the new ${nesting.match.join(', ')}`);
  const index = Math.max(before, after);
  return { index, live: objects[index] };
}

/** The request that sends the whole list, with the item at `index` added, replaced or removed. */
export function editOf(
  resource: ResourceSpec,
  nesting: Nesting,
  { edit, ...request }: Request,
  parent: Parent,
  index: number,
): Request {
  const tokenPath = resource.concurrencyToken ?? '';
  const own = Object.fromEntries(Object.entries(request.body ?? {}).filter(([key]) => key !== tokenPath));
  const item = nesting.holdsIds ? (getPath(own, idPathOf(resource, nesting)) ?? null) : own;
  const items = [...parent.items];
  if (edit === 'add') items.push(item);
  else if (edit === 'replace') items[index] = item;
  else items.splice(index, 1);
  const body: Values = {};
  for (const [path, value] of Object.entries(nesting.constants ?? {})) setPath(body, path, value);
  setPath(body, nesting.listing.itemsPath, items);
  const token = tokenPath && getPath(parent.object, tokenPath);
  if (token) setPath(body, tokenPath, token);
  return { ...request, body };
}
