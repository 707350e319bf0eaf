// Create, read, update and delete, by the rules that every modsmith runtime follows.
import { randomUUID } from 'node:crypto';
import { isEcho } from '../api/errors.js';
import {
  createRequest,
  decode,
  entry,
  fieldAt,
  fillName,
  followUpRequests,
  identityFromObject,
  isEmptyReply,
  requestFor,
  rewriteRequests,
  updateRequests,
  wasEverReady,
} from '../../../../generator/core/index.js';
import type { Identity, Problem, Request, Speller, Values } from '../../../../generator/core/index.js';
import type { ResourceTable } from '../tables.js';
import {
  claimKey,
  PartialFailure,
  READ_MINUTES,
  type Context,
  type Difference,
  type Handler,
  type Memo,
  type Outcome,
  type Prior,
} from './handler.js';
import { findLostCreate } from './lost-create.js';
import { DELETION_POLICY, Planner, type Plan } from './plan.js';
import { isIdentified, OperationFailure, Remote, resourceIn } from './remote.js';

function unlessEcho(cause: unknown): void {
  if (!isEcho(cause)) throw cause;
}

export class ResourceHandler implements Handler {
  private readonly planner: Planner;

  constructor(
    private readonly resource: ResourceTable,
    private readonly context: Context,
    private readonly spell: Speller,
  ) {
    this.planner = new Planner(resource, context, spell);
  }

  check(config: Values, isNew: boolean): Problem[] {
    return this.planner.check(config, isNew);
  }

  diff(prior: Prior, config: Values): Difference {
    return this.planner.diff(prior, config);
  }

  async preview(config: Values, prior?: Prior): Promise<Values> {
    const plan = prior ? this.planner.forUpdate(prior, config) : this.planner.forCreate(config);
    if (prior) await this.planner.checkChanges(plan);
    return this.planner.outputs(plan, prior?.state);
  }

  async create(config: Values): Promise<Outcome> {
    const { resource } = this;
    const plan = this.planner.forCreate(config);
    const remote = this.open(plan.identity, resource.timeoutMinutes.create);
    const request = createRequest(resource, plan.desired, plan.identity);
    const memo = { creation: randomUUID() };
    const learn = (object: Values) => (remote.identity = identityFromObject(resource, object, plan.identity));
    let isOurs = false;
    const write = async (): Promise<Values> => {
      try {
        const reply = await remote.api.send(request, isIdentified(resource, plan.identity));
        isOurs = true;
        learn(request.async ? resourceIn(reply) : reply);
        const written = await remote.finish(request, reply);
        if (!isIdentified(resource, remote.identity)) learn(written);
        return written;
      } catch (cause) {
        if (cause instanceof OperationFailure && cause.foundExisting) isOurs = false;
        if (isOurs || !remote.api.hasLostWrite) throw cause;
        remote.identity = await findLostCreate(resource, plan, this.context, cause);
        isOurs = true;
        return {};
      }
    };
    try {
      let live = await remote.whenReady(await write());
      const followUps = followUpRequests(resource, plan.desired, remote.identity);
      for (const followUp of followUps) await remote.api.send(followUp).catch(unlessEcho);
      await remote.api.clock.settle(resource.settleSeconds);
      if (followUps.length > 0 || resource.settleSeconds) live = await remote.readWritten();
      return this.claim(this.outcome({ ...plan, identity: remote.identity }, undefined, live, memo));
    } catch (cause) {
      if (!isOurs || !isIdentified(resource, remote.identity)) throw cause;
      // If the server cannot be asked, the resource may well exist, and a refresh will tell.
      const live = await this.readAfterFailure(remote.identity).catch(() => ({}));
      if (!live) throw cause;
      const outcome = this.outcome({ ...plan, identity: remote.identity }, undefined, live, {
        ...memo,
        failed: 'create',
      });
      throw new PartialFailure(cause, this.claim(outcome));
    }
  }

  async read(prior: Prior): Promise<Outcome | undefined> {
    const identity = this.planner.identityOf(prior);
    const remote = this.open(identity, READ_MINUTES);
    const live = await remote.read();
    if (!live) return undefined;
    const failed = remote.isReady(live) ? undefined : prior.memo.failed;
    return {
      id: fillName(this.resource.idFormat, identity),
      ...(prior.previous
        ? { state: this.planner.refreshed(prior, live, identity) }
        : this.planner.imported(prior, live, identity)),
      memo: { ...prior.memo, identity, failed },
    };
  }

