import type { Field, Lookup, ModelShape, Product, Resource } from '../../compiler/model/types.js';
import type { PackageView } from './target.js';

type Settings = PackageView['settings'];

/** What one target's users see of the model, as told by that target's own functions. */
export interface Surface {
  /** What users write to depend on the package. */
  packageName(settings: Settings): string;
  resourceName(product: Product, resource: Resource, settings: Settings): string;
  /** Undefined if the target has no lookups. */
  lookupName(product: Product, lookup: Lookup, settings: Settings): string | undefined;
  /** Names the fields of one resource, at any depth. */
  fieldNames(product: Product, resource: Resource): (field: Field) => string;
  /** Whether users can set or read the field, unless an override hides it. */
  shows(field: Field): boolean;
  isRequired(field: Field): boolean;
  /** An object is just an object here, since its fields are compared one by one. */
  typeOf(field: Field): string;
  /** What comes with the resource, each with the names by which users reach it. */
  capabilities(product: Product, resource: Resource): Record<string, string | undefined>;
  /** What users must also do when they change a resource's former name for its new one. */
  renameAdvice?: string;
  /** Its own keys in overrides and `provider.yaml` whose change needs no acknowledgement of its own, and why. */
  harmlessKeys: Record<string, string>;
}

export const IAM = 'IAM support';
export const LISTING = 'listing';
export const ONLY_NAMES = 'It only gives names, and rules report each name that changes.';

export function nestedType(shape: ModelShape, nameOf: (shape: ModelShape) => string): string {
  return shape.item ? `${nameOf(shape)} of ${nestedType(shape.item, nameOf)}` : nameOf(shape);
}

/** For a target that shows the definitions' own names and types. */
export const PLAIN_SURFACE: Surface = {
  packageName: () => '',
  resourceName: (product, { name, rename }) => `${product.rename ?? product.name}.${rename ?? name}`,
  lookupName: () => undefined,
  fieldNames: () => (field) => field.rename ?? field.name,
  shows: () => true,
  isRequired: (field) => field.required === true,
  typeOf: (field) => nestedType(field, ({ kind }) => kind),
  capabilities: () => ({}),
  harmlessKeys: {},
};
