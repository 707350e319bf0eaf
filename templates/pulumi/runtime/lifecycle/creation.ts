// Creates a resource. Whatever fails, what we made is recorded or named, and what others made is left alone.
import { messageOf } from '../../../../generator/core/failures.js';
import {
  createRequest,
  hasKey,
  hasSameKey,
  holdsOperation,
  identityFromObject,
  isAsCreated,
  isGone,
  requestsAfterCreate,
  RETRIES,
  wasEverReady,
} from '../../../../generator/core/index.js';
import type { Identity, Values } from '../../../../generator/core/index.js';
import { advising, ApiError, hasStatus } from '../api/errors.js';
import { OperationFailure, Remote } from './remote.js';
import { writeUntilDone } from './writes.js';

const { inDoubt, notYetShown } = RETRIES.attempts;

/** The resource is ours, although its create failed. `live` is absent if it could not be read. */
export class UnfinishedCreate extends Error {
  constructor(
    cause: unknown,
    readonly live: Values | undefined,
  ) {
    super(messageOf(cause), { cause });
  }
}

export class Creation {
  /**
   * `unanswered`: a reply claimed success and held nothing. `accepted`: the server took the request, and may
   * yet find the name taken. `theirs`: another's resource has the name.
   */
  private stage: 'sent' | 'unanswered' | 'accepted' | 'ours' | 'theirs' = 'sent';
  private readonly given: Identity;

  constructor(
    private readonly remote: Remote,
    private readonly values: { config: Values; desired: Values },
    /** Whether this run has recorded that resource already. */
    private readonly isClaimed: (identity: Identity) => boolean,
  ) {
    this.given = remote.identity;
  }

  async run(): Promise<Values> {
    const { remote } = this;
    try {
      if (remote.resource.lookBeforeCreate && (await this.findExisting()))
        throw this.theirs('nothing was sent');
      const written = await this.submit();
      if (!remote.isIdentified) await this.findInList("the server's reply does not name the new resource");
      const live = await remote.afterWrite(written);
      if (this.stage !== 'ours' && !this.isAsCreated(live))
        throw this.theirs('the server did not confirm the create');
      this.stage = 'ours';
      return await writeUntilDone(
        remote,
        (seen) => requestsAfterCreate(remote.resource, this.values.desired, seen, remote.identity),
        {
          alreadyRead: live,
          awaitsReady: false,
        },
      );
    } catch (cause) {
      throw await this.whatIsLeft(cause);
    }
  }

  /** Finds a resource that the create could overwrite, return or duplicate. */
  private async findExisting(): Promise<boolean> {
    const { remote } = this;
    const { resource, api } = remote;
    if (remote.isIdentified)
      return remote.read().then(Boolean, (cause: unknown) => {
        // Whoever answers 404, the create is sent to the same place.
        if (cause instanceof ApiError && cause.status === 404) return false;
        throw cause;
      });
    if (!resource.list || !hasKey(resource, this.values.config)) return false;
    for (const live of await api.list(resource.list, remote)) {
      const identity = identityFromObject(resource, live, this.given);
      if (isGone(resource, live) || !hasSameKey(resource, this.values.config, live, identity)) continue;
      remote.identity = identity;
      return true;
    }
    return false;
  }

  private async submit(): Promise<Values | undefined> {
    const { remote } = this;
    const request = createRequest(remote.resource, this.values.desired, this.given);
    const isNamed = remote.isIdentified;
    for (let attempt = 1; ; attempt++) {
      try {
        const reply = await remote.write(request, !isNamed);
        this.stage = reply && (!request.async || holdsOperation(reply)) ? 'accepted' : 'unanswered';
        const written = await remote.finish(request, reply, (object) => this.learn(object));
        if (written) this.stage = 'ours';
        return written;
      } catch (cause) {
        const isTaken =
          (this.stage === 'sent' && hasStatus(cause, 409) && cause.attempts === 1) ||
          (cause instanceof OperationFailure && cause.foundExisting);
        if (isTaken) [this.stage, remote.identity] = ['sent', this.given];
        const isLost = remote.api.hasLostWrite;
        if (this.stage === 'accepted' || !(isLost || (isTaken && isNamed))) throw cause;
        if (!isNamed) return this.findInList(cause);
        if (await this.findByName(cause, isTaken ? 1 : inDoubt)) return undefined;
        // A name that nothing seems to have may belong to a resource that is still being cleared away.
        if (!isTaken || attempt >= notYetShown) throw cause;
        await remote.api.clock.backOff(attempt, `to retry after: ${messageOf(cause)}`);
      }
    }
  }

