// The engine shows a plugin only its own settings, so those of `@pulumi/gcp` travel with each call's inputs.
import * as pulumi from '@pulumi/pulumi';
import { OFFICIAL_PACKAGE } from '../cloud.js';
import { SETTINGS } from '../settings.js';

/** An explicit provider says for itself who acts, and how. */
const FOR_EXPLICIT_PROVIDERS = ['project', 'region', 'zone', 'defaultLabels'];
const OWN_CREDENTIALS = ['credentials', 'accessToken'];
const OFFICIAL_CREDENTIALS = [...OWN_CREDENTIALS, 'externalCredentials'];

// The SDK has this function, but leaves it out of its declarations.
const { isConfigSecret } = pulumi.runtime as unknown as { isConfigSecret: (key: string) => boolean };

const isSet = (namespace: string, key: string) => Boolean(pulumi.runtime.getConfig(`${namespace}:${key}`));

/** Credentials would be stored with every resource, and would outlive a change, so they are not passed on. */
function requireOwnCredentials(packageName: string): void {
  const official = OFFICIAL_CREDENTIALS.find((key) => isSet(OFFICIAL_PACKAGE, key));
  if (official === undefined || OWN_CREDENTIALS.some((key) => isSet(packageName, key))) return;
  throw new Error(
    `${packageName} cannot read ${OFFICIAL_PACKAGE}:${official}, and will not act as someone else. ` +
      `Set ${packageName}:credentials or ${packageName}:accessToken too, with \`pulumi config set --secret\`.`,
  );
}

export function inheritedSettings(
  packageName: string,
  isExplicit: boolean,
): Record<string, unknown> | undefined {
  if (packageName === OFFICIAL_PACKAGE) return undefined;
  if (!isExplicit) requireOwnCredentials(packageName);
  const isInherited = (key: string) =>
    isExplicit
      ? FOR_EXPLICIT_PROVIDERS.includes(key)
      : (Object.hasOwn(SETTINGS, key) && !OWN_CREDENTIALS.includes(key)) || key.endsWith('CustomEndpoint');
  const settings = Object.entries(pulumi.runtime.allConfig()).flatMap(([whole, value]) => {
    const [namespace, key = ''] = whole.split(':');
    if (namespace !== OFFICIAL_PACKAGE || !isInherited(key) || isSet(packageName, key)) return [];
    return [[key, isConfigSecret(whole) ? pulumi.secret(value) : value] as const];
  });
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}
