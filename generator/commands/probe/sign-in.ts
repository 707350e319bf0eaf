// Many documents do not say how to sign in, so a credential that the definition's way fails with is sent in the usual ways.
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import type { Product } from '../../compiler/model/types.js';
import type { Client, Exchange } from '../../live/client.js';
import type { AccessOptions } from '../../live/transport.js';
import type { Finding } from './findings.js';

const WAYS = [
  { type: 'bearer' },
  { type: 'basic' },
  { type: 'api_key', header: 'Authorization', prefix: 'token ' },
  { type: 'api_key', header: 'X-API-Key' },
] as const;

type Contact = (product: Product, isAnonymous?: boolean) => Promise<{ client: Client; exchange?: Exchange }>;

const isTurnedAway = (exchange?: Exchange) => [401, 403].includes(exchange?.reply.status ?? 0);

export async function learnAuth(
  product: Product,
  { tokenEnv = '' }: AccessOptions,
  contact: Contact,
): Promise<Finding | undefined> {
  const [credential, { type }] = [process.env[tokenEnv], product.auth];
  if (!credential || type === 'google' || type === 'oauth2') return undefined;
  const fits = (way: string) => way !== 'none' && (way !== 'basic' || credential.includes(':'));
  if (fits(type) && !isTurnedAway((await contact(product)).exchange)) return undefined;
  // A server that answers anyone would seem to take every way that it ignores.
  const anonymous = (await contact({ ...product, auth: { type: 'none' } }, true)).exchange;
  if (!isTurnedAway(anonymous)) {
    if (type !== 'none' || !anonymous?.reply.status) return undefined;
    throw new UsageError(
      `The server answers reads without a credential, so they do not show how it takes one. Add \`auth\` to ${product.file}, or leave out --token-env.`,
    );
  }
  const ways = WAYS.filter((way) => fits(way.type));
  for (const auth of credential.includes(':')
    ? ways.toSorted((way) => (way.type === 'basic' ? -1 : 0))
    : ways) {
    const { client, exchange } = await contact({ ...product, auth });
    if (!exchange || exchange.reply.status === 0) return undefined;
    if (isTurnedAway(exchange)) continue;
    const shown = { ...exchange, reply: { ...exchange.reply, body: '' } };
    return {
      keys: { auth },
      why: 'The server takes the credential in this way.',
      exchanges: [client.describe(shown)],
    };
  }
  return undefined;
}
