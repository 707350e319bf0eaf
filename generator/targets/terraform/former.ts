// A product's past, as the provider shows it.
import { snakeCase } from '../../compiler/model/names.js';
import { mapFields } from '../../compiler/model/narrow.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { formerlyNamed, withSpeltMessages } from '../kit/deprecations.js';
import { withFormerName, withStandIns } from '../kit/stand-ins.js';
import { attributeName, typeName } from './names.js';
import { withTwins } from './write-only.js';

/** Those whose type an override has kept are no other type. */
export const formerResources = (product: Product, resource: Resource): Resource[] =>
  formerlyNamed(resource).filter((former) => typeName(product, former) !== typeName(product, resource));

/** A reserved name has the resource's in front, and so changes with it. */
function withFormerPrefixes(product: Product, resource: Resource): Resource {
  const formers = formerResources(product, resource);
  if (formers.length === 0) return resource;
  return mapFields(resource, (field) => {
    const names = formers.map((former) => attributeName(former, field));
    return withFormerName(
      field,
      names.filter((name) => name !== attributeName(resource, field)),
    );
  });
}

export function withPast(product: Product, prefix: string): Product {
  const resources = product.resources.map((resource) =>
    withTwins(
      withStandIns(withFormerPrefixes(product, resource), (field) => field.rename ?? snakeCase(field.name)),
    ),
  );
  return withSpeltMessages(
    { ...product, resources },
    {
      resource: (resource) => `${prefix}_${typeName(product, resource)}`,
      fields: (resource) => (field) => attributeName(resource, field),
    },
  );
}
