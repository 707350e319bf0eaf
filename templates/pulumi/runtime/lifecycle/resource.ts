// Create, read, update and delete, by the rules that every modsmith runtime follows.
import { randomUUID } from 'node:crypto';
import {
  containsUnknown,
  decode,
  entry,
  fillName,
  isEmptyReply,
  isIn,
  isNamedById,
  wasEverReady,
  withCallsAround,
  withOutputs,
} from '../../../../generator/core/index.js';
import type {
  FieldSpec,
  Identity,
  Problem,
  Request,
  Speller,
  Values,
} from '../../../../generator/core/index.js';
import type { ResourceTable } from '../tables.js';
import { Creation, UnfinishedCreate } from './creation.js';
import { warnOfGrants } from './grant-notices.js';
import {
  claimKey,
  holderOf,
  isHeldByAnother,
  PartialFailure,
  PREVIEW_MINUTES,
  READ_MINUTES,
  type Context,
  type Difference,
  type Handler,
  type Memo,
  type Outcome,
  type Prior,
} from './handler.js';
import { Planner, type Plan } from './plan.js';
import { inTurn, policyKey } from './policy.js';
import { DELETION_POLICY, fateKey, fateOf } from './protection.js';
import { afterCreate } from './hooks.js';
import { Remote } from './remote.js';
import { remove, requestsOfUpdate, writeUntilDone } from './writes.js';

