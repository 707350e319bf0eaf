import type { Product } from '../compiler/model/types.js';
import { globalUrl, withoutScheme } from './api/router.js';
import { DEFAULT_PROJECT, DEFAULT_REGION, DEFAULT_ZONE } from './api/store.js';
import type { Catalog } from './catalog.js';
import { DUMMY_TOKEN as TOKEN, dummyCredential } from './http/credentials.js';
import type { EmulatorOptions } from './types.js';

/** gcloud names an API by the first label of its host. */
function gcloudEndpoints(url: string, catalog: Catalog): Record<string, string> {
  const hosts = [
    ...catalog.products.map(({ baseUrl }) => baseUrl),
    ...catalog.extraRoutes.map((route) => route.url),
  ].map((address) => withoutScheme(address).split('/')[0] ?? '');
  const regional = new Set(hosts.filter((host) => host.includes('{{')).map(globalUrl));
  return Object.fromEntries(
    hosts.map(globalUrl).flatMap((host) => {
      const api = /^([a-z\d]+)\.googleapis\.com$/.exec(host)?.[1];
      // gcloud puts the region before a regional API's host name, which a bare address cannot take.
      const endpoint = regional.has(host)
        ? `http://${api}.localhost:${new URL(url).port}/`
        : `${url}/${host}/`;
      return api ? [[`CLOUDSDK_API_ENDPOINT_OVERRIDES_${api.toUpperCase()}`, endpoint]] : [];
    }),
  );
}

function baseUrlAt({ id, baseUrl, baseUrls }: Product, wanted: EmulatorOptions['apiVersion']): string {
  const version = (typeof wanted === 'object' ? wanted[id] : wanted) ?? 'ga';
  return baseUrls[version] ?? baseUrl;
}

/** The variables that point Terraform, Pulumi, Ansible and gcloud at the emulator. */
export function environmentFor(
  url: string,
  catalog: Catalog,
  apiVersion?: EmulatorOptions['apiVersion'],
): Record<string, string> {
  const endpoints = catalog.products.map((product): [string, string] => [
    product.endpointVariable,
    `${url}/${withoutScheme(baseUrlAt(product, apiVersion))}`,
  ]);
  const { host: address, hostname } = new URL(url);
  const proxies = {
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: [...new Set(['127.0.0.1', hostname])].join(),
  };
  return {
    ...Object.fromEntries(endpoints),
    ...Object.fromEntries(
      catalog.products.flatMap((product) => Object.entries(dummyCredential(product, url))),
    ),
    GOOGLE_OAUTH_ACCESS_TOKEN: TOKEN,
    GOOGLE_PROJECT: DEFAULT_PROJECT,
    GOOGLE_REGION: DEFAULT_REGION,
    GOOGLE_ZONE: DEFAULT_ZONE,
    GCP_AUTH_KIND: 'accesstoken',
    GCP_ACCESS_TOKEN: TOKEN,
    GCP_PROJECT: DEFAULT_PROJECT,
    GCP_REGION: DEFAULT_REGION,
    ...gcloudEndpoints(url, catalog),
    CLOUDSDK_AUTH_ACCESS_TOKEN: TOKEN,
    CLOUDSDK_CORE_PROJECT: DEFAULT_PROJECT,
    CLOUDSDK_CORE_CHECK_GCE_METADATA: 'false',
    CLOUDSDK_CORE_DISABLE_USAGE_REPORTING: 'true',
    CLOUDSDK_CORE_DISABLE_PROMPTS: '1',
    CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK: 'true',
    CHECKPOINT_DISABLE: '1',
    // Google's libraries look for a metadata server even when they have a token, and not through the proxy.
    GCE_METADATA_HOST: address,
    GCE_METADATA_IP: address,
    GCE_METADATA_ROOT: address,
    METADATA_SERVER_DETECTION: 'none',
    // Clients call Google as they start. The emulator refuses tunnels, so nothing leaves the machine.
    ...proxies,
    ...Object.fromEntries(Object.entries(proxies).map(([name, value]) => [name.toLowerCase(), value])),
    MODSMITH_POLL_INTERVAL_MS: '10',
    MODSMITH_RETRY_BASE_MS: '10',
  };
}
