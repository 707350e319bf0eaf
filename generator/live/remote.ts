// One resource on a real server, reached with the requests that the packages make.
import {
  acceptedProgress,
  acceptedResult,
  asObject,
  bodilessRequest,
  callsAt,
  createRequest,
  decode,
  entry,
  fillName,
  getPath,
  healthOf,
  holdsResource,
  identityFromObject,
  isAccepted,
  isGone,
  meansMissing,
  operationProgress,
  Pager,
  parseJson,
  pollOf,
  readOfItem,
  reconcile,
  requestFor,
  requestsAfterCreate,
  RETRIES,
  textOf,
  updateRequests,
  withLocation,
} from '../core/index.js';
import type { Identity, Request, ResourceSpec, Values } from '../core/index.js';
import { isAddressedTo, strayWrite } from './addressing.js';
import { errorOf, headOf, Refusal, type Client, type Exchange } from './client.js';
import { succeeded, type Reply } from './transport.js';
import { identityOf, type Trial } from './trials.js';

export class Remote {
  identity: Identity;
  /** As last read. */
  live: Values | undefined;
  lastRead: Exchange | undefined;
  createReply: Reply | undefined;
  /** Its create, until what that started has been waited for. */
  private unfinished: Exchange | undefined;

  constructor(
    readonly client: Client,
    public trial: Trial,
  ) {
    this.identity = identityOf(trial, trial.values);
  }

  get spec(): ResourceSpec {
    return this.trial.spec;
  }

  get subject(): { resource: ResourceSpec; identity: Identity; values: Values } {
    return { resource: this.spec, identity: this.identity, values: this.trial.values };
  }

  get isIdentified(): boolean {
    return this.spec.identity.every((name) => this.identity[name]);
  }

  get id(): string {
    return fillName(this.spec.idFormat, this.identity);
  }

  /** What it held when last read, as user values. */
  get held(): Values {
    return decode(this.spec, this.live ?? {}, this.identity);
  }

  get creation(): Request {
    return createRequest(this.spec, this.desired, identityOf(this.trial, this.trial.values));
  }

  /** What a create leaves to later requests. */
  get followUps(): Request[] {
    return requestsAfterCreate(this.spec, this.desired, this.live ?? {}, this.identity);
  }

  send(request: Request, isRepeatable = true): Promise<Exchange> {
    return this.client.send(this.client.callFor(request, this.identity), this.spec.retryOn, isRepeatable);
  }

  isMissing(reply: Reply): boolean {
    return meansMissing(this.spec.replies, errorOf(reply), reply.body);
  }

  async read(): Promise<Values | undefined> {
    const request = bodilessRequest(this.subject, this.spec.read);
    const exchange = (this.lastRead = await this.send(request));
    if (this.isMissing(exchange.reply)) return (this.live = undefined);
    if (!succeeded(exchange.reply)) throw this.client.refusal(exchange);
    const live = objectIn(request, exchange.reply);
    if (!holdsResource(this.spec, live))
      throw this.client.refusal(exchange, 'The reply holds none of the fields');
    this.live = isGone(this.spec, live) ? undefined : live;
    for (const further of this.live ? callsAt('after read', this.subject, live) : []) {
      const more = await this.send(further);
      if (!succeeded(more.reply)) throw this.client.refusal(more);
      this.live = { ...this.live, ...objectIn(further, more.reply) };
    }
    return this.live;
  }

  async firstPage(): Promise<Exchange | undefined> {
    const request = this.spec.list && new Pager(this.subject, this.spec.list).request;
    return request && this.send(request);
  }

  /** Its siblings and itself, each with its identity. */
  async list(): Promise<{ live: Values; identity: Identity }[]> {
    const { list } = this.spec;
    if (!list) return [];
    const known = { ...identityOf(this.trial, this.trial.values), [this.spec.identity.at(-1) ?? '']: '' };
    const pager = new Pager(this.subject, list);
    for (let request; (request = pager.request);) {
      const exchange = await this.send(request);
      if (pager.mayBeMissing && this.isMissing(exchange.reply)) pager.end();
      else if (!succeeded(exchange.reply)) throw this.client.refusal(exchange);
      else pager.take(asObject(request.reshape?.(parseJson(exchange.reply.body) ?? null)), headOf(exchange));
    }
    const found = [];
    for (const item of pager.items) {
      const { request, named = asObject(item) } = readOfItem(this.subject, item) ?? {};
      const live = { ...named, ...(request && objectIn(request, (await this.send(request)).reply)) };
      found.push({ live, identity: identityFromObject(this.spec, live, known) });
    }
    return found;
  }

