import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { gaxios, GoogleAuth, Impersonated, OAuth2Client, type AuthClient } from 'google-auth-library';
import { entry, isObject, parseJson, textOf, type Values } from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import { messageOf } from './errors.js';

const CLOUD_PLATFORM = 'https://www.googleapis.com/auth/cloud-platform';
const BUILT_IN_TOKEN_URL = 'https://oauth2.googleapis.com/token';

/** Editors on Windows save UTF-16, or UTF-8 with a byte order mark. */
function decode(bytes: Buffer): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

// No message here repeats the value, which may be a mangled key.
function readKey(pathOrContents: string): Values {
  let text = pathOrContents.trim();
  if (!text.startsWith('{')) {
    try {
      text = decode(readFileSync(text.replace(/^~(?=\/)/, homedir())));
    } catch (cause) {
      const code = (cause as NodeJS.ErrnoException).code ?? '';
      throw new Error(`the credentials are neither JSON nor the path of a readable file (${code})`);
    }
  }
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
    // The error for a malformed header would quote it.
    if (!/^[ -~]+$/.test(token)) throw new Error('accessToken must be one line of ASCII text');
    const transporter = new TokenTransport(settings);
    return new OAuth2Client({ credentials: { access_token: token }, universeDomain, transporter });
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

/** Tokens for one provider, fetched when first needed. */
export class Credentials {
  private readonly clients = new Map<string, Promise<AuthClient>>();

  constructor(private readonly settings: Settings) {}

  async headers(productScopes: string[]): Promise<Headers> {
    const chosen = this.settings.list('scopes');
    const scopes = chosen.length > 0 ? chosen : productScopes;
    const client = this.clients.get(scopes.join()) ?? openClient(this.settings, scopes);
    this.clients.set(scopes.join(), client);
    try {
      return await (await client).getRequestHeaders();
    } catch (cause) {
      this.forget();
      throw new Error(`cannot authenticate with Google: ${messageOf(cause)}`, { cause });
    }
  }

  forget(): void {
    this.clients.clear();
  }
}
