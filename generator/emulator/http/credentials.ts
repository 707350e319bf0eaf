// The products that have a credential of their own: a request must carry one, in the place that the definition declares.
import type { IncomingHttpHeaders } from 'node:http';
import { accessSettings, credentialVariables } from '../../compiler/model/auth.js';
import type { Product } from '../../compiler/model/types.js';
import { entry, textOf, type Auth } from '../../core/index.js';
import { ApiError } from '../api/errors.js';
import { globalHost, globalUrl, withoutScheme } from '../api/router.js';
import type { Address } from './incoming.js';
import { basicPair, TOKEN_PATH, type Tokens } from './tokens.js';

export const DUMMY_TOKEN = 'emulator-dummy-token';

const secretOf = ({ id }: Product) => `${DUMMY_TOKEN}-${id}`;

/** They take the place of any real credential in the user's environment. */
export function dummyCredential(product: Product, url: string): Record<string, string> {
  if (product.auth.type === 'google') return {};
  const hasTwoParts = product.auth.type === 'basic' || product.auth.type === 'oauth2';
  const tokenUrl = accessSettings(product).find(({ role }) => role === 'token_url');
  return {
    ...credentialVariables(product, `${hasTwoParts ? 'emulator-user:' : ''}${secretOf(product)}`),
    ...(tokenUrl && { [tokenUrl.variable]: url + TOKEN_PATH }),
  };
}

export const bearerOf = ({ authorization = '' }: IncomingHttpHeaders): string | undefined =>
  /^Bearer (.+)$/i.exec(authorization)?.[1];

/** The secret, and where it is to be. */
function presented(
  auth: Auth,
  headers: IncomingHttpHeaders,
  { query }: Address,
): [string | undefined, string] {
  const { type, header = '', prefix = '' } = auth;
  if (type === 'basic') return [basicPair(headers)?.[1], 'a user name and a password (Basic)'];
  if (type !== 'api_key') return [bearerOf(headers), 'a bearer token'];
  if (auth.query) return [textOf(entry(query, auth.query)), `a key in the query parameter ${auth.query}`];
  const value = String(headers[header.toLowerCase()] ?? '');
  return [
    value.startsWith(prefix) ? value.slice(prefix.length) : undefined,
    `a key in the header ${header}${prefix && `, after "${prefix}"`}`,
  ];
}

export class Credentials {
  constructor(
    private readonly products: Product[],
    private readonly tokens: Tokens,
  ) {}

  /** Several products may share a base URL. */
  private ownersOf({ host, path }: Address): Product[] {
    const matches = this.products.flatMap((product) => {
      const base = withoutScheme(product.baseUrl);
      const isBelow = (host + path).startsWith(base) || (globalHost(host) + path).startsWith(globalUrl(base));
      return isBelow ? [{ product, length: globalUrl(base).length }] : [];
    });
    const longest = Math.max(...matches.map(({ length }) => length));
    return matches.filter(({ length }) => length === longest).map(({ product }) => product);
  }

  /** Any secret passes, but for a token that has expired and the emulator's own dummy for another product. */
  private refusalBy(
    product: Product | undefined,
    headers: IncomingHttpHeaders,
    address: Address,
  ): ApiError | undefined {
    if (!product || product.auth.type === 'google') return this.tokens.refusalFor(bearerOf(headers));
    if (product.auth.type === 'none') return undefined;
    const [secret, place] = presented(product.auth, headers, address);
    if (!secret) return new ApiError(401, `${product.name} needs ${place}.`);
    if (secret.startsWith(DUMMY_TOKEN) && secret !== secretOf(product))
      return new ApiError(401, `This credential is not for ${product.name}.`);
    if (product.auth.type !== 'oauth2' || this.tokens.isCurrent(secret)) return undefined;
    return new ApiError(401, `${product.name} needs a token from ${TOKEN_PATH} that has not expired.`);
  }

  /** Takes a key out of the address's query, so that it is neither served nor logged. */
  admit(headers: IncomingHttpHeaders, address: Address): ApiError | undefined {
    const owners = this.ownersOf(address);
    const refusals = (owners.length > 0 ? owners : [undefined]).map((owner) =>
      this.refusalBy(owner, headers, address),
    );
    for (const { auth } of owners)
      if (auth.type === 'api_key' && auth.query) Reflect.deleteProperty(address.query, auth.query);
    return refusals.every(Boolean) ? refusals[0] : undefined;
  }
}
