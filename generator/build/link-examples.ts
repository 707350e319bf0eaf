// Finds the resources that examples use, which may be other products'.
import { diagnostic, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { locate } from '../compiler/diagnostics/positions.js';
import { didYouMean } from '../compiler/diagnostics/suggest.js';
import { referencesIn, referentOf } from '../compiler/model/connections.js';
import { offeredValues } from '../compiler/model/narrow.js';
import type { Companion, ConnectedExample, Product, Resource, Use } from '../compiler/model/types.js';
import { checkConnected } from '../compiler/validate/connections.js';
import type { Values } from '../core/index.js';

/** A product as it is defined, and as one target sees it. Neither is there if it has errors. */
export interface Sides {
  whole?: Product;
  view?: Product;
}

export interface Neighbourhood {
  /** The folders of the root's products. */
  ids(): string[];
  open(id: string): Sides;
}

const productOf = ({ type }: Use, own: Product) =>
  type.slice(0, Math.max(0, type.lastIndexOf('.'))) || own.id;
const nameOf = ({ type }: Use) => type.slice(type.lastIndexOf('.') + 1);

/** The other products on which this one's pages depend. */
export function productsUsed(product: Product): string[] {
  const uses = product.resources.flatMap(({ connectedExamples = [] }) =>
    connectedExamples.flatMap((example) => example.uses),
  );
  return [...new Set(uses.map((use) => productOf(use, product)))].filter((id) => id !== product.id);
}

function companionsIn(uses: Use[], find: (use: Use) => Product | undefined): Companion[] | undefined {
  const companions = uses.flatMap((use) => {
    const product = find(use);
    const resource = product?.resources.find(({ name }) => name === nameOf(use));
    return product && resource ? [{ ...use, product, resource }] : [];
  });
  return companions.length === uses.length ? companions : undefined;
}

/** Undefined if the target lacks a field that the example refers to. */
function narrowed(
  resource: Resource,
  example: ConnectedExample,
  found: Companion[],
): ConnectedExample | undefined {
  const offered = (owner: Resource, values: Values) => offeredValues(owner, values) as Values;
  const companions = found.map((one) => ({ ...one, values: offered(one.resource, one.values) }));
  const values = offered(resource, example.values);
  const updated = example.updated && offered(resource, example.updated);
  const isWhole = [...companions, { resource, values }, { resource, values: updated ?? {} }].every((part) =>
    referencesIn(part.resource, part.values, companions).every((one) => referentOf(one, companions)),
  );
  return isWhole ? { ...example, companions, values, updated } : undefined;
}

/** The view with its examples' companions. An example is left out if the target lacks any part of it. */
export function linkExamples(
  whole: Product,
  view: Product,
  neighbours: Neighbourhood,
  diagnostics: Diagnostic[],
): Product {
  if (!whole.resources.some((resource) => resource.connectedExamples)) return view;
  const ids = neighbours.ids();
  const sidesOf = (use: Use): Sides => {
    const id = productOf(use, whole);
    return id === whole.id ? { whole, view } : ids.includes(id) ? neighbours.open(id) : {};
  };
  const checkUse = (use: Use): Diagnostic[] => {
    const [id, name, product] = [productOf(use, whole), nameOf(use), sidesOf(use).whole];
    const at = locate(use, 'resource');
    if (!product)
      return ids.includes(id)
        ? []
        : [diagnostic('example-left-out', at, { id, suggestion: didYouMean(id, ids) })];
    if (product.resources.some((resource) => resource.name === name)) return [];
    const suggestion = didYouMean(name, product.resources);
    return [diagnostic('unknown-resource', at, { product: product.name, name, suggestion })];
  };
  for (const resource of whole.resources) {
    for (const example of resource.connectedExamples ?? []) {
      const companions = companionsIn(example.uses, (use) => sidesOf(use).whole);
      diagnostics.push(
        ...(companions
          ? checkConnected(whole, resource, example, companions)
          : example.uses.flatMap(checkUse)),
      );
    }
  }
  const link = (resource: Resource) => (example: ConnectedExample) => {
    const isOffered = example.minVersion === 'ga' || view.apiVersion === 'beta';
    const companions = isOffered && companionsIn(example.uses, (use) => sidesOf(use).view);
    return (companions && narrowed(resource, example, companions)) || [];
  };
  const resources = view.resources.map((resource) =>
    resource.connectedExamples
      ? { ...resource, connectedExamples: resource.connectedExamples.flatMap(link(resource)) }
      : resource,
  );
  return { ...view, resources };
}
