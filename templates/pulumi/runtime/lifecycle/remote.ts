// One resource on the server: reading it, and waiting for what a write starts.
import {
  acceptedProgress,
  acceptedResult,
  asList,
  asObject,
  bodilessRequest,
  callsAt,
  entry,
  fillName,
  generationOf,
  healthOf,
  holdsOperation,
  holdsResource,
  isAccepted,
  isGone,
  operationProgress,
  pollOf,
  requestFor,
  RETRIES,
  textOf,
  withLocation,
} from '../../../../generator/core/index.js';
import type { Identity, Request, ResourceSpec, Values } from '../../../../generator/core/index.js';
import type { Api } from '../api/client.js';
import { ApiError, unlessNotFound } from '../api/errors.js';
import { editList, readItem } from './nesting.js';

/** An operation may not show at once. */
const NOT_YET_KNOWN = [{ status: 404, attempts: RETRIES.attempts.inDoubt }];

/** Some APIs accept a write, and only then find that the name is taken or that there is nothing to delete. */
export class OperationFailure extends Error {
  readonly foundExisting: boolean;
  readonly foundNothing: boolean;

  constructor(detail: string | undefined, operation: Values) {
    super(detail);
    const codes = [operation.error, ...asList(entry(operation.error, 'errors'))].map((error) =>
      textOf(entry(error, 'code')),
    );
    this.foundExisting = codes.some((code) => /^(6|409)$|ALREADY_EXISTS/.test(code));
    this.foundNothing = codes.some((code) => /^(5|404)$|NOT_FOUND/.test(code));
  }
}

export class Remote {
  /** The resource as last read. */
  live: Values | undefined;

  constructor(
    readonly resource: ResourceSpec,
    readonly api: Api,
    public identity: Identity,
    /** What is known of its fields, for the requests that name them. */
    readonly values?: Values,
    /** Its fields before an update. */
    readonly former?: Values,
  ) {}

  /** False until the server has told an id that it assigns. */
  get isIdentified(): boolean {
    return this.resource.identity.every((name) => this.identity[name]);
  }

  get label(): string {
    return this.isIdentified ? fillName(this.resource.idFormat, this.identity) : `a ${this.resource.name}`;
  }

  aftermath(): Remote {
    return new Remote(this.resource, this.api.aftermath(), this.identity, this.values, this.former);
  }

  async read(): Promise<Values | undefined> {
    const { resource } = this;
    const request = bodilessRequest(this, resource.read);
    const live = await (
      resource.nesting
        ? readItem(this, resource.nesting)
        : this.api.read(request, (reply) => holdsResource(resource, reply))
    ).catch(unlessNotFound);
    this.live = live && !isGone(resource, live) ? live : undefined;
    for (const further of this.live ? callsAt('after read', this, this.live) : [])
      this.live = { ...this.live, ...(await this.api.read(further, () => true)) };
    return this.live;
  }

  /** Gives nothing if the server did not confirm the write. */
  write(request: Request, atMostOnce = false): Promise<Values | undefined> {
    const { nesting } = this.resource;
    return nesting && request.edit ? editList(this, nesting, request) : this.api.write(request, atMostOnce);
  }

  /** Says whether one of so many reads passed the test. */
  async readUntil(
    attempts: number,
    awaited: string,
    test: (live?: Values) => boolean | Promise<boolean>,
  ): Promise<boolean> {
    for (let attempt = 1; !(await test(await this.read())); attempt++) {
      if (attempt >= attempts) return false;
      await this.api.clock.backOff(attempt, `for ${this.label} ${awaited}`);
    }
    return true;
  }

  /**
   * Waits for the operation, if the reply is one, and gives what it tells of the resource. Gives nothing if
   * the server never said that the write succeeded. `learn` is told of the resource as soon as anything is known.
   */
  async finish(
    request: Request,
    reply: Values | undefined,
    learn?: (written: Values) => void,
  ): Promise<Values | undefined> {
    const spec = this.resource.operation;
    if (isAccepted(request, this.api.head)) return this.finishAccepted(reply ?? {}, learn);
    if (!request.async || !spec) {
      learn?.(withLocation(this.resource, reply, this.api.head));
      return reply;
    }
    const name = textOf(entry(reply, 'name'));
    for (let round = 1, operation = reply; operation; round++) {
      learn?.(resourceIn(operation));
      const { state, detail } = operationProgress(spec, operation);
      if (state === 'failed') throw new OperationFailure(detail, operation);
      if (state === 'succeeded') return resourceIn(operation);
      if (name === '') break;
      await this.api.clock.poll(round, `for operation ${name}`);
      const polled = {
        resource: this.resource,
        values: this.values,
        identity: { ...this.identity, op_id: name },
      };
      const poll = requestFor(polled, { verb: 'GET', url: spec.url ?? '' });
      operation = await this.api.read(poll, holdsOperation, NOT_YET_KNOWN).catch(unlessNotFound);
    }
    return undefined;
  }

  private async finishAccepted(
    reply: Values,
    learn?: (written: Values) => void,
  ): Promise<Values | undefined> {
    const { resource, api, identity, values } = this;
    const poll = pollOf({ resource, identity, values }, reply, api.head);
    if (!poll) {
      learn?.((resource.operation ? acceptedResult : withLocation)(resource, reply, api.head));
      return undefined;
    }
    for (let round = 1, operation: Values | undefined = reply; operation; round++) {
      const result = acceptedResult(resource, operation, api.head);
      learn?.(result);
      const progress = acceptedProgress(resource, operation, api.head);
      if (progress?.state === 'failed') throw new OperationFailure(progress.detail, {});
      if (progress?.state !== 'pending') return progress && result;
      await api.clock.poll(round, `for the operation at ${poll.url}`);
      operation = await api
        .read(poll, () => true, NOT_YET_KNOWN)
        .catch((cause: unknown) =>
          cause instanceof ApiError && cause.status === 303 ? {} : unlessNotFound(cause),
        );
    }
    return undefined;
  }

  /** Gives the resource once it shows a write and is ready. */
  async afterWrite(written: Values = {}): Promise<Values> {
    await this.api.clock.settle(this.resource.settleSeconds);
    return this.whenReady(await this.readWritten(), written);
  }

  /** Gives the resource once it is ready at the generation of `written`. */
  async whenReady(live: Values, written: Values = {}): Promise<Values> {
    const { resource } = this;
    for (let round = 1; ; round++) {
      const { state, detail = '' } = healthOf(resource, live, generationOf(resource.ready, written));
      if (state === 'succeeded') return live;
      if (state === 'failed') throw new Error(`${this.label} did not become ready: ${detail}`);
      await this.api.clock.poll(round, `for ${detail}`);
      live = await this.readWritten();
    }
  }

  private async readWritten(): Promise<Values> {
    await this.readUntil(RETRIES.attempts.notYetShown, 'to appear', Boolean);
    if (!this.live) throw new Error(`the server accepted the write, but ${this.label} does not appear`);
    return this.live;
  }

  isReady(live: Values): boolean {
    return healthOf(this.resource, live).state === 'succeeded';
  }
}

/** What an operation tells of its resource: the result, or else a link or a draft. */
function resourceIn(operation: Values): Values {
  const metadata = asObject(operation.metadata);
  const link = entry(operation, 'targetLink') ?? entry(metadata, 'target');
  return asObject(entry(operation, 'response') ?? (link === undefined ? metadata : { name: link }));
}
