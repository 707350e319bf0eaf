// For a target that can give a thing only one name: it keeps the one that its users have.
import { mapResource } from './narrow.js';
import type { Field, Product, Resource } from './types.js';
import { allFields, childrenOf } from './walk.js';

function withFirstFieldNames(resource: Resource): Resource {
  const kept = new Map<string, string>();
  for (const siblings of [resource, ...allFields(resource)].map(childrenOf)) {
    const claims = (field: Field) => [
      field.rename ?? field.name,
      ...(field.formerNames ?? []).map(({ name }) => name),
    ];
    for (const field of siblings) {
      const [first] = field.formerNames ?? [];
      if (!first || first.convert || first.name.includes('.') || field.rename) continue;
      if (!siblings.some((other) => other !== field && claims(other).includes(first.name)))
        kept.set(field.path, first.name);
    }
  }
  return kept.size === 0
    ? resource
    : mapResource(resource, (field) =>
        kept.has(field.path) ? { ...field, rename: kept.get(field.path) } : field,
      );
}

/** As if its override had given each its first former name. A value that moved, split or was converted has none to keep. */
export function withFirstNames(product: Product): Product {
  const resources = product.resources.map(withFirstFieldNames).map((resource) => {
    const rename = resource.rename ?? resource.formerNames?.[0];
    return rename === resource.rename ? resource : { ...resource, rename };
  });
  return { ...product, resources };
}
