// What users of this target write: file names, property names and type provider names.
import { kebabCase, snakeCase } from '../../compiler/model/names.js';
import type { Field, Product, Resource } from '../../compiler/model/types.js';

export const propertyName = (field: Field): string => field.rename ?? field.name;

/** Deployment Manager can neither make a toggle's calls nor refuse to delete. */
export const isOffered = (field: Field): boolean =>
  !field.output && !field.hidden && !field.toggle && !field.blocksDelete && !field.steersDelete;

/** A deployment has a project, but no default region or zone. */
export const isRequired = (field: Field): boolean =>
  field.required === true || field.fallback === 'region' || field.fallback === 'zone';

export const offeredFields = (owner: { fields?: Field[] }): Field[] => (owner.fields ?? []).filter(isOffered);

/** The fields that a template exposes to `$(ref.NAME.FIELD)`. */
export function outputFields(resource: Resource): Field[] {
  return resource.fields.filter(
    (field) =>
      (field.output || resource.identity.includes(field.name)) &&
      !(field.hidden || field.sensitive || field.urlOnly || field.clientSide || field.returned === 'never'),
  );
}

export const productFolder = (product: Product): string => product.rename?.toLowerCase() ?? product.id;
export const resourceStem = (resource: Resource): string => snakeCase(resource.rename ?? resource.name);

export const templatePath = (product: Product, resource: Resource): string =>
  `${productFolder(product)}/${resourceStem(resource)}.jinja`;

export type DescriptorKind = 'generated' | 'google';

export const providerPath = (product: Product, kind: DescriptorKind): string =>
  `${productFolder(product)}/${kind === 'google' ? 'google-' : ''}type-provider.jinja`;

export const descriptorPath = (product: Product, region?: string): string =>
  `${productFolder(product)}/descriptor${region ? `.${region}` : ''}.json`;

/** A regional provider's name continues with a hyphen and the region. */
export const providerName = (product: Product, kind: DescriptorKind): string =>
  kebabCase(product.rename ?? product.name).replaceAll('-', '') + (kind === 'google' ? '-google' : '');

/** The name of one of a template's own properties, which gives way to a field of that name. */
export function controlName(
  resource: Resource,
  name: 'accessControl' | 'dependsOn' | 'typeProvider',
): string {
  let free: string = name;
  while (resource.fields.some((field) => propertyName(field) === free)) free += '_';
  return free;
}

/** The virtual property from which the input mappings fill URLs. */
export const URL_PARAMETERS = 'urlParameters';
