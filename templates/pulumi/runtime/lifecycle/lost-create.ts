// Finds the resource that a create may have made although no reply said so.
import { hasStatus, messageOf } from '../api/errors.js';
import {
  decode,
  fieldAt,
  fillName,
  identityFromObject,
  isGone,
  reconcile,
} from '../../../../generator/core/index.js';
import type { Identity, ResourceSpec, Values } from '../../../../generator/core/index.js';
import { claimKey, type Context } from './handler.js';
import type { Plan } from './plan.js';
import { isIdentified, Remote } from './remote.js';

/** One that differs from ours was there before, and belongs to someone else. Toggles are set after the create. */
function isOurs(resource: ResourceSpec, config: Values, live: Values, identity: Identity): boolean {
  const current = decode(resource, live, identity);
  const { changes } = reconcile(resource, { config, current, omitted: 'keep' }, identity);
  return !isGone(resource, live) && changes.every(({ path }) => fieldAt(resource, String(path[0]))?.toggle);
}

async function byId(resource: ResourceSpec, { config, identity }: Plan, context: Context): Promise<boolean> {
  try {
    const live = await new Remote(resource, context.reconnect(identity), identity).readWritten();
    return isOurs(resource, config, live, identity);
  } catch (cause) {
    if (hasStatus(cause, 404)) return false;
    throw cause;
  }
}

async function inList(resource: ResourceSpec, plan: Plan, context: Context): Promise<Identity | undefined> {
  if (!resource.list || !resource.findBy) return undefined;
  const matches = (await context.reconnect(plan.identity).list(resource.list)).flatMap((live) => {
    const identity = identityFromObject(resource, live, plan.identity);
    const isClaimed = context.claims.has(claimKey(resource, identity));
    return !isClaimed && isOurs(resource, plan.config, live, identity) ? [identity] : [];
  });
  return matches.length === 1 ? matches[0] : undefined;
}

/** Throws `failure` if the create made nothing, and adds a warning to it if there is no telling. */
export async function findLostCreate(
  resource: ResourceSpec,
  plan: Plan,
  context: Context,
  failure: unknown,
): Promise<Identity> {
  const inDoubt = (what: string): never => {
    const advice = `${what} may have been created all the same. If so, import or delete it before the next run.`;
    throw new Error(`${messageOf(failure)}\n${advice}`, { cause: failure });
  };
  if (!isIdentified(resource, plan.identity))
    return (await inList(resource, plan, context).catch(() => undefined)) ?? inDoubt(`A ${resource.name}`);
  const id = fillName(resource.idFormat, plan.identity);
  if (await byId(resource, plan, context).catch(() => inDoubt(id))) return plan.identity;
  throw failure;
}
