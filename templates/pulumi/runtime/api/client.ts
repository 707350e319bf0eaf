import { messageOf } from '../../../../generator/core/failures.js';
import {
  addressOf,
  asObject,
  fillEndpoint,
  isObject,
  isPlain,
  jsonText,
  overlay,
  Pager,
  parseJson,
  plainReply,
  readOfItem,
  RETRIES,
  withoutSecrets,
} from '../../../../generator/core/index.js';
import type {
  Head,
  Identity,
  Listing,
  Request,
  RetryRule,
  Subject,
  Values,
} from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { ProductTable } from '../tables.js';
import type { Access } from './access.js';
import type { Clock } from './clock.js';
import { ApiError, isContested, isMissing, unlessNotFound } from './errors.js';

export interface Connection {
  settings: Settings;
  credentials: Access;
  product: ProductTable;
  userAgent: string;
}

interface Exchange {
  /** Tells a reply that holds what a read asked for. A write has none. */
  holds?: (reply: Values) => boolean;
  /** Forbids repeating an attempt that may have arrived. */
  atMostOnce?: boolean;
  retryOn?: RetryRule[];
}

/** One product's API, as seen from one resource during one step. */
export class Api {
  /** The server took a write of this step, or may have. */
  wrote = false;
  /** A write of this step may have taken effect although it failed. */
  hasLostWrite = false;
  /** That of the last reply. */
  head: Head = { status: 0, url: '', header: () => '' };

  constructor(
    private readonly connection: Connection,
    private readonly identity: Identity,
    readonly clock: Clock,
    private readonly retryOn: RetryRule[] = [],
  ) {}

  aftermath(): Api {
    return new Api(this.connection, this.identity, this.clock.aftermath(), this.retryOn);
  }

  async read(request: Request, holds: (reply: Values) => boolean, retryOn?: RetryRule[]): Promise<Values> {
    return asObject(await this.exchange(request, { holds, retryOn }));
  }

  /** Gives nothing if the reply claims success and has no body, which a proxy can send too. */
  async write(request: Request, atMostOnce = false): Promise<Values | undefined> {
    const reply = await this.exchange(request, { atMostOnce });
    this.wrote = true;
    return reply;
  }

  async list(listing: Listing, subject: Subject = { identity: this.identity }): Promise<Values[]> {
    const pager = new Pager(subject, listing);
    while (pager.request) {
      const page = await this.read(pager.request, () => true).catch((cause: unknown) => {
        if (!pager.mayBeMissing || !isMissing(cause)) throw cause;
      });
      if (page) pager.take(page, this.head);
      else pager.end();
    }
    const items: Values[] = [];
    for (const item of pager.items) {
      const one = readOfItem(subject, item);
      const live = one ? await this.read(one.request, one.holds).catch(unlessNotFound) : asObject(item);
      if (live) items.push(one ? overlay(one.named, live) : live);
    }
    return items;
  }

  /** Starts a read-and-write again whenever someone else, or a lost attempt of ours, wrote first. */
  async untilUncontested<T>(readAndWrite: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await readAndWrite();
      } catch (cause) {
        if (!isContested(cause) || attempt >= RETRIES.attempts.conflict) throw cause;
        await this.clock.beforeRetry(attempt, cause);
      }
    }
  }

  private async exchange(request: Request, how: Exchange): Promise<Values | undefined> {
    const { credentials, product } = this.connection;
    // Failures count against their own limit, so that one 503 does not end a long wait for something else.
    const failures = new Map<number, number>();
    let [lost, reauthenticated] = [false, false];
    for (let attempt = 1; ;) {
      let sent = request;
      try {
        // A URL that is not below the endpoint is refused before any credential is looked for.
        this.addressOf(request);
        sent = await credentials.sign(request, product, this.identity);
        return await this.attempt(sent, how);
      } catch (cause) {
        if (!(cause instanceof ApiError)) throw cause;
        cause.message = withoutSecrets(cause.message, sent);
        const advice = [401, 403].includes(cause.status) && credentials.advice(product);
        if (advice) cause.message += `\n${advice}`;
        cause.followsLostAttempt = lost;
        lost ||= cause.mayHaveArrived && !how.holds;
        if (lost) this.wrote = this.hasLostWrite = true;
        if (cause.status === 401 && !reauthenticated && credentials.forget(product)) {
          reauthenticated = true;
          continue;
        }
        const count = (failures.get(cause.attempts) ?? 0) + 1;
        failures.set(cause.attempts, count);
        if (count === cause.attempts || (lost && how.atMostOnce)) throw cause;
        await this.clock.beforeRetry(attempt++, cause);
      }
    }
  }

  private addressOf(request: Request): [shown: string, sent: string] {
    const { credentials, product } = this.connection;
    const baseUrl = fillEndpoint(product.baseUrl, this.identity);
    return addressOf(request, credentials.endpoint(product, this.identity), baseUrl);
  }

  private async attempt(request: Request, { holds, retryOn = [] }: Exchange): Promise<Values | undefined> {
    // A write in flight is left to finish, or nobody would know whether it arrived.
    const patience = holds
      ? Math.max(this.clock.remaining, RETRIES.seconds.shortestRequest * 1000)
      : Infinity;
    const { verb, body, reshape } = request;
    const { credentials, settings, userAgent } = this.connection;
    const [shown, url] = this.addressOf(request);
    const title = `${verb} ${shown}`;
    const reply = await credentials.transport.send({
      title,
      verb,
      url,
      headers: {
        'user-agent': userAgent,
        accept: 'application/json',
        ...(body && { 'content-type': 'application/json' }),
        ...request.headers,
      },
      text: body && jsonText(body),
      milliseconds: Math.min(settings.requestMilliseconds, patience),
    });
    this.head = { status: reply.status, url: shown, header: (name) => reply.headers.get(name) ?? '' };
    if (reply.status >= 300)
      throw ApiError.fromReply(title, reply, [...retryOn, ...this.retryOn], request.replies);
    const text = reply.status === 204 ? '{}' : reply.data.trim();
    if (!holds && isPlain(request, text)) return plainReply(request, reply.status, text);
    if (text === '' && !holds) return undefined;
    let object = text === '' && reply.status === 202 ? {} : parseJson(text);
    if (object === undefined || Object.keys(asObject(object)).join() === 'error')
      throw ApiError.fromBadReply(title);
    try {
      if (reshape && reply.status !== 204) object = reshape(object);
    } catch (cause) {
      // The server took the write, so it is not sent again: a read tells what came of it.
      if (!holds) return undefined;
      throw ApiError.fromBadReply(title, messageOf(cause));
    }
    if (!isObject(object) || (holds && !holds(object))) throw ApiError.fromBadReply(title);
    return object;
  }
}
