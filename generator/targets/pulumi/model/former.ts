// A product's past, as the package shows it. A former name of a resource is a whole class, so that programs still compile.
import { rememberedFor } from '../../../compiler/collections.js';
import { camelCase } from '../../../compiler/model/names.js';
import { mapFields } from '../../../compiler/model/narrow.js';
import type { Field, Product, Resource } from '../../../compiler/model/types.js';
import { formerlyNamed, withSpeltMessages } from '../../kit/deprecations.js';
import { withFormerName, withStandIns } from '../../kit/stand-ins.js';
import { className, moduleName, plural } from '../names.js';
import { isShownAsList, prefixedName } from './properties.js';

function plainName(field: Field): string {
  const name = camelCase(field.name);
  return field.rename ?? (isShownAsList(field, 'resource') ? plural(name) : name);
}

/** The resource under each of its names, today's first. */
function namesakesOf(product: Product, resource: Resource): Resource[] {
  const deprecation = `Use \`${resource.name}\` instead. Its state follows by an alias.`;
  const formers = formerlyNamed(resource)
    .filter((former) => className(product, former) !== className(product, resource))
    .map((former) => ({ ...former, deprecation }));
  if (formers.length === 0) return [resource];
  const all = [resource, ...formers];
  return all.map((own) => {
    const namesakes = all.filter((other) => other !== own);
    // A reserved name has the class's in front, and so changes with it.
    const prefixed = (field: Field) =>
      namesakes.flatMap((other) => prefixedName(field, className(product, other)) ?? []);
    return { ...mapFields(own, (field) => withFormerName(field, prefixed(field))), namesakes };
  });
}

export const withPast = rememberedFor((product: Product): Product => {
  const resources = product.resources
    .flatMap((resource) => namesakesOf(product, resource))
    .map((resource) => withStandIns(resource, plainName));
  return withSpeltMessages(
    { ...product, resources },
    {
      resource: (resource) => `${moduleName(product)}.${className(product, resource)}`,
      fields: (resource) => (field) => prefixedName(field, className(product, resource)) ?? plainName(field),
    },
  );
});
