// OAuth: a token route for key files, refresh tokens and client credentials, and tokens that expire.
import { createVerify, generateKeyPairSync, randomBytes, type KeyObject } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { asObject, entry, parseJson, textOf } from '../../core/index.js';
import { ApiError } from '../api/errors.js';
import { DEFAULT_PROJECT } from '../api/store.js';
import type { Reply } from '../api/types.js';

export const TOKEN_PATH = '/token';

const ISSUED = 'ya29.emulator-';
const JWT_GRANT = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
const ACCOUNT = `emulator@${DEFAULT_PROJECT}.iam.gserviceaccount.com`;

const refusal = (error: string, description: string): Reply => ({
  status: 400,
  body: { error, error_description: description },
});

export function basicPair({ authorization = '' }: IncomingHttpHeaders): string[] | undefined {
  const pair = Buffer.from(/^Basic (.+)$/i.exec(authorization)?.[1] ?? '', 'base64').toString();
  return /^([^:]+):(.+)$/s.exec(pair)?.slice(1);
}

export class Tokens {
  private readonly expiries = new Map<string, number>();
  private keys: { publicKey: KeyObject; privateKey: KeyObject } | undefined;

  constructor(
    private readonly lifetimeSeconds = 3600,
    private readonly isRequired = false,
  ) {}

  /** The text of a key file that gets its tokens from `tokenUrl`. */
  serviceAccountKey(tokenUrl: string): string {
    this.keys ??= generateKeyPairSync('rsa', { modulusLength: 2048 });
    return JSON.stringify({
      type: 'service_account',
      project_id: DEFAULT_PROJECT,
      private_key_id: 'emulator',
      private_key: this.keys.privateKey.export({ type: 'pkcs8', format: 'pem' }),
      client_email: ACCOUNT,
      client_id: '1',
      token_uri: tokenUrl,
    });
  }

  /** `text` is a form, or JSON. */
  issue(text: string, headers: IncomingHttpHeaders): Reply {
    const form = asObject(parseJson(text) ?? Object.fromEntries(new URLSearchParams(text)));
    const grant = textOf(form.grant_type);
    if (grant === 'client_credentials')
      return basicPair(headers) || (form.client_id && form.client_secret)
        ? this.grant()
        : refusal('invalid_client', 'Missing client id or secret.');
    if (grant !== JWT_GRANT && grant !== 'refresh_token')
      return refusal('unsupported_grant_type', `Invalid grant_type: ${grant}`);
    const problem =
      grant === JWT_GRANT
        ? this.assertionProblem(textOf(form.assertion))
        : !form.refresh_token && 'Missing refresh_token.';
    return problem ? refusal('invalid_grant', problem) : this.grant();
  }

  private grant(): Reply {
    const token = ISSUED + randomBytes(16).toString('hex');
    this.expiries.set(token, Date.now() + this.lifetimeSeconds * 1000);
    return {
      status: 200,
      body: { access_token: token, expires_in: this.lifetimeSeconds, token_type: 'Bearer' },
    };
  }

  expireAll(): void {
    this.expiries.clear();
  }

  isCurrent(token: string): boolean {
    return Date.now() < (this.expiries.get(token) ?? 0);
  }

  /** Any token passes, except one from the token route that has expired. */
  refusalFor(token: string | undefined): ApiError | undefined {
    if (!token)
      return this.isRequired
        ? new ApiError(401, 'Request is missing required authentication credential.')
        : undefined;
    const isExpired = token.startsWith(ISSUED) && !this.isCurrent(token);
    return isExpired ? new ApiError(401, 'Request had invalid authentication credentials.') : undefined;
  }

  // Only the emulator's own account has a key to check the signature with.
  private assertionProblem(assertion: string): string | undefined {
    const [header = '', payload = '', signature = ''] = assertion.split('.');
    const claims = parseJson(Buffer.from(payload, 'base64url').toString());
    if (!signature || !entry(claims, 'iss')) return 'Invalid JWT.';
    if (Number(textOf(entry(claims, 'exp'))) * 1000 < Date.now())
      return 'Invalid JWT: the token has expired.';
    if (entry(claims, 'iss') !== ACCOUNT || !this.keys) return undefined;
    const isSigned = createVerify('RSA-SHA256')
      .update(`${header}.${payload}`)
      .verify(this.keys.publicKey, signature, 'base64url');
    return isSigned ? undefined : 'Invalid JWT Signature.';
  }
}
