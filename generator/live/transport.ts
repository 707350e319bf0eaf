// The one way to a real server. It alone knows the credential, and follows no redirect.
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { rootCertificates } from 'node:tls';
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { accessSettings, authSpecOf, credentialVariables } from '../compiler/model/auth.js';
import type { Product } from '../compiler/model/types.js';
import { messageOf } from '../core/failures.js';
import {
  entry,
  escapeRegex,
  parseJson,
  signed,
  textOf,
  tokenRequests,
  withoutSecrets,
} from '../core/index.js';
import type { Auth, Credential, Request } from '../core/index.js';
import type { Secrets } from './secrets.js';

export interface Call {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string;
}

export interface Reply {
  /** 0 if there was none, and the body then says why. */
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type Transport = (call: Call) => Promise<Reply>;

export interface AccessOptions {
  /** Stands for the product's `base_url`. */
  endpoint: string;
  /** The variable that holds the credential. Defaults to the product's own variables. */
  tokenEnv?: string;
}

const SILENCE_MS = 120_000;

export const succeeded = ({ status }: Reply): boolean => status >= 200 && status < 300;

/** Google's clients send a bearer token. */
export const authOf = (product: Product): Auth => authSpecOf(product) ?? { type: 'bearer' };

export function endpointOf(written: string): string {
  const isPlain = /^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/.test(written);
  if (!isPlain || !URL.canParse(written.replace(/\{\{\w+\}\}/g, 'x')))
    throw new UsageError('--endpoint must be an http or https URL, without a password or a query.');
  const endpoint = written.replace(/\/?$/, '/');
  return endpoint.includes('{{') ? endpoint : new URL(endpoint).href;
}

/** A regional endpoint has a variable in its host. */
export function isBelow(endpoint: string, url: string): boolean {
  const pattern = endpoint.split(/\{\{\w+\}\}-?/).map(escapeRegex);
  return URL.canParse(url) && new RegExp(`^${pattern.join('[a-z0-9-]*')}`).test(new URL(url).href);
}

/** By role. The variable's own name is not shown unless it is one, since a token is easily given in its place. */
function credentialOf(product: Product, tokenEnv: string | undefined): Credential {
  const given = tokenEnv === undefined ? undefined : process.env[tokenEnv];
  if (tokenEnv !== undefined && !given) {
    const name = /^[A-Z][A-Z\d_]*$/.test(tokenEnv) ? tokenEnv : 'that variable';
    throw new UsageError(`--token-env takes the name of a variable, and ${name} is empty or not set.`);
  }
  const { type } = product.auth;
  if (given && type === 'none')
    throw new UsageError(
      `${product.file} has no \`auth\`, so nothing says how to send the credential. Add one, or run \`modsmith probe --write\` to learn it.`,
    );
  if (given && (type === 'basic' || type === 'oauth2') && !given.includes(':'))
    throw new UsageError(`${tokenEnv} must hold ${type === 'basic' ? 'user:password' : 'id:secret'}.`);
  const variables = { ...process.env, ...(given && credentialVariables(product, given)) };
  const own = accessSettings(product).map(({ role, variable }) => [role, variables[variable]] as const);
  return type === 'google' ? { token: given } : Object.fromEntries(own);
}

async function exchange({ method, url, headers, body }: Call, ca?: string[]): Promise<Reply> {
  const length = body === '' && method === 'GET' ? {} : { 'content-length': Buffer.byteLength(body) };
  const options = { method, headers: { ...headers, ...length }, ca, timeout: SILENCE_MS, agent: false };
  try {
    const reply = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = (url.startsWith('https:') ? https : http).request(url, options, resolve);
      request.on('timeout', () => request.destroy(new Error('the request timed out')));
      request.on('error', reject).end(body);
    });
    const entries = Object.entries(reply.headers).map(([name, value]) => [name, String(value)] as const);
    return { status: reply.statusCode ?? 0, headers: Object.fromEntries(entries), body: await text(reply) };
  } catch (cause) {
    return { status: 0, headers: {}, body: messageOf(cause) || String((cause as { code?: string }).code) };
  }
}

/** Throws `UsageError` if the credential is missing or malformed. `secrets` is told of it. */
export function connect(
  product: Product,
  { endpoint, tokenEnv }: AccessOptions,
  secrets: Secrets,
): Transport {
  const [auth, { scopes }] = [authOf(product), product];
  let credential = credentialOf(product, tokenEnv);
  const ca = credential.ca_file ? [...rootCertificates, readFileSync(credential.ca_file, 'utf8')] : undefined;
  const send = async (request: Request, body: string) => {
    const url = [request.url, request.query].filter(Boolean).join(request.url.includes('?') ? '&' : '?');
    const reply = await exchange({ method: request.verb, url, headers: request.headers ?? {}, body }, ca);
    secrets.learn(request.secrets, true);
    // The tools print errors, and do not know the credential that one may quote.
    return succeeded(reply) ? reply : { ...reply, body: withoutSecrets(reply.body, request) };
  };
  const sign = (request: Request) =>
    product.auth.type === 'google' && !credential.token ? request : signed(request, auth, credential);
  const grants = () => tokenRequests(auth, credential, endpoint, scopes);
  try {
    if (auth.type === 'oauth2') grants();
    else sign({ verb: 'GET', url: endpoint });
  } catch (cause) {
    throw new UsageError(`Name the credential's variable with --token-env: ${messageOf(cause)}.`);
  }
  /** The refusal, if there is no new token. */
  async function renewToken(): Promise<Reply | undefined> {
    let reply: Reply | undefined;
    for (const grant of grants()) {
      reply = await send(grant, grant.form);
      const token = textOf(entry(parseJson(reply.body), 'access_token'));
      if (token) return void (credential = { ...credential, token });
    }
    return { status: 401, headers: {}, body: `No token was issued: ${reply?.status} ${reply?.body}` };
  }
  return async ({ method: verb, url, headers, body }) => {
    if (!isBelow(endpoint, url)) throw new Error(`${url} is not below ${endpoint}, so nothing is sent to it`);
    const attempt = () => send(sign({ verb, url, headers }), body);
    if (auth.type !== 'oauth2') return attempt();
    const reply = credential.token ? await attempt() : undefined;
    return reply && reply.status !== 401 ? reply : ((await renewToken()) ?? attempt());
  };
}
