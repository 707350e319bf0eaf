// The product that a Discovery document describes.
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import { pascalCase } from '../../../compiler/model/names.js';
import { CLOUD_PLATFORM } from '../../../compiler/model/auth.js';
import { methodUrl, type DiscoveryDocument, type DiscoveryMethod } from '../../../formats/discovery/index.js';
import { comment } from '../../../formats/yaml/write.js';
import type { Api } from '../draft/destination.js';
import { globalUrl } from '../draft/urls.js';
import { baseUrlOf } from './routes.js';

/** `methods` are those of the collection. */
export function apiOf(document: DiscoveryDocument, methods: DiscoveryMethod[]): Api {
  const folder = document.name.toLowerCase().replace(/[^a-z\d]/g, '');
  const baseUrl = baseUrlOf(document, methods);
  const define: Api['define'] = (id) => {
    const title = (document.canonicalName ?? document.title ?? document.name).replace(/ API$/, '');
    const fromTitle = pascalCase(title);
    const version: ApiDefinition['versions'][number] = { name: 'ga', base_url: baseUrl };
    if (/alpha|beta/.test(document.version))
      comment(version, `Guess: ${document.version} is listed as ga, so that every package has the product.`);
    const scopes = Object.keys(document.auth?.oauth2?.scopes ?? {});
    return {
      name: id === folder && /^[A-Z]/.test(fromTitle) ? fromTitle : pascalCase(id),
      display_name: title,
      versions: [version],
      scopes: scopes.includes(CLOUD_PLATFORM) || scopes.length === 0 ? [CLOUD_PLATFORM] : scopes,
      resources: [],
    };
  };
  const serves = (url: string) =>
    methods.every((method) => methodUrl(document, method).startsWith(globalUrl(url)));
  return {
    folder,
    baseUrl,
    define,
    versionIn: ({ versions }) => versions.find(({ base_url }) => serves(base_url)),
  };
}
