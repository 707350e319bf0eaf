import { gaxios } from 'google-auth-library';
import {
  asList,
  asObject,
  fillEndpoint,
  fillUrl,
  getPath,
  isObject,
  parseJson,
  textOf,
  withQuery,
} from '../../../../generator/core/index.js';
import type { Identity, Listing, Request, ResourceSpec, Values } from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { ProductTable } from '../tables.js';
import type { Clock } from './clock.js';
import type { Credentials } from './credentials.js';
import { ApiError, hasStatus, isEcho, isLostRace, messageOf } from './errors.js';

const MAX_ATTEMPTS = 10;
const MAX_UNREACHABLE_ATTEMPTS = 3;
const TRANSIENT_STATUSES = [0, 429, 500, 502, 503];
// A request that is sent just before the step's limit still gets a chance to be answered.
const SHORTEST_REQUEST_MS = 5000;

export interface Connection {
  settings: Settings;
  credentials: Credentials;
  product: ProductTable;
  userAgent: string;
}

/** One product's API, as seen from one resource during one step. */
export class Api {
  /** A write of this step may have taken effect although it failed. */
  hasLostWrite = false;

  constructor(
    private readonly connection: Connection,
    private readonly identity: Identity,
    readonly clock: Clock,
    private readonly retryOn: ResourceSpec['retryOn'] = [],
  ) {}

  /** Unless `repeatable`, an attempt that may have arrived is the last. */
  async send(request: Request, repeatable = true): Promise<Values> {
    let [lost, reauthenticated] = [false, false];
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(request);
      } catch (cause) {
        if (!(cause instanceof ApiError)) throw cause;
        cause.followsLostAttempt = lost;
        lost ||= cause.mayHaveArrived;
        this.hasLostWrite ||= lost && request.verb !== 'GET';
        if (cause.status === 401 && !reauthenticated) {
          reauthenticated = true;
          this.connection.credentials.forget();
          continue;
        }
        const limit = cause.isUnreachable ? MAX_UNREACHABLE_ATTEMPTS : MAX_ATTEMPTS;
        if (!this.isTransient(cause) || attempt >= limit || (lost && !repeatable)) throw cause;
        await this.clock.backOff(attempt, cause);
      }
    }
  }

  /** Like `send`, but a 404 gives nothing. */
  async find(request: Request): Promise<Values | undefined> {
    return this.send(request).catch((cause: unknown) => {
      if (hasStatus(cause, 404)) return undefined;
      throw cause;
    });
  }

  async list(listing: Listing): Promise<Values[]> {
    const url = fillUrl(listing.url, this.identity);
    const items: Values[] = [];
    const tokens = new Set<string>();
    for (let token = ''; !tokens.has(token);) {
      tokens.add(token);
      const page = await this.send({
        verb: 'GET',
        url: token ? withQuery(url, listing.tokenParameter, token) : url,
      });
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
        if (!(isLostRace(cause) || isEcho(cause)) || attempt >= MAX_ATTEMPTS) throw cause;
        await this.clock.backOff(attempt, cause);
      }
    }
  }

  private isTransient({ status, message }: ApiError): boolean {
    return (
      TRANSIENT_STATUSES.includes(status) ||
      (this.retryOn ?? []).some(
        (rule) => rule.status === status && message.toLowerCase().includes(rule.message?.toLowerCase() ?? ''),
      )
    );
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

  private async attempt({ verb, url: path, body }: Request): Promise<Values> {
    const url = this.endpoint() + path;
    const title = `${verb} ${url}`;
    const reply = await gaxios
      .request<string>({
        method: verb,
        url,
        headers: await this.headers(body !== undefined),
        data: body && JSON.stringify(body),
        responseType: 'text',
        redirect: 'manual',
        validateStatus: () => true,
        timeout: Math.min(
          this.connection.settings.requestMilliseconds,
          Math.max(Math.ceil(this.clock.remaining), SHORTEST_REQUEST_MS),
        ),
      })
      .catch((cause: unknown) => {
        // The library's error holds the request's headers, so only its words are kept.
        const words = messageOf(cause)
          .replace(/^request to \S+ failed, reason: /, '')
          .replace(/^The operation was aborted\.$/, 'the request timed out');
        throw new ApiError(`${title}: ${words}`, 0, String((cause as gaxios.GaxiosError).code));
      });
    if (reply.status >= 300)
      throw ApiError.fromReply(title, reply.status, reply.data, reply.headers.get('retry-after'));
    const object = reply.data.trim() === '' ? {} : parseJson(reply.data);
    if (!isObject(object)) throw new Error(`${title}: the reply is not a JSON object; check the endpoint`);
    return object;
  }
}
