// Create, update and delete.
import { copy, writePath } from '../../formats/mapping/paths.js';
import {
  apiPathOf,
  asObject,
  entry,
  getPath,
  isObject,
  textOf,
  type Identity,
  type FurtherCall,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import type { Field } from '../../compiler/model/types.js';
import type { WriteAction } from '../quirks/hook-types.js';
import { applyDefaults, readPathOf, renewTokens, stampWrite, timestamp, writeTyped } from './defaults.js';
import { ApiError, invalid } from './errors.js';
import { hookContext } from './hook-context.js';
import { keepServerValues, mergeUpdate, mirrorReadPaths } from './merge.js';
import {
  alreadyExists,
  existingEntry,
  fillValue,
  findEntry,
  homeOf,
  identityOfNew,
  isDeleted,
  notFound,
  newEntry,
} from './naming.js';
import { patched, refuseMisplaced } from './patches.js';
import { finishRollout, startRollout } from './rollout.js';
import type { Entry, Exchange, Served } from './types.js';
import { rememberSpelling, toStored, viewOf, wholeViewOf } from './views.js';
import { readBody, wireAt, withoutZeros } from './wire.js';

export function bodyOf(body: Maybe, wrapper?: string): Values {
  const inner = wrapper ? entry(body, wrapper) : (body ?? {});
  if (isObject(inner)) return inner;
  throw invalid(
    wrapper ? `The body must hold an object in '${wrapper}'.` : 'The body must be a JSON object.',
  );
}

/** A write waits for the one before it. */
function settledEntry({ world, served }: Exchange, identity: Identity): Entry | undefined {
  const earlier = findEntry(world, served, identity);
  if (earlier) finishRollout(world, earlier);
  const found = findEntry(world, served, identity);
  return found && !isDeleted(served, found) ? found : undefined;
}

function entryToChange(exchange: Exchange, sentToken?: Maybe): Entry {
  const { served, call, variables } = exchange;
  const found = settledEntry(exchange, variables);
  if (!found) throw notFound(served, variables);
  if (call.effects.concurrentWrite) renewTokens(homeOf(served), found.body);
  const held = sentToken && getPath(wholeViewOf(served, found), served.whole.concurrencyToken ?? 'etag');
  if (!held || held === sentToken) return found;
  const message = `Conflict: version '${textOf(sentToken)}' was specified, but the current version is '${textOf(held)}'.`;
  throw served.whole.operation?.style === 'status'
    ? new ApiError(412, message)
    : new ApiError(409, message, 'ABORTED');
}

const tokenIn = ({ whole }: Served, body: Values): Maybe =>
  whole.concurrencyToken && getPath(body, whole.concurrencyToken);

/** Stores `wanted`, which has the shape that the client uses, and gives the reply. */
function commit(
  exchange: Exchange,
  found: Entry,
  action: WriteAction,
  wanted: Values,
  isAsync = exchange.served.resource.operation?.style === 'accepted',
): Values {
  const { served, call } = exchange;
  const home = homeOf(served);
  const previous = action === 'create' ? undefined : found.body;
  const isDryRun = call.query.validateOnly === 'true' || call.query.dryRun === 'all';
  const draft = { ...found, memory: copy(found.memory) };
  const now = timestamp();
  draft.body = withoutZeros(home, action === 'delete' ? found.body : toStored(served, wanted));
  keepServerValues(home, previous, draft.body);
  applyDefaults(home, found.identity, draft.body);
  stampWrite(home, found.identity, draft.body, now);
  const context = hookContext(home, draft, action, { previous, query: call.query, now });
  if (home.hooks.admit) draft.body = home.hooks.admit(copy(draft.body), context);
  if (action !== 'delete') rememberSpelling(served, draft, wanted);
  const target = isDryRun ? draft : Object.assign(found, draft);
  return startRollout(exchange, target, { action, isAsync, isDryRun, previous }) ?? viewOf(served, target);
}

export function create(exchange: Exchange): Values {
  const { world, served, call } = exchange;
  const sent = readBody(served, bodyOf(call.body));
  refuseMisplaced(served, sent, 'create');
  const identity = identityOfNew(exchange, sent);
  if (settledEntry(exchange, identity)) throw alreadyExists(served, identity);
  const found = newEntry(world, served, identity);
  mirrorReadPaths(served, undefined, sent);
  return commit(exchange, found, 'create', sent, served.resource.create.async);
}

export function update(exchange: Exchange): Values {
  const { served, call, variables } = exchange;
  if (call.query.allowMissing === 'true' && !settledEntry(exchange, variables)) return create(exchange);
  const body = bodyOf(call.body);
  const checked = readBody(served, body);
  refuseMisplaced(served, checked, 'update');
  const found = entryToChange(exchange, tokenIn(served, body));
  const { updateMask, update_mask: snakeMask } = call.query;
  const mask = updateMask ?? snakeMask ?? '';
  const held = wholeViewOf(served, found);
  const next = mergeUpdate(
    served,
    held,
    served.resource.update?.updateStyle ? readBody(served, patched(served, held, body)) : checked,
    mask
      .split(',')
      .map((path) => path.trim())
      .filter(Boolean),
  );
  mirrorReadPaths(served, held, next);
  return commit(exchange, found, 'update', next, served.resource.update?.async);
}

/** `fields` share one URL. Those of a group travel together, so one that is left out is cleared. */
export function updateFields(exchange: Exchange, fields: Field[]): Values {
  const { served, call } = exchange;
  const body = bodyOf(call.body);
  const found = entryToChange(exchange, tokenIn(served, body));
  const sentValue = (field: Field) => getPath(body, field.updateCall?.bodyPath ?? '');
  const groupsOf = (members: Field[]) => new Set(members.map((field) => field.updateCall?.group));
  const named = fields.filter((field) => sentValue(field) !== undefined);
  const groups = groupsOf(named.length > 0 ? named : fields);
  if (named.length === 0 && groups.size > 1) throw invalid('The request must name a field to update.');
  const next = wholeViewOf(served, found);
  for (const field of fields.filter((member) => groups.has(member.updateCall?.group))) {
    const alone: Values = {};
    writePath(alone, apiPathOf(field), sentValue(field));
    writePath(next, readPathOf(field), getPath(readBody(served, alone), apiPathOf(field)));
  }
  const { update: general, create: creation } = served.resource;
  return commit(exchange, found, 'update', next, (general ?? creation).async);
}

/** A definition does not say what a further call does, so it changes and tells nothing. */
export function acknowledge(exchange: Exchange, { moments, method }: FurtherCall): Values {
  const found = existingEntry(exchange);
  return moments.includes('after read')
    ? {}
    : commit(exchange, found, 'update', wholeViewOf(exchange.served, found), method.async);
}

export function toggle(
  exchange: Exchange,
  { readPath, trueWhen }: NonNullable<Field['toggle']>,
  value: boolean,
): Values {
  const { world, served } = exchange;
  const found = entryToChange(exchange);
  const shape = wireAt(served.whole, readPath)?.shape;
  const states = [
    served.quirks.defaults?.[readPath] as Maybe,
    shape?.serverDefault,
    ...(shape?.enumValues ?? []),
  ];
  const otherwise = states
    .map(textOf)
    .find((state) => state && !trueWhen.includes(state) && !state.endsWith('UNSPECIFIED'));
  const fallback = shape?.kind === 'boolean' ? String(!trueWhen.includes('true')) : 'ENABLED';
  writeTyped(served, found.body, readPath, value ? (trueWhen[0] ?? '') : (otherwise ?? fallback));
  renewTokens(served, found.body);
  world.store.save(found);
  return viewOf(served, found);
}

export function remove(exchange: Exchange): Values {
  const { served, call } = exchange;
  const found = entryToChange(exchange, call.query.etag);
  const isAsync = served.resource.operation?.style === 'accepted' || served.resource.delete?.async;
  const reply = commit(exchange, found, 'delete', {}, isAsync);
  return isAsync
    ? reply
    : asObject(fillValue((served.quirks.delete_reply ?? {}) as Value, served, found.identity));
}
