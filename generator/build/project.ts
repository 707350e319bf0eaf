// Loads a whole root as models, for the commands that read definitions without rendering them.
import { remembered } from '../compiler/collections.js';
import {
  diagnostic,
  hasErrors,
  InputError,
  startOf,
  type Diagnostic,
} from '../compiler/diagnostics/diagnostic.js';
import { derivedFrom, startingAt } from '../compiler/diagnostics/positions.js';
import { tidy } from '../compiler/diagnostics/report.js';
import { loadDocument } from '../compiler/load/document.js';
import { findYaml, productIds } from '../compiler/load/layout.js';
import { withSourceLines } from '../compiler/load/text.js';
import type { Product } from '../compiler/model/types.js';
import { providerSchema, type PackageDefinition } from '../compiler/keys/provider.js';
import { TARGETS } from '../targets/registry.js';
import type { PackageView, Target } from '../targets/kit/target.js';
import { loadProduct } from './load-product.js';
import { ProductViews } from './product-views.js';
import { rootName } from './root-name.js';
import { isMisnamed, ownTargetEntries, ownTargets } from './own-targets.js';
import { choose, rootOf, type Selection } from './selection.js';

export type Settings = PackageView['settings'];

/** By the names of the root's own targets, joined by spaces. */
const schemaWith = remembered((own: string) =>
  providerSchema(
    Object.fromEntries([
      ...TARGETS.map(({ name, packageKeys }) => [name, packageKeys] as const),
      ...(own.match(/\w+/g) ?? []).map((name) => [name, {}] as const),
    ]),
  ),
);

export const PROVIDER_SCHEMA = schemaWith('');

/** The own targets of `root` take part only if it is given. */
export function chooseTargets(wanted: string[] | undefined, root?: string): Target[] {
  const known = [...TARGETS, ...(root === undefined ? [] : ownTargets(root))];
  const chosen = choose(
    'target',
    wanted,
    known.map(({ name }) => name),
  );
  return known.filter(({ name }) => chosen.includes(name));
}

/** Each target's section of `provider.yaml`, with the common keys defaulted; without a target, those keys alone. */
export function loadSettings(root: string, diagnostics: Diagnostic[]): (target?: Target) => Settings {
  const file = findYaml(root, 'products/provider', diagnostics);
  const own = ownTargetEntries(root);
  for (const { name, location } of own.filter(isMisnamed))
    diagnostics.push(diagnostic('own-target/name', location, { name }));
  const schema = schemaWith(own.flatMap((entry) => (isMisnamed(entry) ? [] : entry.name)).join(' '));
  const provider: PackageDefinition & Record<string, unknown> =
    (file && loadDocument<PackageDefinition & Record<string, unknown>>(root, file, schema, diagnostics)) ||
    startingAt({}, () => startOf('products/provider.yaml'));
  const name = rootName(root);
  return (target) => {
    const section = (target && (provider[target.name] as object | undefined)) ?? {};
    const common = {
      version: provider.version ?? '0.1.0',
      license: provider.license ?? 'Apache-2.0',
      ...(provider.repository === undefined ? {} : { repository: provider.repository }),
      api_version: provider.api_version ?? target?.defaultApiVersion ?? 'ga',
      ...(name && target?.namesFor?.(name)),
    };
    return derivedFrom({ ...common, ...section }, provider, section);
  };
}

export function throwIfErrors(root: string, diagnostics: Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new InputError(withSourceLines(root, tidy(diagnostics)));
}

export interface TargetView extends PackageView {
  target: Target;
}

export interface Project {
  root: string;
  /** With the fields of every API version, and no overrides. */
  products: Product[];
  views: TargetView[];
}

/** The definitions alone. Throws `InputError` if any has errors. */
export function loadProducts(selection: Selection = {}): Product[] {
  const root = rootOf(selection);
  const loaded = choose('product', selection.products, productIds(root)).map((id) => loadProduct(root, id));
  throwIfErrors(
    root,
    loaded.flatMap(({ diagnostics }) => diagnostics),
  );
  return loaded.flatMap(({ product }) => product ?? []);
}

/** The definitions and each target's view of them. Throws `InputError` if any file has errors. */
export function loadProject(selection: Selection = {}, targets = chooseTargets(selection.targets)): Project {
  const root = rootOf(selection);
  const products = loadProducts(selection);
  const diagnostics: Diagnostic[] = [];
  const settingsFor = loadSettings(root, diagnostics);
  const seen = new ProductViews(root, settingsFor, selection.apiVersion);
  const views = targets.map((target) => ({
    target,
    settings: settingsFor(target),
    products: products.flatMap((product) => seen.viewOf(product, target, diagnostics) ?? []),
  }));
  throwIfErrors(root, diagnostics);
  return { root, products, views };
}
