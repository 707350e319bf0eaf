// Get, list and operation polls.
import { copy, writePath } from '../../formats/mapping/paths.js';
import { asObject, lastSegment, type Listing, type Value, type Values } from '../../core/index.js';
import { ApiError, invalid } from './errors.js';
import { collectionOf, existingEntry, homeOf, isDeleted, parentNames } from './naming.js';
import { leadOn, parameterOf, skippedBy, tokenOf } from './pages.js';
import { finishRollout, pollRollout } from './rollout.js';
import { positionOf } from './store.js';
import type { Entry, Exchange, World } from './types.js';
import { viewOf } from './views.js';

const DEFAULT_PAGE_SIZE = 100;
const MAX_PAGE_SIZE = 1000;
const SIZE_PARAMETERS = ['pageSize', 'maxResults', 'limit'];

export function read(exchange: Exchange): Values {
  pollRollout(exchange.world, existingEntry(exchange));
  // The poll may have finished a delete.
  return viewOf(exchange.served, existingEntry(exchange));
}

export function readOperation(world: World, name: string): Values {
  const id = lastSegment(name);
  const operation = world.store.operation(id);
  if (operation?.body.name !== name) throw new ApiError(404, `Operation '${name}' was not found.`);
  const found = world.store.get(operation.entryKey);
  if (found?.rollout?.operationId === id) pollRollout(world, found);
  return (world.store.operation(id) ?? operation).body;
}

/** Finishes the write, and gives the resource in this API's shape. */
export function waitForOperation({ world, served, variables }: Exchange): Values {
  const id = variables.op_id ?? '';
  const found = world.store.get(world.store.operation(id)?.entryKey ?? '');
  if (!found) throw new ApiError(404, `Operation '${id}' was not found.`);
  if (found.rollout?.operationId === id) finishRollout(world, found);
  const { name = id, error } = world.store.operation(id)?.body ?? {};
  const view = viewOf(served, found);
  return { name, metadata: view, done: true, ...(error ? { error } : { response: view }) };
}

function pageSizeOf({ world, served, call }: Exchange, listing: Listing): number {
  const names = listing.sizeParameter ? [listing.sizeParameter] : SIZE_PARAMETERS;
  const asked = names.map((name) => parameterOf(call, listing, name)).find(Boolean) ?? '0';
  if (!/^\d+$/.test(asked)) throw invalid(`The page size must be a whole number, not '${asked}'.`);
  const most = Math.min(served.quirks.list?.max_page_size ?? MAX_PAGE_SIZE, world.pageSize ?? Infinity);
  return Math.min(Number(asked) || DEFAULT_PAGE_SIZE, most);
}

const tokenFor = ({ sequence }: Entry) => Buffer.from(`from:${sequence}`).toString('base64url');

// A token names the next resource, so writes between pages neither repeat nor skip one.
function sequenceIn(token: string | undefined): number | undefined {
  if (!token) return undefined;
  const sequence = /^from:(\d+)$/.exec(Buffer.from(token, 'base64url').toString())?.[1];
  if (sequence === undefined) throw invalid(`'${token}' is not a valid page token.`);
  return Number(sequence);
}

/** A page, and the entry after it if there is one. */
function pageOf(
  entries: readonly Entry[],
  from: number | undefined,
  size: number,
  newestFirst = false,
): Entry[] {
  if (!newestFirst) {
    const start = positionOf(entries, from ?? 0);
    return entries.slice(start, start + size + 1);
  }
  const end = positionOf(entries, (from ?? Infinity) + 1);
  return entries.slice(Math.max(0, end - size - 1), end).reverse();
}

export function list(exchange: Exchange, listing: Listing): Values {
  const { world, served, call, variables } = exchange;
  const { newest_first: newestFirst, any_parent: anyParent = true, reply = {} } = served.quirks.list ?? {};
  const home = homeOf(served);
  const parent = parentNames(home).map((name) => {
    if (variables[name] === '-' && !anyParent)
      throw invalid(`The ${name} must be named; '-' is not supported.`);
    return variables[name] === '-' ? undefined : variables[name];
  });
  const size = pageSizeOf(exchange, listing);
  const entries = world.store.list(collectionOf(home), parent);
  if (entries.length === 0 && listing.missingIfEmpty) throw new ApiError(404, 'The list is empty.');
  const skipped = skippedBy(call, listing, size);
  const page =
    skipped === undefined
      ? pageOf(entries, sequenceIn(tokenOf(call, listing)), size, newestFirst)
      : (newestFirst ? entries.toReversed() : entries).slice(skipped, skipped + size);
  const [shown, next] = [page.slice(0, size), page[size]];
  for (const found of shown) pollRollout(world, found);
  const items = shown.filter((found) => world.store.get(found.key) && !isDeleted(served, found));
  const body = asObject(copy(reply as Value));
  if (items.length > 0 || served.resource.replies?.plain)
    writePath(
      body,
      listing.itemsPath,
      items.map((found) => viewOf(served, found)),
    );
  if (next) leadOn(exchange, listing, body, tokenFor(next));
  return body;
}
