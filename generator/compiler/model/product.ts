import { diagnostic, InputError, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import { byText } from '../diagnostics/report.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { ApiDefinition } from '../keys/api.js';
import { variablesOf } from '../../core/index.js';
import { buildAccess } from './auth.js';
import { listing, pagingOf, withConventions } from './conventions.js';
import { Expansion } from './expansion.js';
import { buildFields, TOP_LEVEL, type FieldBuilder } from './field.js';
import { NamedTypes } from './named-types.js';
import { camelCase } from './names.js';
import { describeParents } from './nesting.js';
import { buildResource } from './resource.js';
import type { Lookup, Product, Resource } from './types.js';
import { pathOf, UrlResolver } from './urls.js';
import { allFields, innermost } from './walk.js';

/** Lets users write a referenced resource's short id, where this resource knows the rest of its path. */
function resolveResourceRefs(resources: Resource[], diagnostics: Diagnostic[]): void {
  for (const resource of resources) {
    for (const shape of allFields(resource).map(innermost)) {
      if (shape.references === undefined) continue;
      const target = resources.find((candidate) => candidate.name === shape.references);
      if (!target) {
        const name = shape.references;
        const values = { product: 'This product', name, suggestion: didYouMean(name, resources) };
        diagnostics.push(diagnostic('unknown-resource', locate(shape, 'resource'), values));
        continue;
      }
      const pattern = pathOf(target.read.url);
      const isFillable = variablesOf(pattern)
        .slice(0, -1)
        .every((name) => resource.identity.includes(name));
      if (isFillable && shape.nameFormat !== 'short')
        Object.assign(shape, {
          nameFormat: shape.nameFormat ?? 'full',
          namePattern: shape.namePattern ?? pattern,
        });
    }
  }
}

function buildLookup(
  product: ApiDefinition,
  lookup: NonNullable<ApiDefinition['lookups']>[number],
  diagnostics: Diagnostic[],
): Lookup {
  const url = new UrlResolver([], diagnostics).resolve(lookup.url, lookup, 'url', { project: '{{project}}' });
  return {
    name: lookup.name,
    description: lookup.description?.trim() ?? '',
    list: listing(url, lookup.collection_url_key, pagingOf(product, lookup.paging)),
    valuePath: lookup.value_field,
    resultName: camelCase(lookup.name),
    location: locate(lookup),
  };
}

function buildResources(definition: ApiDefinition, known: Resource[], diagnostics: Diagnostic[]): Resource[] {
  const types = new NamedTypes(definition.types ?? [], diagnostics);
  const expansion = new Expansion(types, diagnostics);
  const builder: FieldBuilder = { types, expansion, diagnostics };
  try {
    const resources = definition.resources
      .map((resource) => buildResource(withConventions(definition, resource), definition.versions, builder))
      .concat(known)
      .sort((a, b) => byText(a.name, b.name));
    // A type that nothing uses yet is still built, for its errors.
    for (const type of types.definitions) {
      if (!types.used.has(type.name ?? ''))
        buildFields([type], { ...TOP_LEVEL, typeNames: [type.name ?? ''] }, builder);
    }
    resolveResourceRefs(resources, diagnostics);
    describeParents(resources);
    return resources;
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    diagnostics.push(...cause.diagnostics);
    return [];
  }
}

/** The product with everything that any API version has. `atVersion` narrows it. */
export function buildProduct(
  id: string,
  definition: ApiDefinition,
  diagnostics: Diagnostic[],
  known: Resource[],
): Product {
  const resources = buildResources(definition, known, diagnostics);
  const baseUrls: Product['baseUrls'] = Object.fromEntries(
    definition.versions.map((version) => [version.name, version.base_url]),
  );
  const location = locate(definition, 'name');
  return derivedFrom(
    {
      id,
      name: definition.name,
      displayName: definition.display_name?.trim() ?? definition.name,
      description: definition.description?.trim() ?? '',
      conventions: definition.conventions ?? 'google',
      file: location.file,
      apiVersion: baseUrls.beta ? 'beta' : 'ga',
      baseUrl: baseUrls.beta ?? baseUrls.ga ?? '',
      baseUrls,
      ...buildAccess(definition, definition.conventions !== 'rest'),
      resources,
      lookups: (definition.lookups ?? [])
        .map((lookup) => buildLookup(definition, lookup, diagnostics))
        .sort((a, b) => byText(a.name, b.name)),
      removed: definition.removed?.map((gone) => ({
        name: gone.name,
        message: gone.message.trim(),
        location: locate(gone, 'name'),
      })),
      location,
    },
    definition,
  );
}
