import { compact } from '../../../../compiler/model/walk.js';
import type { ApiDefinition } from '../../../../compiler/keys/api.js';
import { API_VERSIONS } from '../../../../compiler/keys/builders.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import {
  PRODUCT,
  VERSION,
  type Source,
  type SourceResource,
} from '../../../../formats/magic-modules/source.js';
import { isOffered, prose } from './fields.js';
import { convertPolicyOnly } from './policy-only.js';
import { convertResource } from './resource.js';

export interface Converted {
  definition: ApiDefinition;
  places: Map<object, Notes>;
}

/** Whether Magic Modules itself generates the resource. The others are reported. */
function isActive(resource: SourceResource, notes: Notes): boolean {
  const {
    name,
    exclude,
    exclude_resource: onlyPolicy,
    iam_policy: policy,
    readonly,
    min_version: version,
  } = resource;
  if (exclude || readonly) notes.omit('excluded_resource', 'Magic Modules only refers to it.');
  else if (onlyPolicy && (!policy || policy.exclude))
    notes.omit('excluded_resource', 'Magic Modules writes it by hand.');
  else if (!isOffered(version)) notes.omit('version', `It exists only in ${version ?? ''}.`);
  else if (resource.base_url || resource.self_link || resource.create_url) return true;
  else if (resource.custom_code?.custom_create)
    notes.omit('unsupported', 'It has no URL: hand-written code makes its requests.');
  else notes.refuse('missing-key/url', { name });
  return false;
}

function convertVersions({ versions }: Source['product'], notes: Notes): ApiDefinition['versions'] {
  for (const version of versions) {
    notes.on(version).leftovers(version, VERSION, 'versions.');
    if (!isOffered(version.name))
      notes.on(version).omit('version', `Only ga and beta exist here, not ${version.name}.`);
  }
  return API_VERSIONS.flatMap((name) => {
    const url = versions.find((version) => version.name === name)?.base_url;
    return url === undefined ? [] : [{ name, base_url: url.replace(/\/?$/, '/') }];
  });
}

export function convertProduct({ product, resources }: Source, outer: Notes): Converted {
  const notes = outer.on(product);
  const notesOn = (resource: SourceResource) => outer.on(resource, { resource: resource.name });
  notes.leftovers(product, PRODUCT);
  const versions = convertVersions(product, notes);
  const active = resources.filter((resource) => isActive(resource, notesOn(resource)));
  const imported = active.filter((resource) => !resource.exclude_resource);
  const places = new Map<object, Notes>();
  const scope = {
    product,
    endpoints: versions.map((version) => version.base_url),
    neighbours: { all: resources, imported },
    places,
  };
  // Old products were named as people write them.
  const name = product.name.replace(/[^A-Za-z0-9_]/g, '');
  const definition: ApiDefinition = compact({
    name,
    display_name: prose(product.display_name) ?? (name === product.name ? undefined : product.name),
    versions,
    scopes: product.scopes,
    omit_zeros: true,
    resources: active.map((resource) =>
      (resource.exclude_resource ? convertPolicyOnly : convertResource)(resource, scope, notesOn(resource)),
    ),
  });
  places.set(definition, notes);
  return { definition, places };
}
