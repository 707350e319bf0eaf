// One resource on the server: reading it, and waiting for what a write starts.
import type { Api } from '../api/client.js';
import { hasStatus } from '../api/errors.js';
import {
  asList,
  asObject,
  entry,
  fillUrl,
  generationOf,
  isGone,
  operationProgress,
  readiness,
  requestFor,
  textOf,
} from '../../../../generator/core/index.js';
import type { Identity, Request, ResourceSpec, Values } from '../../../../generator/core/index.js';

const READS_AFTER_CREATE = 5;

/** False until the server has told an id that it assigns. */
export const isIdentified = (resource: ResourceSpec, identity: Identity): boolean =>
  resource.identity.every((name) => identity[name]);

export class OperationFailure extends Error {
  /** Some APIs accept a create, and only then find that the name is taken. */
  readonly foundExisting: boolean;

  constructor(detail: string | undefined, operation: Values) {
    super(detail);
    const errors = [operation.error, ...asList(entry(operation.error, 'errors'))];
    this.foundExisting = errors.some((error) =>
      /^(6|409)$|ALREADY_EXISTS/.test(textOf(entry(error, 'code'))),
    );
  }
}

export class Remote {
  constructor(
    private readonly resource: ResourceSpec,
    readonly api: Api,
    public identity: Identity,
  ) {}

  private get readRequest(): Request {
    const { read } = this.resource;
    return requestFor(read, this.identity, read.verb === 'GET' ? undefined : {});
  }

  async read(): Promise<Values | undefined> {
    const live = await this.api.find(this.readRequest);
    return live && !isGone(this.resource, live) ? live : undefined;
  }

  /** A resource that was just created may take a moment to appear. */
  async readWritten(): Promise<Values> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.api.send(this.readRequest);
      } catch (cause) {
        if (!hasStatus(cause, 404) || attempt >= READS_AFTER_CREATE) throw cause;
        await this.api.clock.backOff(attempt, cause);
      }
    }
  }

  /** Waits for the operation, if the reply is one, and gives what is then known of the resource. */
  async finish(request: Request, reply: Values): Promise<Values> {
    const spec = this.resource.operation;
    if (!request.async || !spec) return reply;
    const name = textOf(reply.name);
    let operation = reply;
    for (let round = 0; ; round++) {
      const { state, detail } = operationProgress(spec, operation);
      if (state === 'failed') throw new OperationFailure(detail, operation);
      if (state === 'succeeded' || name === '') return resourceIn(operation);
      await this.api.clock.poll(round, `for operation ${name}`);
      operation = await this.api.send({
        verb: 'GET',
        url: fillUrl(spec.url, { ...this.identity, op_id: name }),
      });
    }
  }

  /** Gives the resource once it is ready at the generation of `written`. */
  async whenReady(written: Values): Promise<Values> {
    const { ready, name } = this.resource;
    for (let round = 0; ; round++) {
      const live = await this.readWritten();
      if (!ready) return live;
      const { state, detail } = readiness(ready, live, generationOf(ready, written));
      if (state === 'succeeded') return live;
      if (state === 'failed') throw new Error(`${name} did not become ready: ${detail ?? ''}`);
      await this.api.clock.poll(round, `for ${name} to become ready${detail ? ` (${detail})` : ''}`);
    }
  }

  async whenGone(): Promise<void> {
    for (let round = 0; await this.read(); round++)
      await this.api.clock.poll(round, `for ${this.resource.name} to be deleted`);
  }

  isReady(live: Values): boolean {
    return !this.resource.ready || readiness(this.resource.ready, live).state === 'succeeded';
  }
}

/** What an operation tells of its resource: the result, or else a draft or a link. */
export function resourceIn(operation: Values): Values {
  const metadata = asObject(operation.metadata);
  const link = entry(operation, 'targetLink') ?? entry(metadata, 'target');
  return asObject(entry(operation, 'response') ?? (link === undefined ? metadata : { name: link }));
}
