import { existsSync, readFileSync } from 'node:fs';
import { gaxios, GoogleAuth, Impersonated, OAuth2Client, type AuthClient } from 'google-auth-library';
import { messageOf } from '../../../../generator/core/failures.js';
import {
  adviceOn,
  entry,
  fillEndpoint,
  isObject,
  parseJson,
  textOf,
  type Identity,
  type Request,
  type Values,
} from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { ProductTable } from '../tables.js';
import type { Access } from './access.js';
import { Transport } from './transport.js';
import { expandHome } from './trust.js';

const PAYER = 'x-goog-user-project';
const CLOUD_PLATFORM = 'https://www.googleapis.com/auth/cloud-platform';
const BUILT_IN_TOKEN_URL = 'https://oauth2.googleapis.com/token';

/** No message repeats the path, which may be a mangled key or token. */
function readText(path: string, complaint: string): string {
  try {
    const bytes = readFileSync(expandHome(path));
    // PowerShell's `>` writes UTF-16, with a byte order mark.
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(
      bytes,
    );
  } catch (cause) {
    throw new Error(`${complaint} (${(cause as NodeJS.ErrnoException).code ?? ''})`);
  }
}

function readToken(pathOrToken: string): string {
  const isPath = /^(~|\.{0,2}[/\\]|[a-z]:\\)/i.test(pathOrToken) || existsSync(pathOrToken);
  const token = isPath
    ? readText(pathOrToken, 'accessToken names a file that cannot be read').trim()
    : pathOrToken;
  // The error for a malformed header would quote it.
  if (!/^[ -~]+$/.test(token)) throw new Error('accessToken must be one line of ASCII text');
  return token;
}

function readKey(pathOrContents: string): Values {
  const given = pathOrContents.trim();
  const text = given.startsWith('{')
    ? given
    : readText(given, 'the credentials are neither JSON nor the path of a readable file');
  const key = parseJson(text);
  if (!isObject(key)) throw new Error('the credentials are not a JSON key file');
  return key;
}

/** Holds the library's own requests, which carry credentials in their bodies, to the rules of ours. */
class TokenTransport extends gaxios.Gaxios {
  constructor(
    settings: Settings,
    private readonly tokenUrl = '',
  ) {
    super({ redirect: 'manual', timeout: settings.requestMilliseconds });
  }

  // Google's libraries for other languages honour a key's `token_uri`; this one does not.
  override request<T>(options: gaxios.GaxiosOptions = {}): gaxios.GaxiosPromise<T> {
    const isMoved = this.tokenUrl !== '' && String(options.url) === BUILT_IN_TOKEN_URL;
    return super.request<T>(isMoved ? { ...options, url: this.tokenUrl } : options);
  }
}

async function sourceClient(settings: Settings, scopes: string[]): Promise<AuthClient> {
  const universeDomain = settings.text('universeDomain');
  // A setting of either kind beats an environment variable of the other.
  const token = settings.configured('credentials') ? undefined : settings.text('accessToken')?.trim();
  if (token) {
    const transporter = new TokenTransport(settings);
    return new OAuth2Client({ credentials: { access_token: readToken(token) }, universeDomain, transporter });
  }
  const written = settings.text('credentials') ?? settings.environment.GOOGLE_APPLICATION_CREDENTIALS;
  const key = written ? readKey(written) : undefined;
  const clientOptions = { transporter: new TokenTransport(settings, textOf(entry(key, 'token_uri'))) };
  return new GoogleAuth({ scopes, credentials: key, universeDomain, clientOptions }).getClient();
}

async function openClient(settings: Settings, scopes: string[]): Promise<AuthClient> {
  const targetPrincipal = settings.text('impersonateServiceAccount');
  if (!targetPrincipal) return sourceClient(settings, scopes);
  return new Impersonated({
    sourceClient: await sourceClient(settings, [CLOUD_PLATFORM]),
    targetPrincipal,
    targetScopes: scopes,
    delegates: settings
      .list('impersonateServiceAccountDelegates')
      .map((account) => (account.includes('/') ? account : `projects/-/serviceAccounts/${account}`)),
    endpoint:
      settings.environment.GOOGLE_IAM_CREDENTIALS_CUSTOM_ENDPOINT?.replace(/(\/v1)?\/?$/, '') || undefined,
  });
}

/** What the products that take Google's credentials share. Tokens are fetched when first needed. */
export class Credentials implements Access {
  readonly transport = new Transport();
  private readonly clients = new Map<string, Promise<AuthClient>>();

  constructor(private readonly settings: Settings) {}

  private customEndpoint({ endpointSetting = '', endpointVariable = '' }: ProductTable): string | undefined {
    return textOf(this.settings.configured(endpointSetting)) || this.settings.environment[endpointVariable];
  }

  /** A host outside Google gets the credentials only if the user or the definition asks. */
  private isWithheld(product: ProductTable): boolean {
    return product.foreignHost === true && !this.customEndpoint(product);
  }

  endpoint(product: ProductTable, identity: Identity): string {
    const { baseUrl, endpointSetting = '', endpointVariable = '' } = product;
    const universe = this.settings.text('universeDomain') ?? 'googleapis.com';
    const endpoint = fillEndpoint(
      this.customEndpoint(product) || baseUrl.replace('.googleapis.com/', () => `.${universe}/`),
      identity,
    );
    if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint))
      throw new Error(`${endpointSetting} or ${endpointVariable} must be an http or https URL`);
    return endpoint.endsWith('/') ? endpoint : `${endpoint}/`;
  }

  async sign(request: Request, product: ProductTable, identity: Identity): Promise<Request> {
    if (this.isWithheld(product)) return request;
    const { headers: own = {}, secrets = [] } = request;
    const granted = Object.fromEntries(await this.headers(product.scopes));
    const billed =
      this.settings.flag('userProjectOverride') &&
      (this.settings.text('billingProject') ?? own[PAYER] ?? identity.project);
    // The credentials come last, so that no header takes their place. Their quota project is only a default.
    const payer = billed || own[PAYER];
    return {
      ...request,
      headers: { ...own, ...granted, ...(payer && { [PAYER]: payer }) },
      secrets: [...secrets, granted.authorization?.replace(/^Bearer /, '') ?? ''],
    };
  }

  advice(product: ProductTable): string | undefined {
    return this.isWithheld(product) ? adviceOn({ type: 'none' }) : undefined;
  }

  async headers(productScopes: string[]): Promise<Headers> {
    const chosen = this.settings.list('scopes');
    const scopes = chosen.length > 0 ? chosen : productScopes;
    const client = this.clients.get(scopes.join()) ?? openClient(this.settings, scopes);
    this.clients.set(scopes.join(), client);
    try {
      // The library would also charge every request to the `quota_project_id` of a credentials file.
      const authorization = (await (await client).getRequestHeaders()).get('authorization') ?? '';
      const payer = this.settings.environment.GOOGLE_CLOUD_QUOTA_PROJECT;
      const reason = this.settings.text('requestReason');
      return new Headers({
        authorization,
        ...(payer && { [PAYER]: payer }),
        ...(reason && { 'x-goog-request-reason': reason }),
      });
    } catch (cause) {
      this.clients.clear();
      throw new Error(`cannot authenticate with Google: ${messageOf(cause)}`, { cause });
    }
  }

  forget(product: ProductTable): boolean {
    this.clients.clear();
    return !this.isWithheld(product);
  }
}

export const sharedAccess = (settings: Settings): Access => new Credentials(settings);
