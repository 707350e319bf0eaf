// Which Terraform resource types have a newer counterpart, according to the products' mappings.
import type { Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { PACKAGE_ROOT } from '../../../installation.js';
import { findYaml, foldersIn, productIds } from '../../../compiler/load/layout.js';
import { loadMappings, type ResourceMapping } from '../../../formats/mapping/index.js';
import { mapFields } from '../../../compiler/model/narrow.js';
import type { Product } from '../../../compiler/model/types.js';
import { loadProject, throwIfErrors, type Project, type TargetView } from '../../../build/project.js';
import {
  attributeName,
  IAM_KINDS,
  iamArguments,
  providerNames,
  typeName,
} from '../../../targets/terraform/names.js';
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
export function loadCounterparts(root: string, prefix?: string): Map<string, Counterpart> {
  const projects = new Map<string, Project>();
  const projectOf = (id: string) => {
    if (!projects.has(id) && productIds(root).includes(id))
      projects.set(id, loadProject({ root, products: [id], targets: ['terraform'] }));
    return projects.get(id);
  };
  /** The resource as the provider has it, which may be without some fields, or not at all. */
  const offered = (side: ResourceMapping['from']) => {
    const [product] = projectOf(side.product.id)?.views[0]?.products.map(withHclNames) ?? [];
    const resource = product?.resources.find(({ name }) => name === side.resource.name);
    return product && resource && { product, resource };
  };
  const diagnostics: Diagnostic[] = [];
  const counterparts = mappedProducts(root).flatMap((id) => {
    const { products, views } = projectOf(id) as Project;
    const names = providerNames((views[0] as TargetView).settings);
    const mappings = products.flatMap((product) =>
      loadMappings(root, product, (other) => projectOf(other)?.products[0], diagnostics),
    );
    return mappings.flatMap((mapping) => {
      const [from, to] = [offered(mapping.from), offered(mapping.to)];
      return from && to ? counterpartsOf({ ...mapping, from, to }, prefix ?? names.prefix) : [];
    });
  });
  throwIfErrors(root, diagnostics);
  return new Map(counterparts.map((counterpart) => [counterpart.from, counterpart]));
}
