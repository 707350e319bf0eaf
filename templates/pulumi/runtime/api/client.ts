import { gaxios } from 'google-auth-library';
import { messageOf } from '../../../../generator/core/failures.js';
import {
  asList,
  asObject,
  fillEndpoint,
  fillUrl,
  getPath,
  isObject,
  jsonText,
  parseJson,
  RETRIES,
  textOf,
  unreachedBy,
  withQuery,
} from '../../../../generator/core/index.js';
import type { Identity, Listing, Request, RetryRule, Values } from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { ProductTable } from '../tables.js';
import type { Clock } from './clock.js';
import type { Credentials } from './credentials.js';
import { ApiError, isContested } from './errors.js';

export interface Connection {
  settings: Settings;
  credentials: Credentials;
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

  async list(listing: Listing): Promise<Values[]> {
    const url = fillUrl(listing.url, this.identity);
    const items: Values[] = [];
    const tokens = new Set<string>();
    for (let token = ''; !tokens.has(token);) {
      tokens.add(token);
      const page = await this.read(
        { verb: 'GET', url: token ? withQuery(url, listing.tokenParameter, token) : url },
        () => true,
      );
      const unreached = unreachedBy(page).join(', ');
      if (unreached)
        throw new Error(`the list at ${url} is incomplete: the server cannot reach ${unreached}`);
      for (const item of asList(getPath(page, listing.itemsPath))) items.push(asObject(item));
      token = textOf(getPath(page, listing.nextTokenPath));
      if (token === '') return items;
    }
    throw new Error(`the list at ${url} repeats a page token, so it would never end`);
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
    // Failures count against their own limit, so that one 503 does not end a long wait for something else.
    const failures = new Map<number, number>();
    let [lost, reauthenticated] = [false, false];
    for (let attempt = 1; ;) {
      try {
        return await this.attempt(request, how);
      } catch (cause) {
        if (!(cause instanceof ApiError)) throw cause;
        cause.followsLostAttempt = lost;
        lost ||= cause.mayHaveArrived && !how.holds;
        if (lost) this.wrote = this.hasLostWrite = true;
        if (cause.status === 401 && !reauthenticated) {
          reauthenticated = true;
          this.connection.credentials.forget();
          continue;
        }
        const count = (failures.get(cause.attempts) ?? 0) + 1;
        failures.set(cause.attempts, count);
        if (count === cause.attempts || (lost && how.atMostOnce)) throw cause;
        await this.clock.beforeRetry(attempt++, cause);
      }
    }
  }

  private endpoint(): string {
    const { settings, product } = this.connection;
    const custom =
      textOf(settings.configured(product.endpointSetting)) || settings.environment[product.endpointVariable];
    const universe = settings.text('universeDomain') ?? 'googleapis.com';
    const endpoint = fillEndpoint(
      custom || product.baseUrl.replace('.googleapis.com/', () => `.${universe}/`),
      this.identity,
    );
    if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint))
      throw new Error(
        `${product.endpointSetting} or ${product.endpointVariable} must be an http or https URL`,
      );
    return endpoint.endsWith('/') ? endpoint : `${endpoint}/`;
  }

  private async headers(hasBody: boolean): Promise<Headers> {
    const { settings, credentials, product, userAgent } = this.connection;
    const headers = await credentials.headers(product.scopes);
    headers.set('user-agent', userAgent);
    if (hasBody) headers.set('content-type', 'application/json');
    const payer = settings.text('billingProject') ?? this.identity.project;
    if (payer && settings.flag('userProjectOverride')) headers.set('x-goog-user-project', payer);
    return headers;
  }

  private async attempt(
    { verb, url: path, body }: Request,
    { holds, retryOn = [] }: Exchange,
  ): Promise<Values | undefined> {
    // A write in flight is left to finish, or nobody would know whether it arrived.
    const patience = holds
      ? Math.max(this.clock.remaining, RETRIES.seconds.shortestRequest * 1000)
      : Infinity;
    const url = this.endpoint() + path;
    const title = `${verb} ${url}`;
    const reply = await gaxios
      .request<string>({
        method: verb,
        url,
        headers: await this.headers(body !== undefined),
        data: body && jsonText(body),
        responseType: 'text',
        redirect: 'manual',
        validateStatus: () => true,
        timeout: Math.min(this.connection.settings.requestMilliseconds, Math.ceil(patience)),
      })
      .catch((cause: unknown) => {
        // The library's error holds the request's headers, so only its words are kept.
        const words = messageOf(cause)
          .replace(/^request to \S+ failed, reason: /, '')
          .replace(/^The operation was aborted\.$/, 'the request timed out');
        throw ApiError.fromNetwork(`${title}: ${words}`, String((cause as gaxios.GaxiosError).code));
      });
    if (reply.status >= 300) throw ApiError.fromReply(title, reply, [...retryOn, ...this.retryOn]);
    const text = reply.status === 204 ? '{}' : reply.data.trim();
    if (text === '' && !holds) return undefined;
    const object = parseJson(text);
    if (!isObject(object) || Object.keys(object).join() === 'error' || (holds && !holds(object)))
      throw ApiError.fromBadReply(title);
    return object;
  }
}
