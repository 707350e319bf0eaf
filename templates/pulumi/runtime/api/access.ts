// Where a product's requests go, and how its credential is put on them.
import {
  adviceOn,
  checkedEndpoint,
  entry,
  fillEndpoint,
  namesOf,
  parseJson,
  settingOf,
  signed,
  textOf,
  tokenRequests,
  withoutSecrets,
  type Auth,
  type Credential,
  type Identity,
  type Request,
} from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { ProductTable } from '../tables.js';
import { time } from './clock.js';
import { ApiError } from './errors.js';
import { Transport } from './transport.js';
import { withAuthorities } from './trust.js';

export interface Access {
  readonly transport: Transport;
  /** It ends in a slash. */
  endpoint(product: ProductTable, identity: Identity): string;
  sign(request: Request, product: ProductTable, identity: Identity): Promise<Request>;
  /** Drops a token that the server refused, and tells whether another can be had. */
  forget(product: ProductTable): boolean;
  /** What to do about a 401 or a 403. */
  advice(product: ProductTable): string | undefined;
}

interface Grant {
  token: string;
  renewAt: number;
}

/** A token is renewed this long before it expires, or halfway through a shorter life. */
const RENEWAL_SECONDS = 30;

/** For one product that has a credential of its own. */
export class OwnAccess implements Access {
  readonly transport = new Transport(() => this.authorities());
  private grant?: Promise<Grant>;

  constructor(
    private readonly auth: Auth,
    private readonly settings: Settings,
  ) {}

  private get given(): Credential {
    const { auth, settings } = this;
    return Object.fromEntries(
      (auth.settings ?? []).map(({ role, name, variable }) => {
        // A default in its place could send the credential to another server.
        if (settings.isUnknown(name)) throw new Error(`the provider's ${name} is not known yet`);
        return [role, textOf(settings.configured(name)) || settings.environment[variable]];
      }),
    );
  }

  private authorities(): string[] | undefined {
    const file = this.given.ca_file;
    return file
      ? withAuthorities(file, namesOf(settingOf(this.auth, 'ca_file')), this.settings.environment)
      : undefined;
  }

  endpoint({ baseUrl }: ProductTable, identity: Identity): string {
    return fillEndpoint(checkedEndpoint(this.auth, this.given.endpoint?.trim() || baseUrl), identity);
  }

  async sign(request: Request, product: ProductTable): Promise<Request> {
    if (this.auth.type !== 'oauth2') return signed(request, this.auth, this.given);
    const held = this.grant;
    const isStale = held && (await held).renewAt < time.now();
    // Calls that run side by side share one renewal.
    if (isStale && this.grant === held) this.grant = undefined;
    this.grant ??= this.renew(product).catch((cause: unknown) => {
      this.grant = undefined;
      throw cause;
    });
    return signed(request, this.auth, { token: (await this.grant).token });
  }

  /** Trying a wrong password again may lock the account. */
  forget(): boolean {
    this.grant = undefined;
    return this.auth.type === 'oauth2';
  }

  advice(): string {
    return adviceOn(this.auth);
  }

  private async renew(product: ProductTable): Promise<Grant> {
    const title = 'cannot get an access token';
    let refusal = '';
    for (const request of tokenRequests(this.auth, this.given, this.endpoint(product, {}), product.scopes)) {
      const { url, headers = {}, form } = request;
      const milliseconds = this.settings.requestMilliseconds;
      const { status, data } = await this.transport
        .send({ title, verb: 'POST', url, headers, text: form, milliseconds })
        .catch((cause: unknown) => {
          throw cause instanceof ApiError && cause.attempts > 1 ? ApiError.unavailable(cause.message) : cause;
        });
      const text = (key: string) => textOf(entry(parseJson(data), key));
      if (status < 300 && text('access_token')) {
        const seconds = Number(text('expires_in')) || Infinity;
        const renewAt = time.now() + Math.max(seconds - RENEWAL_SECONDS, seconds / 2) * 1000;
        return { token: text('access_token'), renewAt };
      }
      const reason = text('error_description') || text('error') || 'no token';
      refusal = withoutSecrets(`${title}: ${url} answered ${status}: ${reason}`, request);
      if (status === 429 || status >= 500) throw ApiError.unavailable(refusal);
      if (status !== 400 && status !== 401) break;
    }
    throw new Error(`${refusal}. ${this.advice()}`);
  }
}