  private learn(object: Values): void {
    const { resource } = this.remote;
    const identity = identityFromObject(resource, object, this.given);
    if (resource.identity.every((name) => identity[name])) this.remote.identity = identity;
  }

  /** Says whether a lost attempt made the resource, and throws if someone else did. */
  private async findByName(failure: unknown, attempts: number): Promise<boolean> {
    const later = this.remote.aftermath();
    await later.readUntil(attempts, 'to appear', Boolean).catch(() => {
      throw failure;
    });
    if (!later.live) return false;
    if (!this.remote.api.hasLostWrite || !this.isAsCreated(later.live)) throw this.theirs(failure);
    this.stage = 'ours';
    return true;
  }

  /** Without fields that tell resources apart, one that looks like ours may have been there before. */
  private async findInList(failure: unknown): Promise<undefined> {
    const { resource, api } = this.remote.aftermath();
    this.stage = 'accepted';
    const items = resource.list ? await api.list(resource.list, this.remote).catch(() => []) : [];
    const alike = items.flatMap((live) => {
      const found = new Remote(resource, api, identityFromObject(resource, live, this.given));
      const isFree = found.isIdentified && !isGone(resource, live) && !this.isClaimed(found.identity);
      return isFree && this.isAsCreated(live, found.identity) ? [found] : [];
    });
    const [first, ...others] = alike;
    if (!first) throw new Error(messageOf(failure), { cause: failure });
    if (others.length > 0 || !resource.findBy)
      throw advising(failure, `These look like it: ${alike.map(({ label }) => label).join(', ')}.`);
    [this.stage, this.remote.identity] = ['ours', first.identity];
  }

  private isAsCreated(live: Values, identity = this.remote.identity): boolean {
    return isAsCreated(this.remote.resource, this.values.config, live, identity);
  }

  private theirs(failure: unknown): Error {
    const { label, api } = this.remote;
    const mightBeOurs = api.hasLostWrite || this.stage !== 'sent';
    const why = mightBeOurs ? ' and differs from what this create would have made' : '';
    this.stage = 'theirs';
    return advising(
      failure,
      `${label} already exists${why}, so it is left alone. If it is the resource that you mean, import it; otherwise choose another name.`,
    );
  }

  private async whatIsLeft(failure: unknown): Promise<unknown> {
    const { remote, stage } = this;
    if (stage === 'theirs' || (stage === 'sent' && !remote.api.hasLostWrite)) return failure;
    const inDoubt = advising(
      failure,
      `Note that ${remote.label} may have been created all the same. If so, import or delete it before the next run.`,
    );
    if (stage === 'sent' || !remote.isIdentified) return inDoubt;
    const later = remote.aftermath();
    const isRead = await later.read().then(
      () => true,
      () => false,
    );
    const { live, resource } = later;
    if (stage === 'unanswered' && !(live && this.isAsCreated(live))) return inDoubt;
    // A create that is under way may not show yet, but one whose operation failed has had its chance.
    if (isRead && !live && failure instanceof OperationFailure) return failure;
    // One that never worked need not look as it was asked to.
    const worked = live && (!resource.ready || wasEverReady(resource.ready, live));
    if (stage === 'accepted' && worked && !this.isAsCreated(live)) return this.theirs(failure);
    return new UnfinishedCreate(failure, live);
  }
}
