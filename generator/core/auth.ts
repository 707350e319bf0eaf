// How a product's own credential is put on a request.
import { escapeText } from './identity.js';
import type { Request } from './shaping.js';
import type { AccessSetting, Auth } from './spec.js';

/** By role, such as `username`: what the user's settings and environment give. */
export type Credential = Readonly<Record<string, string | undefined>>;

const WEB_ADDRESS = /^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/;

export const settingOf = ({ settings = [] }: Auth, role: string): AccessSetting =>
  settings.find((setting) => setting.role === role) ?? { role, name: role, variable: '' };

/** Where a user gives it. */
export const namesOf = ({ name, variable }: AccessSetting): string => `${name} (or ${variable})`;

function partOf(auth: Auth, given: Credential, role: string): string {
  const setting = settingOf(auth, role);
  // A password may end in a space. A value that was read from a file often ends in a line break.
  const value = (role === 'password' ? given[role]?.replace(/[\r\n]+$/, '') : given[role]?.trim()) ?? '';
  if (value === '')
    throw new Error(`a credential is missing: set ${setting.name}, or the variable ${setting.variable}`);
  const isBasic = role === 'username' || role === 'password';
  // A library's error for a malformed header would quote it.
  if (!isBasic && !/^[ -~]+$/.test(value))
    throw new Error(`${namesOf(setting)} must be one line of ASCII text`);
  if (role === 'username' && value.includes(':')) throw new Error(`${namesOf(setting)} cannot hold a colon`);
  return value;
}

const pairOf = (name: string, secret: string) => Buffer.from(`${name}:${secret}`).toString('base64');

/** For `oauth2`, `given.token` is the access token. */
export function signed(request: Request, auth: Auth, given: Credential): Request {
  if (auth.type === 'none') return request;
  const part = (role: string) => partOf(auth, given, role);
  const inHeader = (name: string, value: string, ...secrets: string[]): Request => ({
    ...request,
    headers: { ...request.headers, [name.toLowerCase()]: value },
    secrets: [...(request.secrets ?? []), ...secrets],
  });
  if (auth.type === 'basic') {
    const pair = pairOf(part('username'), part('password'));
    return inHeader('authorization', `Basic ${pair}`, pair, part('password'));
  }
  if (auth.type !== 'api_key') return inHeader('authorization', `Bearer ${part('token')}`, part('token'));
  const key = part('api_key');
  if (!auth.query) return inHeader(auth.header ?? '', (auth.prefix ?? '') + key, key);
  const query = [request.query, `${escapeText(auth.query)}=${escapeText(key)}`].filter(Boolean).join('&');
  return { ...request, query, secrets: [...(request.secrets ?? []), key] };
}

/** A POST of a form. */
export interface TokenRequest extends Request {
  form: string;
}

/**
 * The client credentials grant, with the secret in a header and then in the form.
 * Servers differ in which they take, so the second is for one that refuses the first.
 */
export function tokenRequests(
  auth: Auth,
  given: Credential,
  endpoint: string,
  scopes: string[],
): TokenRequest[] {
  const [id, secret] = [partOf(auth, given, 'client_id'), partOf(auth, given, 'client_secret')];
  const pair = pairOf(escapeText(id), escapeText(secret));
  const written = given.token_url || (auth.tokenUrl ?? '');
  const url = URL.canParse(written, endpoint) ? new URL(written, endpoint).href : '';
  if (!WEB_ADDRESS.test(url.split('?')[0] ?? ''))
    throw new Error(
      `${namesOf(settingOf(auth, 'token_url'))} must be an http or https URL, without a password`,
    );
  const request = { verb: 'POST', url, secrets: [pair, secret] };
  const headers = { accept: 'application/json', 'content-type': 'application/x-www-form-urlencoded' };
  const form = `grant_type=client_credentials${scopes.length > 0 ? `&scope=${escapeText(scopes.join(' '))}` : ''}`;
  return [
    { ...request, headers: { ...headers, authorization: `Basic ${pair}` }, form },
    { ...request, headers, form: `${form}&client_id=${escapeText(id)}&client_secret=${escapeText(secret)}` },
  ];
}

/** What to do about a 401 or a 403. */
export function adviceOn({ type, settings = [] }: Auth): string {
  if (type === 'none')
    return "No credential was sent. If the API needs one, say which in the definition's `auth`.";
  const parts = settings.filter(({ role }) => !['endpoint', 'token_url', 'ca_file'].includes(role));
  const names = parts.map(namesOf).join(' and ');
  return `Check ${names}, and what that account may do.`;
}

/** Messages show an endpoint, so it may hold no password. */
export function checkedEndpoint(auth: Auth, endpoint: string): string {
  if (!WEB_ADDRESS.test(endpoint))
    throw new Error(
      `${namesOf(settingOf(auth, 'endpoint'))} must be an http or https URL, without a password or a query`,
    );
  return endpoint.endsWith('/') ? endpoint : `${endpoint}/`;
}
