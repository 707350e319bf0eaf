import { diagnostic, type Diagnostic, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { loadDocument } from '../../compiler/load/document.js';
import { findYaml, productIds } from '../../compiler/load/layout.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { checkRegex } from '../../compiler/validate/regex.js';
import { destinationOf } from './apply.js';
import { checkPaths } from './check-paths.js';
import {
  mappingSchema,
  type MappingDefinition,
  type ResourceMappingDefinition,
  type Rule,
} from './schema.js';

export interface ResourceMapping extends Pick<
  ResourceMappingDefinition,
  'rules' | 'reserved' | 'aliases' | 'most_items'
> {
  from: { product: Product; resource: Resource };
  to: { product: Product; resource: Resource };
  location: Location;
}

const PATH = /^\w+(\[(\w+=[^\].]*)?\])?(\.\w+(\[(\w+=[^\].]*)?\])?)*$/;
const EXCLUSIVE = ['convert', 'values', 'each', 'others', 'constant', 'drop'] as const;

function checkRule(rule: Rule): Diagnostic[] {
  const found = (rule.each ?? []).flatMap(checkRule);
  const report = (key: string, problem: string) =>
    found.push(diagnostic('invalid-mapping', locate(rule, key), { problem }));
  for (const key of ['from', 'to'] as const) {
    if (!PATH.test(rule[key] ?? rule.from) || rule[key]?.endsWith(']'))
      report(key, `"${rule[key] ?? rule.from}" is not a dotted path that ends in a field`);
  }
  if (rule.from.includes('[]')) report('from', 'To map the items of a list, use "each"');
  const [first, second] = EXCLUSIVE.filter((key) => rule[key] !== undefined);
  if (second) report(second, `A rule cannot have both "${first ?? ''}" and "${second}"`);
  if (rule.by !== undefined && !destinationOf(rule).includes('[].'))
    report('by', '"by" needs a list[] in "to"');
  return [...found, ...checkRegex(rule.matches, locate(rule, 'matches'))];
}

function resourceOf(
  product: Product,
  owner: ResourceMappingDefinition,
  key: 'name' | 'resource',
  diagnostics: Diagnostic[],
) {
  const resource = product.resources.find(({ name }) => name === owner[key]);
  if (resource) return { product, resource };
  const suggestion = didYouMean(
    owner[key],
    product.resources.map(({ name }) => name),
  );
  diagnostics.push(
    diagnostic('unknown-resource', locate(owner, key), { product: product.id, name: owner[key], suggestion }),
  );
  return undefined;
}

/** A product's `mapping.yaml`, if it has one. `find` gives the root's other products by folder. */
export function loadMappings(
  root: string,
  product: Product,
  find: (id: string) => Product | undefined,
  diagnostics: Diagnostic[],
): ResourceMapping[] {
  const file = findYaml(root, `products/${product.id}/mapping`, diagnostics);
  const definition = file && loadDocument<MappingDefinition>(root, file, mappingSchema, diagnostics);
  return (definition ? definition.resources : []).flatMap((mapping) => {
    diagnostics.push(...mapping.rules.flatMap(checkRule));
    const other = find(mapping.product);
    // A product that has errors is reported by whoever loads it.
    if (!other && !productIds(root).includes(mapping.product)) {
      const suggestion = didYouMean(mapping.product, productIds(root));
      diagnostics.push(
        diagnostic('unknown-product', locate(mapping, 'product'), { id: mapping.product, suggestion }),
      );
    }
    const from = resourceOf(product, mapping, 'name', diagnostics);
    const to = other && resourceOf(other, mapping, 'resource', diagnostics);
    if (!from || !to) return [];
    if (
      from.resource === to.resource ||
      from.resource.identity.toSorted().join() !== to.resource.identity.toSorted().join()
    ) {
      const problem = `${mapping.resource} must be another resource with the URL variables ${from.resource.identity.join(', ')}`;
      diagnostics.push(diagnostic('invalid-mapping', locate(mapping, 'resource'), { problem }));
    }
    diagnostics.push(...checkPaths(mapping, from.resource, to.resource));
    const { rules, reserved, aliases, most_items } = mapping;
    return [{ from, to, rules, reserved, aliases, most_items, location: locate(mapping, 'resource') }];
  });
}
