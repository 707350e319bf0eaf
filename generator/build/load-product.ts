import { join, posix } from 'node:path';
import { remembered, rememberedFor } from '../compiler/collections.js';
import { diagnostic, hasErrors, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { locate } from '../compiler/diagnostics/positions.js';
import { didYouMean } from '../compiler/diagnostics/suggest.js';
import { loadDefinition } from '../compiler/load/definition.js';
import { loadDocument } from '../compiler/load/document.js';
import { filesBelow, findYaml, productIds, productYaml } from '../compiler/load/layout.js';
import { readText } from '../compiler/load/text.js';
import { withFirstNames } from '../compiler/model/first-names.js';
import { words } from '../compiler/model/names.js';
import { atVersion } from '../compiler/model/narrow.js';
import { applyOverrides, type HookLoader } from '../compiler/model/overrides.js';
import { buildProduct } from '../compiler/model/product.js';
import type { Product } from '../compiler/model/types.js';
import { apiSchema, type ApiDefinition } from '../compiler/keys/api.js';
import type { ApiVersion } from '../compiler/keys/builders.js';
import { overridesSchema, type ProductOverride } from '../compiler/keys/overrides.js';
import type { PackageView, Target } from '../targets/kit/target.js';
import { checkConventions } from '../compiler/validate/conventions.js';
import { checkDefinitions } from '../compiler/validate/definitions.js';
import { checkExclusions } from '../compiler/validate/exclusions.js';
import { excuseImported } from '../compiler/validate/imported.js';
import { checkOverridden } from '../compiler/validate/overrides.js';
import { TARGETS } from '../targets/registry.js';
import { addSharedCases } from './shared-cases.js';
import { linkExamples, productsUsed, type Sides } from './link-examples.js';
import { checkProduct } from '../compiler/validate/index.js';

/** Builds and checks a parsed definition. `diagnostics` must hold only what was found in its files. */
export function productFromDefinition(
  id: string,
  definition: ApiDefinition,
  diagnostics: Diagnostic[],
): Product {
  const append = (found: Diagnostic[]) => found.forEach((one) => diagnostics.push(one));
  append([...checkDefinitions(definition), ...checkConventions(definition)]);
  append(checkExclusions(definition, apiSchema));
  const product = buildProduct(id, definition, diagnostics);
  append(checkProduct(product, !hasErrors(diagnostics)));
  return product;
}

/** The product with the fields of every API version and no overrides. It may be partial if there are errors. */
export function loadProduct(
  root: string,
  id: string,
  edits?: ReadonlyMap<string, string>,
): { product?: Product; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const definition = loadDefinition(root, id, diagnostics, edits);
  const product = definition && productFromDefinition(id, definition, diagnostics);
  return { product, diagnostics: diagnostics.map((found) => excuseImported(root, found)) };
}

/** Hook files are named relative to `overrides/<product>/`. */
export function hookLoader(
  root: string,
  productId: string,
  extension: string,
  diagnostics: Diagnostic[],
): HookLoader {
  const folder = `overrides/${productId}`;
  return (hook) => {
    const file = posix.join(folder, hook.file.replaceAll('\\', '/'));
    const { text, problem } = readText(root, file);
    if (problem?.code === 'missing-file') {
      const others = filesBelow(join(root, folder), root).filter((name) => name.endsWith(extension));
      const suggestion = didYouMean(hook.file, others);
      diagnostics.push(diagnostic('missing-hook', locate(hook, 'file'), { file, suggestion }));
      return undefined;
    }
    if (problem) {
      // A problem with a line of its own stays there.
      diagnostics.push(problem.sourceLine ? problem : { ...problem, location: locate(hook, 'file') });
      return undefined;
    }
    if (!file.endsWith(extension)) {
      diagnostics.push(diagnostic('hook-language', locate(hook, 'file'), { extension }));
      return undefined;
    }
    return {
      file,
      function: hook.function,
      source: text,
      cases: hook.cases ?? [],
      location: locate(hook, 'function'),
    };
  };
}

const schemaOf = remembered((target: Target) => overridesSchema(target.name, target.overrideKeys));

export function loadOverrides(
  root: string,
  productId: string,
  target: Target,
  diagnostics: Diagnostic[],
): ProductOverride | undefined {
  const file = findYaml(root, `overrides/${productId}/${target.name}`, diagnostics);
  if (!file) return undefined;
  const schema = schemaOf(target);
  const overrides = loadDocument<ProductOverride>(root, file, schema, diagnostics);
  if (overrides) diagnostics.push(...checkExclusions(overrides, schema));
  return overrides;
}

/** Google's products keep the names that the official packages give them. */
function isNamesake(product: Product, target: Target, settings: PackageView['settings']): boolean {
  const word = words(product.rename ?? product.name).join('');
  const [key = '', usual] = Object.entries(target.namesFor?.(word) ?? {})[0] ?? [];
  return !product.isGoogle && usual !== undefined && [usual, word].includes(String(settings[key]));
}

function viewOf(
  root: string,
  product: Product,
  target: Target,
  settings: PackageView['settings'],
  forced: ApiVersion | undefined,
  diagnostics: Diagnostic[],
): Product | undefined {
  const overrides = loadOverrides(root, product.id, target, diagnostics);
  if (overrides?.exclude) return undefined;
  const loadHook = hookLoader(root, product.id, target.hookExtension, diagnostics);
  const overridden = overrides ? applyOverrides(product, overrides, loadHook, diagnostics) : product;
  if (overrides) diagnostics.push(...checkOverridden(product, overridden));
  const everyOverride = () => TARGETS.flatMap((each) => loadOverrides(root, product.id, each, []) ?? []);
  addSharedCases(root, { whole: product, view: overridden }, everyOverride, diagnostics);
  const named = target.traits.includes('runtime') ? overridden : withFirstNames(overridden);
  const offered = {
    ...named,
    ...(isNamesake(named, target, settings) && { isNamesake: true }),
    resources: named.resources.filter(({ excluded }) => !excluded),
  };
  const narrowed = atVersion(offered, forced ?? overrides?.api_version ?? settings.api_version);
  const removed = target.traits.includes('runtime') ? (product.removed?.length ?? 0) : 0;
  if (!narrowed || narrowed.resources.length + narrowed.lookups.length + removed === 0) return undefined;
  const leftOut = narrowed.resources.flatMap((resource) => {
    const reason = target.whyLeftOut?.(resource, narrowed);
    return reason ? [{ name: resource.name, reason }] : [];
  });
  const resources = narrowed.resources.filter(({ name }) => !leftOut.some((one) => one.name === name));
  return leftOut.length > 0 ? { ...narrowed, resources, leftOut } : narrowed;
}

/** For each product, the others that its examples use, loaded once for all targets. Each reports its own problems. */
const neighboursOf = rememberedFor((_product: Product) => new Map<string, ReturnType<typeof loadProduct>>());

/**
 * The product as one target sees it, or undefined if that target has nothing of it.
 * `forced` is from the command line, which beats an override file.
 */
export function productForTarget(
  root: string,
  product: Product,
  target: Target,
  settings: PackageView['settings'],
  forced: ApiVersion | undefined,
  diagnostics: Diagnostic[],
): Product | undefined {
  const view = viewOf(root, product, target, settings, forced, diagnostics);
  const open = remembered((id: string): Sides => {
    const loaded = neighboursOf(product).get(id) ?? loadProduct(root, id);
    neighboursOf(product).set(id, loaded);
    const whole = hasErrors(loaded.diagnostics) ? undefined : loaded.product;
    return { whole, view: whole && viewOf(root, whole, target, settings, forced, []) };
  });
  return view && linkExamples(product, view, { ids: () => productIds(root), open }, diagnostics);
}

/** The files of other products on which this one's pages depend, whether they exist or not. */
export function filesUsed(root: string, product: Product, target: Target): string[] {
  return productsUsed(product).flatMap((id) => [
    ...productYaml(root, id),
    ...['yaml', 'yml'].flatMap((end) => [
      `products/${id}/api.${end}`,
      `overrides/${id}/${target.name}.${end}`,
    ]),
  ]);
}
