// Everything that a root asks the emulator to serve.
import { throwIfErrors } from '../build/project.js';
import { remembered } from '../compiler/collections.js';
import { diagnostic, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { productIds } from '../compiler/load/layout.js';
import { loadMappings, type ResourceMapping } from '../formats/mapping/index.js';
import { atVersion } from '../compiler/model/narrow.js';
import type { Product } from '../compiler/model/types.js';
import { loadProduct } from '../build/load-product.js';
import { choose } from '../build/selection.js';
import type { Served } from './api/types.js';
import { bindHooks, loadQuirks } from './quirks/load.js';
import { moduleLoader } from './quirks/modules.js';
import type { ExtraRoute } from './quirks/schema.js';

export interface Catalog {
  products: Product[];
  /** Each product once for each base URL. */
  versions: Product[];
  served: Served[];
  /** The newest version of each kind. */
  kinds: Map<string, Served>;
  extraRoutes: ExtraRoute[];
}

/** Oldest first. Where versions share a base URL, the server has the fields of both. */
function versionsOf(product: Product): Product[] {
  const { ga, beta } = product.baseUrls;
  const older = ga && beta && ga !== beta ? atVersion(product, 'ga') : undefined;
  return [...(older ? [older] : []), { ...product, apiVersion: 'beta' }];
}

/** A request is mapped once, so the resource that it leads to must be the one that is stored. */
function checkChains(mappings: ResourceMapping[]): Diagnostic[] {
  return mappings.flatMap(({ from, to, location }) => {
    const next = mappings.find((other) => other.from.resource === to.resource);
    if (!next || from.resource === to.resource) return [];
    const values = { resource: to.resource.name, product: to.product.id, other: next.to.product.id };
    return [diagnostic('invalid-mapping/chain', location, values)];
  });
}

/** `find` gives any product of the root, since a mapping may lead to one that is not in `products`. */
export function buildCatalog(
  root: string,
  products: Product[],
  find: (id: string) => Product | undefined,
  diagnostics: Diagnostic[],
): Catalog {
  const all = new Set(products);
  const mappings = [...all].flatMap((product) => loadMappings(root, product, find, diagnostics));
  diagnostics.push(...checkChains(mappings));
  for (const mapping of mappings) all.add(mapping.to.product);
  const catalog: Catalog = {
    products: [...all],
    versions: [],
    served: [],
    kinds: new Map(),
    extraRoutes: [],
  };
  const loadModule = moduleLoader(root);
  for (const newest of all) {
    const { resources = {}, routes = [], enum_numbers: enumNumbers } = loadQuirks(root, newest, diagnostics);
    catalog.extraRoutes.push(...routes);
    const wholes = new Map(newest.resources.map((resource) => [resource.name, resource]));
    for (const product of versionsOf(newest)) {
      catalog.versions.push(product);
      for (const resource of product.resources) {
        const quirks = (Object.hasOwn(resources, resource.name) && resources[resource.name]) || {};
        const served: Served = {
          kind: `${product.id}/${resource.name}`,
          product,
          resource,
          whole: wholes.get(resource.name) ?? resource,
          quirks,
          enumNumbers,
          hooks: bindHooks(product, quirks, loadModule),
        };
        catalog.served.push(served);
        catalog.kinds.set(served.kind, served);
      }
    }
  }
  for (const mapping of mappings) {
    const home = catalog.kinds.get(`${mapping.to.product.id}/${mapping.to.resource.name}`);
    for (const served of catalog.served)
      if (home && served.whole === mapping.from.resource) served.storedAs = { served: home, mapping };
  }
  return catalog;
}

/** Loads each product of a root once, on demand. */
export function productFinder(root: string, diagnostics: Diagnostic[]): (id: string) => Product | undefined {
  const ids = productIds(root);
  return remembered((id) => {
    if (!ids.includes(id)) return undefined;
    const result = loadProduct(root, id);
    diagnostics.push(...result.diagnostics);
    return result.product;
  });
}

/** Throws `InputError` if any file has errors. */
export function loadCatalog(root: string, wanted?: string[]): Catalog {
  const diagnostics: Diagnostic[] = [];
  const find = productFinder(root, diagnostics);
  const products = choose('product', wanted, productIds(root)).flatMap((id) => find(id) ?? []);
  throwIfErrors(root, diagnostics);
  const catalog = buildCatalog(root, products, find, diagnostics);
  throwIfErrors(root, diagnostics);
  return catalog;
}
