// What `verify --endpoint` and `probe` do before they create anything.
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import type { Product } from '../compiler/model/types.js';
import { bodilessRequest, listRequest } from '../core/index.js';
import type { Client, Exchange } from './client.js';
import { Remote } from './remote.js';
import { Secrets } from './secrets.js';
import { familyOf, labelOf, type Trial } from './trials.js';

/** The one product for which the endpoint stands. */
export function productAtEndpoint(products: Product[], labels: Set<string>): Product {
  const chosen = products.filter((product) =>
    product.resources.some((one) => labels.has(labelOf(product, one))),
  );
  const [product, other] = chosen;
  if (!product) throw new UsageError('There is no resource to try.');
  if (!other) return product;
  const ids = chosen.map(({ id }) => id).join(', ');
  throw new UsageError(`An endpoint stands for one product. Choose one of ${ids} with --product.`);
}

/** Knows the secrets in the trials' own values. */
export function secretsOf(trials: Trial[]): Secrets {
  const parts = trials.flatMap(familyOf);
  const secrets = new Secrets(parts.map(({ resource }) => resource));
  for (const { values, updated = {} } of parts) secrets.learn([values, updated]);
  return secrets;
}

/** A harmless read, which shows whether the server is there and takes the credential. */
export async function firstContact(client: Client, trials: Trial[]): Promise<Exchange | undefined> {
  const [trial] = trials.flatMap(familyOf);
  if (!trial) return undefined;
  const remote = new Remote(client, trial);
  const { spec, subject } = remote;
  if (remote.isIdentified) return remote.send(bodilessRequest(subject, spec.read));
  return spec.list && remote.send(listRequest(subject, spec.list));
}

export function expectAccess(client: Client, contact: Exchange | undefined): void {
  if (contact?.reply.status === 0)
    throw new UsageError(`${client.endpoint} does not answer: ${contact.reply.body}`);
  if (contact?.reply.status === 401)
    throw new UsageError(
      `The server wants another credential. Check --token-env, and the definition's \`auth\`.\n${client.describe(contact)}`,
    );
}
