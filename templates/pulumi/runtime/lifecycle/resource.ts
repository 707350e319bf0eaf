// Create, read, update and delete, by the rules that every modsmith runtime follows.
import { randomUUID } from 'node:crypto';
import {
  decode,
  entry,
  fieldAt,
  fillName,
  isEmptyReply,
  isIn,
  wasEverReady,
} from '../../../../generator/core/index.js';
import type { Identity, Problem, Request, Speller, Values } from '../../../../generator/core/index.js';
import type { ResourceTable } from '../tables.js';
import { Creation, UnfinishedCreate } from './creation.js';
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
import { DELETION_POLICY, Planner, type Plan } from './plan.js';
import { Remote } from './remote.js';
import { remove, requestsOfUpdate, writeUntilDone } from './writes.js';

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
    const creation = randomUUID();
    const record = (live: Values, failed?: 'create') =>
      this.claim(this.outcome({ ...plan, identity: remote.identity }, undefined, live, { creation, failed }));
    const isClaimed = (identity: Identity) => this.context.claims.has(claimKey(resource, identity));
    try {
      return record(await new Creation(remote, plan, isClaimed).run());
    } catch (cause) {
      if (!(cause instanceof UnfinishedCreate)) throw cause;
      throw new PartialFailure(cause, record(cause.live ?? {}, 'create'));
    }
  }

  async read(prior: Prior): Promise<Outcome | undefined> {
    const identity = this.planner.identityOf(prior);
    const remote = this.open(identity, READ_MINUTES);
    const live = await remote.read();
    if (!live) return undefined;
    const needsMending = isIn(this.resource.failedWhen, live) ? 'update' : undefined;
    const failed = remote.isReady(live) ? undefined : (prior.memo.failed ?? needsMending);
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
    const mends = prior.memo.failed !== undefined;
    const requestsFor = (live: Values) => {
      plan = planner.forUpdate(prior, config, live);
      return this.updateRequests(remote, plan, live, mends || isIn(resource.failedWhen, live));
    };
    try {
      const live = await writeUntilDone(remote, requestsFor, { awaitsReady: mends });
      return this.outcome(plan, prior.state, live, { creation: prior.memo.creation });
    } catch (cause) {
      if (!remote.api.wrote || !(resource.ready ?? resource.failedWhen)) throw cause;
      const live = await remote
        .aftermath()
        .read()
        .catch(() => undefined);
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

  private async updateRequests(remote: Remote, plan: Plan, live: Values, mends: boolean): Promise<Request[]> {
    const fixed = plan.changes.find((change) => change.replace);
    if (fixed) {
      const name = this.spell(fixed.path.join('.'));
      throw new Error(
        `${name} differs on the server and cannot be updated. Run \`pulumi refresh\` to plan a replacement.`,
      );
    }
    await this.planner.checkChanges(plan);
    return requestsOfUpdate(remote, this.withUnseenValues(plan, live), live, mends);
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
    await remove(remote, resource.delete);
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
