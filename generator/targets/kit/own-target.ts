// `modsmith/target`: all that a target of a root's own needs.
import type { Product } from '../../compiler/model/types.js';
import type { RenderContext } from './target.js';

export { camelCase, kebabCase, pascalCase, snakeCase } from '../../compiler/model/names.js';
export type { Field, ModelShape as Shape, Product, Resource } from '../../compiler/model/types.js';
export { allFields } from '../../compiler/model/walk.js';
export { header, headerLines } from './header.js';

/** Text by path within `out/<target>/`, with forward slashes. */
export type OwnFiles = Record<string, string>;
export type OwnContext = Pick<RenderContext, 'settings'>;
type Eventually<T> = T | Promise<T>;

/** The default export of a module that `targets` in `provider.yaml` names. */
export interface OwnTarget<Summary = unknown> {
  /** The summary must survive JSON, since products may be rendered in different threads. */
  renderProduct(product: Product, context: OwnContext): Eventually<{ files: OwnFiles; summary?: Summary }>;
  /** The files that belong to no one product. Summaries are in the order of the products' folders. */
  renderPackage?(summaries: Summary[], context: OwnContext): Eventually<OwnFiles>;
}