const holdsUnread = (field: FieldSpec): boolean =>
  Boolean(field.returned ?? field.trigger) || ((field.item ?? field).fields ?? []).some(holdsUnread);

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
    const fate = fateOf(this.resource, config, this.context.settings);
    this.context.claims.set(fateKey(this.context.urn), typeof fate === 'string' ? fate : '');
    return this.planner.check(config, isNew);
  }

  diff(prior: Prior, config: Values): Difference {
    return this.planner.diff(prior, config);
  }

  keep(prior: Prior): void {
    this.hold(this.planner.identityOf(prior), holderOf(prior, this.context));
  }

  async refusal(prior: Prior): Promise<string | undefined> {
    const fate = fateOf(this.resource, prior.state, this.context.settings);
    if (typeof fate === 'string' || (fate.name !== DELETION_POLICY && (await this.neverWorked(prior))))
      return undefined;
    const name = this.spell(fate.name);
    return `${name} forbids deleting ${prior.id}. Set ${name} to ${fate.lifted} and run \`pulumi up\` first, with the resource still in the program.`;
  }

  async checkVacancy(prior: Prior, config: Values): Promise<void> {
    const { identity } = this.planner.forUpdate(prior, config);
    if (containsUnknown(identity)) return;
    // The same run may yet make the new place readable, as by enabling its API.
    const other = await this.open(identity, PREVIEW_MINUTES, config)
      .read()
      .catch(() => undefined);
    if (other)
      throw new Error(
        `${fillName(this.resource.idFormat, identity)} already exists, so it cannot replace ${prior.id}. Choose another name, or free this one first.`,
      );
  }

  async warnOfLosses(prior: Prior): Promise<void> {
    if (!this.resource.iam) return;
    const sentence = (grants: string) =>
      `The replacement of ${prior.id} starts without its IAM grants: ${grants}. ` +
      "An IAM resource that takes its name from this one's outputs grants its own again; any other needs `pulumi up --refresh`.";
    await warnOfGrants(this.context, this.resource, this.planner.identityOf(prior), () => true, sentence);
  }

  async preview(config: Values, prior?: Prior): Promise<Values> {
    const plan = prior ? this.planner.forUpdate(prior, config) : this.planner.forCreate(config);
    if (prior) await this.planner.checkChanges(plan);
    // A rollout that failed is written again, although nothing differs.
    const changes =
      (prior?.memo.failed ?? prior?.memo.owesHook)
        ? [...plan.changes, { path: this.resource.identity.slice(-1), replace: false }]
        : plan.changes;
    return this.planner.outputs({ ...plan, changes }, prior?.state);
  }

  async create(config: Values): Promise<Outcome> {
    const plan = this.planner.forCreate(config);
    return this.takingTurns(plan.identity, () => this.createNow(plan));
  }

  private async createNow(plan: Plan): Promise<Outcome> {
    const { resource } = this;
    const remote = this.open(plan.identity, resource.timeoutMinutes.create, plan.desired);
    const creation = randomUUID();
    const record = (live: Values, memo: Memo = {}) => {
      this.hold(remote.identity, creation);
      return this.outcome({ ...plan, identity: remote.identity }, undefined, live, { creation, ...memo });
    };
    const isClaimed = (identity: Identity) =>
      this.context.claims.get(claimKey(resource, identity)).length > 0;
    try {
      return await this.withHook(remote, await new Creation(remote, plan, isClaimed).run(), record);
    } catch (cause) {
      if (!(cause instanceof UnfinishedCreate)) throw cause;
      throw new PartialFailure(
        cause,
        record(cause.live ?? {}, { failed: 'create', owesHook: resource.postCreate && true }),
      );
    }
  }

  /** The resource is recorded whatever its `post_create` hook does. */
  private async withHook(
    remote: Remote,
    live: Values,
    record: (live: Values, memo?: Memo) => Outcome,
  ): Promise<Outcome> {
    const after = await afterCreate(remote, live).catch((cause: unknown) => {
      throw new PartialFailure(cause, record(live, { owesHook: true }));
    });
    return record(after);
  }

  async read(prior: Prior): Promise<Outcome | undefined> {
    const identity = this.planner.identityOf(prior);
    const remote = this.open(identity, READ_MINUTES, prior.state);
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
    return this.takingTurns(this.planner.identityOf(prior), () => this.updateNow(prior, config));
  }

  private async updateNow(prior: Prior, config: Values): Promise<Outcome> {
    const { resource, planner } = this;
    const values = withOutputs(resource, config, prior.state);
    const remote = this.open(planner.identityOf(prior), resource.timeoutMinutes.update, values, prior.state);
    let plan = planner.forUpdate(prior, config);
    const mends = prior.memo.failed !== undefined;
    const requestsFor = (live: Values) => {
      plan = planner.forUpdate(prior, config, live);
      return this.updateRequests(remote, prior, plan, live, mends || isIn(resource.failedWhen, live));
    };
    try {
      const live = await writeUntilDone(remote, requestsFor, { awaitsReady: mends });
      const record = (seen: Values, memo: Memo = {}) =>
        this.outcome(plan, prior.state, seen, { creation: prior.memo.creation, ...memo });
      return prior.memo.owesHook ? await this.withHook(remote, live, record) : record(live);
    } catch (cause) {
      if (cause instanceof PartialFailure || !remote.api.wrote || !(resource.ready ?? resource.failedWhen))
        throw cause;
      const live = await remote
        .aftermath()
        .read()
        .catch(() => undefined);
      // A ready resource did not take the change, so the old state and inputs still describe what is left to do.
      // They are also the only record that a value which no read shows may not have been sent.
      const changesUnread = resource.fields.some(
        (field) => holdsUnread(field) && plan.changes.some(({ path }) => path[0] === field.name),
      );
      if (live ? remote.isReady(live) : changesUnread) throw cause;
      const memo = { ...prior.memo, failed: prior.memo.failed ?? 'update' };
      throw new PartialFailure(
        cause,
        live ? this.outcome(plan, prior.state, live, memo) : { ...prior, memo },
      );
    }
  }

  /** A value that the server does not show, and may not have, goes with any other change. */
  private withUnseenValues(plan: Plan, live: Values, { previous }: Prior): Plan {
    if (plan.changes.length === 0) return plan;
    const current = decode(this.resource, live, plan.identity);
    const unseen = this.resource.fields.filter(
      (field) =>
        field.returned &&
        !(field.returned === 'never' && entry(previous, field.name) !== undefined) &&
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

  private async updateRequests(
    remote: Remote,
    prior: Prior,
    plan: Plan,
    live: Values,
    mends: boolean,
  ): Promise<Request[]> {
    const fixed = plan.changes.find((change) => change.replace);
    if (fixed) {
      const name = this.spell(fixed.path.join('.'));
      throw new Error(
        `${name} differs on the server and cannot be updated. Run \`pulumi refresh\` to plan a replacement.`,
      );
    }
    await this.planner.checkChanges(plan);
    const requests = requestsOfUpdate(remote, this.withUnseenValues(plan, live, prior), live, mends);
    return withCallsAround(
      requests,
      { resource: this.resource, identity: remote.identity, values: plan.desired },
      plan,
      live,
    );
  }

  async delete(prior: Prior): Promise<void> {
    const { resource, context } = this;
    const identity = this.planner.identityOf(prior);
    const claim = claimKey(resource, identity);
    // After an import under a new name, or a create that succeeds on what exists, two entries are the same thing.
    if (isHeldByAnother(claim, prior, context)) return;
    const stored = fateOf(resource, prior.state, context.settings);
    // An entry that waits for deletion is never updated, so what the program says now must be able to lift its guard.
    const fate = typeof stored === 'string' ? stored : context.claims.get(fateKey(context.urn))[0];
    if (fate === 'ABANDON') return;
    const refusal = fate === 'DELETE' ? undefined : await this.refusal(prior);
    if (refusal) throw new Error(refusal);
    if (!resource.delete) {
      return context.log(
        'warning',
        `${resource.name} cannot be deleted, so ${prior.id} is only removed from the stack.`,
      );
    }
    const method = resource.delete;
    await this.takingTurns(identity, () =>
      remove(this.open(identity, resource.timeoutMinutes.delete, prior.state), method),
    );
    context.claims.delete(claim);
  }

  private async neverWorked(prior: Prior): Promise<boolean> {
    if (prior.memo.failed !== 'create') return false;
    const live = await this.open(this.planner.identityOf(prior), READ_MINUTES, prior.state).read();
    return !live || !this.resource.ready || !wasEverReady(this.resource.ready, live);
  }

  /** Time limits start once the turn has come. */
  private takingTurns<T>(identity: Identity, write: () => Promise<T>): Promise<T> {
    const { mutex } = this.resource;
    return mutex ? inTurn(`mutex ${fillName(mutex, identity)}`, write) : write();
  }

  private open(identity: Identity, minutes: number, values: Values, former?: Values): Remote {
    return new Remote(
      this.resource,
      this.context.connect(identity, minutes, this.resource.retryOn),
      identity,
      values,
      former,
    );
  }

  private hold(identity: Identity, holder: string): void {
    const { resource, context } = this;
    // Items that share their parent's id are not the same thing, so none may keep another from being deleted.
    if (isNamedById(resource)) context.claims.set(claimKey(resource, identity), holder);
    if (resource.iam) context.claims.set(policyKey(resource.iam, identity), holder);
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
