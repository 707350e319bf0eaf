// Resources that are items of a list. The list lies in the parent's entry, or in one of its own if no parent is stored.
import { copy, writePath } from '../../formats/mapping/paths.js';
import {
  apiPathOf,
  asList,
  asObject,
  decode,
  findItem,
  getPath,
  isObject,
  lastSegment,
  type Identity,
  type Method,
  type Nesting,
  type Value,
  type Values,
} from '../../core/index.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import { applyDefaults, renewTokens, stampWrite, timestamp } from './defaults.js';
import { ApiError } from './errors.js';
import { alreadyExists, fill, identityOfNew, newEntry, notFound, resourcePath } from './naming.js';
import { finishRollout, startRollout } from './rollout.js';
import { shapedReply } from './shaping.js';
import type { Entry, Exchange } from './types.js';
import { viewOf } from './views.js';
import { readBody, visiblePart } from './wire.js';
import { bodyOf } from './writes.js';

function holderOf({ world, served, variables }: Exchange): Entry {
  const path = resourcePath(served, variables);
  const found = world.store.all().find((one) => {
    const kind = world.kinds.get(one.kind);
    return kind?.product.id === served.product.id && resourcePath(kind, one.identity) === path;
  });
  if (found) finishRollout(world, found);
  return found ?? { ...newEntry(world, served, variables), body: { name: path } };
}

/** Serves only a parent that no definition describes: any other has a route of its own. */
export const readParent = (exchange: Exchange): Values => copy(holderOf(exchange).body);

function store(exchange: Exchange, holder: Entry, { listing }: Nesting, items: Value[], method: Method) {
  const [previous, owner] = [copy(holder.body), exchange.world.kinds.get(holder.kind) ?? exchange.served];
  writePath(holder.body, listing.itemsPath, items.length > 0 ? items : undefined);
  for (const served of [owner, exchange.served]) renewTokens(served, holder.body);
  const how = { action: 'update', isAsync: method.async === true, isDryRun: false, previous } as const;
  return startRollout(exchange, holder, how) ?? (method.edit && viewOf(owner, holder));
}

/** Whether a request is one that sends this list, and not the parent's own update. */
export function sendsList({ call }: Exchange, { listing }: Nesting): boolean {
  const mask = call.query.updateMask?.split(',');
  return Array.isArray(getPath(call.body, listing.itemsPath)) && (mask?.includes(listing.itemsPath) ?? true);
}

export function replaceList(exchange: Exchange, nesting: Nesting): Values {
  const { served, call } = exchange;
  const [holder, tokenPath] = [holderOf(exchange), served.resource.concurrencyToken];
  const sentToken = tokenPath && getPath(call.body, tokenPath);
  if (tokenPath && sentToken && sentToken !== getPath(holder.body, tokenPath))
    throw new ApiError(409, 'Conflict: the parent has changed since it was read.', 'ABORTED');
  const items = asList(getPath(call.body, nesting.listing.itemsPath)).map((item) => {
    if (!isObject(item)) return item;
    const own = copy(item);
    applyDefaults(served, exchange.variables, own);
    return visiblePart(served, own);
  });
  return store(exchange, holder, nesting, items, served.resource.create) ?? {};
}

function indexOf(
  { served: { resource } }: Exchange,
  nesting: Nesting,
  items: Value[],
  sent: Values,
  identity: Identity,
) {
  const values = decode({ ...resource, identity: [] }, sent, identity);
  return findItem({ resource, identity, values }, nesting, { object: {}, items }).index;
}

/** A create, an update or a delete by a call that names the item. */
export function writeItem(exchange: Exchange, nesting: Nesting, method: Method): Values {
  const { served, call, variables } = exchange;
  const { resource } = served;
  const sent = readBody(served, bodyOf(call.body));
  const isNew = method === resource.create;
  const identity = isNew ? identityOfNew(exchange, sent) : variables;
  const holder = holderOf(exchange);
  const items = [...asList(getPath(holder.body, nesting.listing.itemsPath))];
  const index = indexOf(exchange, nesting, items, sent, identity);
  if (index < 0 && !isNew) throw notFound(served, variables);
  if (index >= 0 && isNew && method.url !== resource.update?.url) throw alreadyExists(served, identity);
  if (method === resource.delete)
    return store(exchange, holder, nesting, items.toSpliced(index, 1), method) ?? {};
  const object = { ...asObject(items[index]), ...sent };
  applyDefaults(served, identity, object);
  if (index < 0) stampWrite(served, identity, object, timestamp());
  const key = fieldNamed(resource.fields, nesting.match[0] ?? '');
  if (key?.output) {
    const name = fill(nesting.namePath, identity);
    writePath(object, apiPathOf(key), key.nameFormat === 'short' ? lastSegment(name) : name);
  }
  const item = visiblePart(served, object);
  items[index < 0 ? items.length : index] =
    nesting.holdsIds && key ? (getPath(item, apiPathOf(key)) ?? null) : shapedReply(resource.read, item);
  return store(exchange, holder, nesting, items, method) ?? item;
}
