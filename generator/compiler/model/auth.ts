// How a product is reached: its credential, and the settings through which users give it.
import type { AccessSetting, Auth } from '../../core/index.js';
import type { ApiDefinition } from '../keys/api.js';
import { snakeCase } from './names.js';
import type { Product } from './types.js';

export const CLOUD_PLATFORM = 'https://www.googleapis.com/auth/cloud-platform';

const variableOf = (product: { name: string }, role: string) =>
  `${snakeCase(product.name)}_${role}`.toUpperCase();

/** A token URL on the API's own host moves with the endpoint, or a self-hosted server's secret would go to the default. */
function movable(tokenUrl: string, { versions }: ApiDefinition): string {
  const origin = /^https?:\/\/[^/]+(?=\/)/.exec(tokenUrl)?.[0];
  const bases = versions.map(({ base_url: base }) => base);
  const [base] = bases;
  if (base && bases.length === 1 && tokenUrl.startsWith(base)) return `./${tokenUrl.slice(base.length)}`;
  return origin && bases.some((each) => each.startsWith(`${origin}/`))
    ? tokenUrl.slice(origin.length)
    : tokenUrl;
}

export function buildAccess(
  definition: ApiDefinition,
  followsGoogle: boolean,
): Pick<Product, 'auth' | 'isGoogle' | 'endpointVariable' | 'scopes'> {
  const { auth: written, scopes = [] } = definition;
  const { type = followsGoogle ? 'google' : 'none', token_url: tokenUrl, ...places } = written ?? {};
  if (type === 'google')
    return {
      auth: { type, ...(written && { anyHost: true }) },
      isGoogle: true,
      endpointVariable: `GOOGLE_${variableOf(definition, 'custom_endpoint')}`,
      scopes: scopes.length > 0 ? scopes : [CLOUD_PLATFORM],
    };
  return {
    auth: { type, ...places, ...(tokenUrl && { tokenUrl: movable(tokenUrl, definition) }) },
    isGoogle: followsGoogle,
    endpointVariable: variableOf(definition, 'endpoint'),
    scopes,
  };
}

/** Its base URL is not Google's, so only an endpoint that the user sets gets Google's credentials. */
export const hasForeignHost = ({ auth, baseUrl }: Product): boolean =>
  auth.type === 'google' && !auth.anyHost && !/^https:\/\/[\w{}.-]+\.googleapis\.com(:443)?\//i.test(baseUrl);

/** The parts of each kind of credential. The last is the secret one. */
const CREDENTIALS = {
  api_key: { api_key: 'The API key.' },
  bearer: { token: 'The bearer token.' },
  basic: { username: 'The user to sign in as.', password: "That user's password." },
  oauth2: { client_id: "The OAuth client's id.", client_secret: "The OAuth client's secret." },
  none: {},
  google: {},
} satisfies Record<Product['auth']['type'], Record<string, string>>;

/** `spell` names each after its role. A product that takes Google's credentials has none: it shares the package's. */
export function accessSettings(product: Product, spell = (role: string) => role): AccessSetting[] {
  if (product.auth.type === 'google') return [];
  const { type, tokenUrl } = product.auth;
  const secret = Object.keys(CREDENTIALS[type]).at(-1);
  return Object.entries({
    endpoint: `The API's base URL. Defaults to \`${product.baseUrl}\`.`,
    ...CREDENTIALS[type],
    ...(tokenUrl && {
      token_url: `Where tokens are issued, perhaps relative to the endpoint. Defaults to \`${tokenUrl}\`.`,
    }),
    ca_file: "The path of a PEM file of certificate authorities to trust, beside the system's.",
  }).map(([role, description]) => ({
    role,
    name: spell(role),
    variable: variableOf(product, role),
    ...(role === secret && { secret: true }),
    description,
  }));
}

/** The settings that a first configuration shows. */
export const firstSettings = (settings: AccessSetting[]): AccessSetting[] =>
  settings.filter(({ role }) => role !== 'ca_file' && role !== 'token_url');

/** What a runtime is told of a product's own credential, if it has one. */
export const authSpecOf = (product: Product, spell?: (role: string) => string): Auth | undefined =>
  product.auth.type === 'google' ? undefined : { ...product.auth, settings: accessSettings(product, spell) };

/** In snake_case, for the tools whose settings all stand in one provider. */
export const settingName = (product: Product, role: string): string =>
  product.isNamesake ? role : `${snakeCase(product.name)}_${role}`;

/** The variables that give every tool a credential. One of two parts is written `user:password` or `id:secret`. */
export function credentialVariables(product: Product, credential: string): Record<string, string> {
  if (product.auth.type === 'google')
    return { GOOGLE_OAUTH_ACCESS_TOKEN: credential, GCP_ACCESS_TOKEN: credential };
  const [first, second] = Object.keys(CREDENTIALS[product.auth.type]).map((role) =>
    variableOf(product, role),
  );
  if (!first || !second) return first ? { [first]: credential } : {};
  const [name = '', ...secret] = credential.split(':');
  return { [first]: name, [second]: secret.join(':') };
}
