// Runs the hooks after create and before delete, and makes their calls.
import { messageOf } from '../../../../generator/core/failures.js';
import { placeOf, stepRequest, stepValues } from '../../../../generator/core/index.js';
import type { Call, StepHook, Values } from '../../../../generator/core/index.js';
import { ApiError } from '../api/errors.js';
import type { Remote } from './remote.js';

async function send(remote: Remote, call: Call): Promise<Values> {
  const request = stepRequest(remote, call);
  const reply =
    call.method === 'GET'
      ? await remote.api.read(request, () => true)
      : await remote.api.write(request, call.method === 'POST' && !call.repeatable);
  const result = await remote.finish(request, reply);
  if (!result && call.wait) throw new Error(`the server did not confirm ${call.method} ${request.url}`);
  return result ?? {};
}

function asCallError(cause: unknown): never {
  const status = cause instanceof ApiError && !cause.isFromElsewhere ? cause.status : 0;
  throw Object.assign(new Error(messageOf(cause)), { status });
}

async function run(remote: Remote, hook: StepHook, live: Values): Promise<void> {
  const underWay = new Set<Promise<unknown>>();
  const client = {
    send<Reply>(call: Call) {
      const reply = send(remote, call).catch(asCallError);
      const end = () => underWay.delete(reply);
      underWay.add(reply);
      // This also keeps a failure that nobody awaits from ending the plugin before the resource is recorded.
      reply.then(end, end);
      return reply as Promise<Reply>;
    },
  };
  try {
    await hook(structuredClone(live), { ...placeOf(remote.identity), values: stepValues(remote), client });
    if (underWay.size > 0) throw new Error('it returned before its calls had ended: await each of them');
  } finally {
    await Promise.allSettled(underWay);
  }
}

/** Gives the resource as the hook left it. */
export async function afterCreate(remote: Remote, live: Values): Promise<Values> {
  const { postCreate } = remote.resource;
  if (!postCreate) return live;
  try {
    await run(remote, postCreate, live);
    return await remote.afterWrite();
  } catch (cause) {
    const advice = 'It is in the stack, and the next `pulumi up` runs the hook again.';
    const message = `${remote.label} was created, but its post_create hook failed: ${messageOf(cause)}`;
    throw new Error(`${message}\n${advice}`, { cause });
  }
}

export async function beforeDelete(remote: Remote): Promise<void> {
  const { preDelete } = remote.resource;
  const live = preDelete && (await remote.read());
  if (!preDelete || !live) return;
  await run(remote, preDelete, live).catch((cause: unknown) => {
    throw new Error(`${remote.label} stays, because its pre_delete hook failed: ${messageOf(cause)}`, {
      cause,
    });
  });
}