  async update(prior: Prior, config: Values): Promise<Outcome> {
    const { resource, planner } = this;
    const remote = this.open(planner.identityOf(prior), resource.timeoutMinutes.update);
    let plan = planner.forUpdate(prior, config);
    let [accepted, contested] = [false, false];
    const readAndWrite = async () => {
      let live = await remote.read();
      if (!live)
        throw new Error(
          `${prior.id} no longer exists. Run \`pulumi refresh\`, and it will be created again.`,
        );
      plan = planner.forUpdate(prior, config, live);
      const requests = await this.updateRequests(
        plan,
        live,
        prior.memo.failed !== undefined && !remote.isReady(live) && !contested,
      );
      // A write whose reply was lost looks like a conflict, and then like nothing to do.
      if (requests.length === 0) return contested || prior.memo.failed ? remote.whenReady({}) : live;
      for (const request of requests) {
        const reply = await remote.api.send(request).catch((cause: unknown) => {
          contested ||= isEcho(cause);
          accepted ||= contested;
          throw cause;
        });
        accepted = true;
        const written = await remote.finish(request, reply);
        await remote.api.clock.settle(resource.settleSeconds);
        live = await remote.whenReady(written);
      }
      return live;
    };
    try {
      const live = await remote.api.untilUncontested(readAndWrite);
      return this.outcome(plan, prior.state, live, { creation: prior.memo.creation });
    } catch (cause) {
      if (!accepted || !resource.ready) throw cause;
      const live = await this.readAfterFailure(remote.identity).catch(() => undefined);
      // A ready resource did not take the change, so the old state and inputs still describe what is left to do.
      if (live && remote.isReady(live)) throw cause;
      const memo = { ...prior.memo, failed: prior.memo.failed ?? 'update' };
      throw new PartialFailure(
        cause,
        live ? this.outcome(plan, prior.state, live, memo) : { ...prior, memo },
      );
    }
  }

  /** A value that the server does not show goes with any other change, which may be what makes it count. */
  private withUnseenValues(plan: Plan, live: Values): Plan {
    if (plan.changes.length === 0) return plan;
    const current = decode(this.resource, live, plan.identity);
    const unseen = this.resource.fields.filter(
      (field) =>
        (field.ignoreRead || field.ignoreEmptyRead) &&
        !field.immutable &&
        !field.updateCall &&
        isEmptyReply(field, entry(current, field.name)) &&
        entry(plan.desired, field.name) !== undefined,
    );
    return {
      ...plan,
      changes: [...plan.changes, ...unseen.map(({ name }) => ({ path: [name], replace: false }))],
    };
  }

  private async updateRequests(plan: Plan, live: Values, retriesRollout: boolean): Promise<Request[]> {
    const fixed = plan.changes.find((change) => change.replace);
    if (fixed) {
      const name = this.spell(fixed.path.join('.'));
      throw new Error(
        `${name} differs on the server and cannot be updated. Run \`pulumi refresh\` to plan a replacement.`,
      );
    }
    await this.planner.checkChanges(plan);
    const requests = updateRequests(this.resource, this.withUnseenValues(plan, live), live, plan.identity);
    return requests.length === 0 && retriesRollout
      ? rewriteRequests(this.resource, plan.desired, live, plan.identity)
      : requests;
  }

  async delete(prior: Prior): Promise<void> {
    const { resource, context } = this;
    const identity = this.planner.identityOf(prior);
    const claim = claimKey(resource, identity);
    // Where a create succeeds on an existing resource, the old and the new entry in state are the same thing.
    if (context.claims.has(claim) && context.claims.get(claim) !== prior.memo.creation) return;
    const policy = fieldAt(resource, DELETION_POLICY)?.clientSide
      ? entry(prior.state, DELETION_POLICY)
      : undefined;
    if (policy === 'ABANDON') return;
    if (policy === 'PREVENT') throw this.refusal(prior, DELETION_POLICY, 'DELETE');
    const remote = this.open(identity, resource.timeoutMinutes.delete);
    const guard = resource.fields.find(
      (field) => field.blocksDelete && (entry(prior.state, field.name) ?? field.defaultValue) === true,
    );
    if (guard && !(await this.neverWorked(prior, remote))) throw this.refusal(prior, guard.name, 'false');
    if (!resource.delete) {
      const message = `${resource.name} cannot be deleted, so ${prior.id} is only removed from the stack.`;
      return context.report([{ path: [], code: 'undeletable', message, warning: true }]);
    }
    const request = requestFor(resource.delete, identity, resource.delete.verb === 'DELETE' ? undefined : {});
    const reply = await remote.api.find(request).catch(async (cause: unknown) => {
      unlessEcho(cause);
      await remote.whenGone();
    });
    if (reply) await remote.finish(request, reply);
    await remote.api.clock.settle(resource.settleSeconds);
    context.claims.delete(claim);
  }

  private async neverWorked({ memo }: Prior, remote: Remote): Promise<boolean> {
    if (memo.failed !== 'create') return false;
    const live = await remote.read();
    return !live || !this.resource.ready || !wasEverReady(this.resource.ready, live);
  }

  private refusal({ id }: Prior, field: string, value: string): Error {
    const name = this.spell(field);
    return new Error(`${name} forbids deleting ${id}. Set ${name} to ${value} and run \`pulumi up\` first.`);
  }

  private open(identity: Identity, minutes: number): Remote {
    return new Remote(
      this.resource,
      this.context.connect(identity, minutes, this.resource.retryOn),
      identity,
    );
  }

  private readAfterFailure(identity: Identity): Promise<Values | undefined> {
    return new Remote(this.resource, this.context.reconnect(identity), identity).read();
  }

  private claim(outcome: Outcome): Outcome {
    this.context.claims.set(claimKey(this.resource, outcome.memo.identity ?? {}), outcome.memo.creation);
    return outcome;
  }

  private outcome(plan: Plan, earlier: Values | undefined, live: Values, memo: Memo): Outcome {
    const { identity } = plan;
    return {
      id: fillName(this.resource.idFormat, identity),
      state: this.planner.outputs(plan, earlier, live),
      memo: { ...memo, identity },
    };
  }
}
