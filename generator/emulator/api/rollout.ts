// A write that takes time. Each poll, of its operation or of the resource, brings it nearer its end.
import { copy, writePath } from '../../formats/mapping/paths.js';
import { getPath, type Values } from '../../core/index.js';
import type { Failure, WriteAction } from '../quirks/hook-types.js';
import { timestamp, writeTyped } from './defaults.js';
import { below } from './errors.js';
import { hookContext } from './hook-context.js';
import { fill, homeOf } from './naming.js';
import { describeOperation, newOperationId, operationUrl } from './operations.js';
import type { Entry, Exchange, Rollout, Served, World } from './types.js';
import { wireAt } from './wire.js';

/** A write that nobody polls finishes after this long. */
const UNWATCHED_MS = 5000;

function markPending(served: Served, body: Values): void {
  const { ready } = served.whole;
  // Where the status names its generation, the old status stands until the new one is known.
  if (!ready || ready.observedGeneration) return;
  const path = below(ready.condition ?? '', ready.statusField);
  const decided = [...ready.readyValues, ...(ready.failedValues ?? [])];
  const values = wireAt(served.whole, path)?.shape?.enumValues ?? [];
  const pending = values.find((value) => !decided.includes(value) && !value.endsWith('UNSPECIFIED'));
  writeTyped(served, body, path, pending ?? 'PENDING');
}

function markFinished(served: Served, body: Values, failure: Failure | undefined): void {
  const { ready } = served.whole;
  if (!ready) return;
  const at = (name: string) => below(ready.condition ?? '', name);
  writeTyped(
    served,
    body,
    at(ready.statusField),
    (failure ? ready.failedValues : ready.readyValues)?.[0] ?? 'FAILED',
  );
  writePath(body, at('message'), failure?.message);
  if (ready.generation && ready.observedGeneration)
    writePath(body, ready.observedGeneration, getPath(body, ready.generation));
  if (ready.everReady && !failure && getPath(body, ready.everReady) === undefined)
    writePath(body, ready.everReady, timestamp());
}

function removeEntry(world: World, served: Served, found: Entry): void {
  const { goneWhen } = served.whole;
  if (!goneWhen) return world.store.remove(found);
  writeTyped(served, found.body, goneWhen.path, goneWhen.values[0] ?? '');
}

export function finishRollout(world: World, found: Entry): void {
  const { rollout } = found;
  const served = world.kinds.get(found.kind);
  if (!rollout || !served) return;
  delete found.rollout;
  const { action, previous } = rollout;
  const context = hookContext(served, found, action, { failure: rollout.failure, previous });
  if (served.hooks.settle) found.body = served.hooks.settle(copy(found.body), context);
  else markFinished(served, found.body, context.failure);
  const { failure } = context;
  // A resource that can report its own failure stays. Any other failed write is undone.
  const isUndone = failure !== undefined && !served.whole.ready && !served.hooks.settle;
  if (previous && failure && (isUndone || action === 'delete')) found.body = previous;
  world.store.save(found);
  if (rollout.operationId)
    world.store.saveOperation(describeOperation(served, found, { ...rollout, failure }, true));
  if (action === 'create' && isUndone) world.store.remove(found);
  if (action === 'delete' && !failure) removeEntry(world, served, found);
}

export function pollRollout(world: World, found: Entry | undefined): void {
  const rollout = found?.rollout;
  if (!found || !rollout) return;
  rollout.pollsLeft--;
  if (rollout.pollsLeft <= 0 || Date.now() >= (rollout.deadline ?? Infinity)) finishRollout(world, found);
}

/** Gives the operation, if the write has one. A dry run's operation is finished, and nothing is kept. */
export function startRollout(
  { world, served, call }: Exchange,
  found: Entry,
  write: { action: WriteAction; isAsync: boolean; isDryRun: boolean; previous?: Values },
): Values | undefined {
  const home = homeOf(served);
  const { polls, operationError } = call.effects;
  const rollout: Rollout = {
    action: write.action,
    pollsLeft: polls ?? world.polls,
    deadline: polls === undefined ? Date.now() + UNWATCHED_MS : undefined,
    startTime: timestamp(),
    baseUrl: fill(served.product.baseUrl, found.identity),
    operationId: write.isAsync || served.quirks.wait_url ? newOperationId(served) : undefined,
    failure: operationError,
    previous: write.previous,
  };
  if (!home.hooks.settle) markPending(home, found.body);
  found.operationId = rollout.operationId;
  const operation = rollout.operationId ? describeOperation(home, found, rollout, write.isDryRun) : undefined;
  if (operation) world.store.saveOperation(operation);
  if (!write.isDryRun) {
    found.rollout = rollout;
    world.store.save(found);
    const takesTime = write.isAsync || (home.whole.ready !== undefined && write.action !== 'delete');
    if (!takesTime || rollout.pollsLeft <= 0) finishRollout(world, found);
  }
  if (call.head && write.isAsync && served.resource.operation?.style === 'accepted') {
    const path = fill(operationUrl(served), { ...found.identity, op_id: operation?.id ?? '' });
    Object.assign(call.head, { status: 202, headers: { location: rollout.baseUrl + path } });
  }
  return write.isAsync ? world.store.operation(operation?.id ?? '')?.body : undefined;
}
