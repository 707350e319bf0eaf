import { loadProducts } from '../../../build/project.js';
import { atVersion } from '../../../compiler/model/narrow.js';
import type { Product } from '../../../compiler/model/types.js';
import { API_VERSIONS } from '../../../compiler/keys/builders.js';
import { globalUrl } from '../draft/urls.js';
import type { DriftOptions } from './drift.js';

function documentUrl({ baseUrl, resources }: Product): string | undefined {
  const address = globalUrl(baseUrl) + (resources[0]?.read.url ?? '');
  const [, host, path = ''] = /^https:\/\/([\w-]+)\.googleapis\.com\/(.*)/.exec(address) ?? [];
  const steps = path.split('/');
  const version = steps.find((step) => /^(v\d\w*|alpha|beta)$/.test(step));
  if (!host || !version) return undefined;
  // Older APIs have their name before the version, and the central directory serves their documents.
  return steps[1] === version
    ? `https://www.googleapis.com/discovery/v1/apis/${steps[0] ?? ''}/${version}/rest`
    : `https://${host}.googleapis.com/$discovery/rest?version=${version}`;
}

/** Where Google serves the Discovery document of each version of each product, GA first. Nothing is fetched. */
export function documentUrls({ root, product }: Omit<DriftOptions, 'file'>) {
  return loadProducts({ root, products: product === undefined ? [] : [product] }).flatMap((whole) => {
    const versions = API_VERSIONS.flatMap(
      (version) => (whole.baseUrls[version] && atVersion(whole, version)) || [],
    );
    return [...new Set(versions.flatMap((version) => documentUrl(version) ?? []))].map((url) => ({
      product: whole.id,
      url,
    }));
  });
}
