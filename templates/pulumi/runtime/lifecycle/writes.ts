// Changing and deleting a resource that exists.
import {
  bodilessRequest,
  callsAt,
  generalChanges,
  healthOf,
  RETRIES,
  rewriteRequests,
  updateRequests,
  withToken,
} from '../../../../generator/core/index.js';
import type { Method, Reconciliation, Request, Values } from '../../../../generator/core/index.js';
import { hasStatus, isMissing } from '../api/errors.js';
import { beforeDelete } from './hooks.js';
import { OperationFailure, type Remote } from './remote.js';

const { inDoubt, notYetShown } = RETRIES.attempts;

/** With `mends`, a resource that has failed is written again although nothing in it differs. */
export function requestsOfUpdate(
  { resource, identity, api }: Remote,
  plan: Reconciliation,
  live: Values,
  mends: boolean,
): Request[] {
  const rewrites =
    mends &&
    !api.wrote &&
    healthOf(resource, live).state === 'failed' &&
    generalChanges(resource, plan.changes).length === 0;
  return [
    ...(rewrites ? rewriteRequests(resource, plan.desired, live, identity) : []),
    ...updateRequests(resource, plan, live, identity),
  ];
}

/** Sends what `requestsFor` asks for, and asks again whenever the resource may have changed since it was read. */
export function writeUntilDone(
  remote: Remote,
  requestsFor: (live: Values) => Request[] | Promise<Request[]>,
  how: { alreadyRead?: Values; awaitsReady: boolean },
): Promise<Values> {
  const reads = [how.alreadyRead];
  return remote.api.untilUncontested(async () => {
    let live = reads.pop() ?? (await remote.read());
    if (!live)
      throw new Error(`${remote.label} no longer exists. Run \`pulumi refresh\` to create it again.`);
    const requests = await requestsFor(live);
    for (const [index, request] of requests.entries()) {
      const written = await remote.finish(request, await remote.write(withToken(request, live)));
      const isDone = async (seen?: Values) =>
        seen !== undefined && (await requestsFor(seen)).length < requests.length - index;
      if (!written && !(await remote.readUntil(notYetShown, 'to show the change', isDone)))
        throw new Error(`the server did not confirm the change, and ${remote.label} does not show it`);
      live = await remote.afterWrite(written);
    }
    // A write whose reply was lost looks like a conflict, and then like nothing to do.
    return how.awaitsReady || remote.api.wrote ? remote.whenReady(live) : live;
  });
}

/** Ends only once the server has said, or shown, that the resource is gone. */
export async function remove(remote: Remote, method: Method): Promise<void> {
  const { api, resource } = remote;
  const live =
    resource.calls?.some(({ moments }) => moments.includes('before delete')) && (await remote.read());
  for (const call of live ? callsAt('before delete', remote, live) : [])
    await remote.finish(call, await api.write(call));
  await beforeDelete(remote);
  const request = bodilessRequest(remote, method);
  const goesWithin = (attempts: number) => remote.readUntil(attempts, 'to go', (seen) => !seen);
  let isConfirmed: boolean;
  try {
    isConfirmed = (await remote.finish(request, await remote.write(request))) !== undefined;
  } catch (cause) {
    if (isMissing(cause)) return;
    const mayBeGone = api.hasLostWrite || (cause instanceof OperationFailure && cause.foundNothing);
    if (mayBeGone && (await goesWithin(inDoubt).catch(() => false))) return;
    throw cause;
  }
  // What takes time to become ready takes time to go, and holds its name until then.
  if (!isConfirmed || (resource.ready && !request.async)) {
    const isGone = await goesWithin(notYetShown).catch((cause: unknown) => {
      // The permission to read it may have gone with it.
      if (isConfirmed && hasStatus(cause, 403)) return true;
      throw cause;
    });
    if (!isGone) throw new Error(`${remote.label} still exists after its delete`);
  }
  await api.clock.settle(resource.settleSeconds);
}