  /** Takes note of the answer to its create, whoever sent that. */
  created(exchange: Exchange): void {
    this.identity = identityOf(this.trial, this.trial.values);
    this.createReply = exchange.reply;
    if (succeeded(exchange.reply)) this.unfinished = exchange;
  }

  /** Waits for its create to end, and so learns an id that the server assigns. */
  async finishCreate(): Promise<void> {
    if (!this.unfinished) return;
    try {
      const object = await this.finish(this.creation, this.unfinished);
      this.identity = identityFromObject(this.spec, object, this.identity);
      this.unfinished = undefined;
    } catch (cause) {
      if (cause instanceof Refusal) this.unfinished = undefined;
      throw cause;
    }
  }

  /** Throws `Refusal` if the server refuses it, at once or in its operation. One that does not name it is not sent. */
  async write(request: Request): Promise<Exchange> {
    const call = this.client.callFor(request, this.identity);
    if (!isAddressedTo(call, this)) throw strayWrite(call, this.client);
    const exchange = await this.send(request);
    if (!succeeded(exchange.reply)) throw this.client.refusal(exchange);
    await this.finish(request, exchange);
    return exchange;
  }

  /** The requests that bring it from what was last read to `config`. */
  updatesFor(config: Values, previous: Values): Request[] {
    const { spec, identity, held: current } = this;
    const plan = reconcile(spec, { config, previous, current, omitted: 'reset' }, identity);
    return updateRequests(spec, plan, this.live ?? {}, identity);
  }

  /** Reads until it is there, and no longer busy. */
  async readSettled(): Promise<Values | undefined> {
    if (this.spec.settleSeconds) await this.client.pause(1, this.spec.settleSeconds);
    await this.until(`${this.id} to be ready`, async (round) => {
      const live = await this.read();
      return live ? healthOf(this.spec, live).state !== 'pending' : round >= RETRIES.attempts.inDoubt;
    });
    return this.live;
  }

  async delete(): Promise<void> {
    const method = this.spec.delete;
    if (!method) return;
    for (const call of this.live ? callsAt('before delete', this.subject, this.live) : [])
      await this.write(call);
    const exchange = await this.write(bodilessRequest(this.subject, method));
    for (let round = 1; await this.read(); round++) {
      if (round >= RETRIES.attempts.notYetShown)
        throw this.client.refusal(exchange, 'It is still there after its delete');
      await this.client.pause(round);
    }
  }

  private get desired(): Values {
    const { spec, trial } = this;
    return reconcile(spec, { config: trial.values, omitted: 'reset' }, identityOf(trial, trial.values))
      .desired;
  }

  private async until(awaited: string, isDone: (round: number) => Promise<boolean>): Promise<void> {
    const minutes = Math.max(...(Object.values(this.spec.timeoutMinutes) as number[]));
    const deadline = Date.now() + minutes * 60_000;
    for (let round = 1; !(await isDone(round)); round++) {
      if (Date.now() > deadline) throw new Error(`Waited ${minutes} minutes for ${awaited}.`);
      await this.client.pause(round);
    }
  }

  /** Waits for what a write has started, and gives what is then known of the resource. */
  private async finish(request: Request, first: Exchange): Promise<Values> {
    const { spec, subject, client } = this;
    const [written, head] = [objectIn(request, first.reply), headOf(first)];
    const isOperation = request.async && spec.operation;
    const reply = asObject(parseJson(first.reply.body));
    const named = { ...subject, identity: { ...this.identity, op_id: textOf(reply.name) } };
    const poll = isOperation
      ? requestFor(named, { verb: 'GET', url: isOperation.url ?? '' })
      : isAccepted(request, head) && pollOf(subject, reply, head);
    if (!poll) return withLocation(spec, written, head);
    let [last, operation] = [first, reply];
    await this.until(`the end of ${client.describe(first)}`, async (round) => {
      if (round > 1 || !isOperation) last = await this.send(poll);
      if (last.reply.status >= 400 || last.reply.status === 0) throw client.refusal(last);
      operation = asObject(parseJson(last.reply.body));
      const progress = isOperation
        ? operationProgress(isOperation, operation)
        : acceptedProgress(spec, operation, headOf(last));
      if (progress?.state === 'failed') throw client.refusal(first, progress.detail);
      return progress?.state !== 'pending';
    });
    if (!isOperation) return acceptedResult(spec, operation, headOf(last));
    const link = entry(operation, 'targetLink') ?? getPath(operation, 'metadata.target');
    return asObject(entry(operation, 'response') ?? { name: link ?? '' });
  }
}

function objectIn({ reshape }: Request, { body }: Reply): Values {
  const value = parseJson(body);
  try {
    return asObject(reshape ? reshape(value ?? null) : value);
  } catch {
    // The callers tell a reply that holds nothing by what they look for in it.
    return {};
  }
}
