// Which Terraform resource types have a newer counterpart, according to the products' mappings.
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { PACKAGE_ROOT } from '../../installation.js';
import { findYaml, foldersIn, productIds } from '../../compiler/load/layout.js';
import { loadMappings, type ResourceMapping } from '../../formats/mapping/index.js';
import { mapFields } from '../../compiler/model/narrow.js';
import type { Product } from '../../compiler/model/types.js';
import { loadProject, throwIfErrors } from '../../build/project.js';
import {
  attributeName,
  IAM_KINDS,
  iamArguments,
  providerNames,
  typeName,
} from '../../targets/terraform/names.js';
import { buildRoutes, type Route } from './routes.js';

export interface MappedType {
  kind: 'resource';
  from: string;
  to: string;
  mapping: ResourceMapping;
  routes: Route[];
}

/** IAM resources differ only in what they call their parent. */
export interface IamType {
  kind: 'iam';
  from: string;
  to: string;
  parentArgument: { from: string; to: string };
}

export type Counterpart = MappedType | IamType;

const mappedProducts = (root: string) =>
  foldersIn(`${root}/products`).filter((id) => findYaml(root, `products/${id}/mapping`, []));

function withHclNames(product: Product): Product {
  const resources = product.resources.map((resource) =>
    mapFields(resource, (field) => ({ ...field, rename: attributeName(resource, field) })),
  );
  return { ...product, resources };
}

function parentArgumentOf({ product, resource }: ResourceMapping['from']): string | undefined {
  return iamArguments(product, resource).find(({ field }) => field.name === resource.identity.at(-1))?.name;
}

function counterpartsOf(mapping: ResourceMapping, prefix: string): Counterpart[] {
  const typeOf = ({ product, resource }: ResourceMapping['from']) =>
    `${prefix}_${typeName(product, resource)}`;
  const [from, to] = [typeOf(mapping.from), typeOf(mapping.to)];
  const resource: MappedType = { kind: 'resource', from, to, mapping, routes: buildRoutes(mapping) };
  const [oldParent, newParent] = [parentArgumentOf(mapping.from), parentArgumentOf(mapping.to)];
  if (!oldParent || !newParent) return [resource];
  const iam = IAM_KINDS.map((kind): IamType => ({
    kind: 'iam',
    from: `${from}_iam_${kind}`,
    to: `${to}_iam_${kind}`,
    parentArgument: { from: oldParent, to: newParent },
  }));
  return [resource, ...iam];
}

/** A folder without mappings, such as one of Terraform files, uses the package's. */
export const rootWithMappings = (root: string): string =>
  mappedProducts(root).length > 0 ? root : PACKAGE_ROOT;

/** By the old type's name. */
export function loadCounterparts(root: string): Map<string, Counterpart> {
  const viewOf = (id: string) => loadProject({ root, products: [id], targets: ['terraform'] }).views[0];
  const find = (id: string) =>
    productIds(root).includes(id) ? viewOf(id)?.products.map(withHclNames)[0] : undefined;
  const diagnostics: Diagnostic[] = [];
  const counterparts = mappedProducts(root).flatMap((id) => {
    const view = viewOf(id);
    if (!view) return [];
    return view.products
      .flatMap((product) => loadMappings(root, withHclNames(product), find, diagnostics))
      .flatMap((mapping) => counterpartsOf(mapping, providerNames(view.settings).prefix));
  });
  throwIfErrors(root, diagnostics);
  return new Map(counterparts.map((counterpart) => [counterpart.from, counterpart]));
}
