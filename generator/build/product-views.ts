// Products as each target sees them: with its overrides, at its API version, and with their examples' companions.
import { remembered, rememberedFor } from '../compiler/collections.js';
import { hasErrors, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import type { ApiVersion } from '../compiler/keys/builders.js';
import { overridesSchema, type ProductOverride } from '../compiler/keys/overrides.js';
import { loadDocument } from '../compiler/load/document.js';
import { findYaml, productIds, productYaml } from '../compiler/load/layout.js';
import { withFirstNames } from '../compiler/model/first-names.js';
import { words } from '../compiler/model/names.js';
import { atVersion } from '../compiler/model/narrow.js';
import { applyOverrides } from '../compiler/model/overrides.js';
import type { Product } from '../compiler/model/types.js';
import { checkExclusions } from '../compiler/validate/exclusions.js';
import { checkOverridden } from '../compiler/validate/overrides.js';
import type { PackageView, Target } from '../targets/kit/target.js';
import { TARGETS } from '../targets/registry.js';
import { linkExamples, productsUsed, type Sides } from './link-examples.js';
import { hookLoader, loadProduct, type LoadedProduct } from './load-product.js';
import { addSharedCases, loadSharedCases } from './shared-cases.js';

type Settings = PackageView['settings'];

export const overridesSchemaOf = remembered((target: Target) =>
  overridesSchema(target.name, target.overrideKeys),
);

function loadOverrides(root: string, productId: string, target: Target, diagnostics: Diagnostic[]) {
  const file = findYaml(root, `overrides/${productId}/${target.name}`, diagnostics);
  if (!file) return undefined;
  const schema = overridesSchemaOf(target);
  const overrides = loadDocument<ProductOverride>(root, file, schema, diagnostics);
  if (overrides) diagnostics.push(...checkExclusions(overrides, schema));
  return overrides;
}

/** Does the work once, and reports its problems to every caller. */
function once<T>(work: (diagnostics: Diagnostic[]) => T): (diagnostics: Diagnostic[]) => T {
  const found: Diagnostic[] = [];
  let done: [T] | undefined;
  return (diagnostics) => {
    done ??= [work(found)];
    for (const one of found) diagnostics.push(one);
    return done[0];
  };
}

/** Google's products keep the names that the official packages give them. */
function isNamesake(product: Product, target: Target, settings: Settings): boolean {
  const word = words(product.rename ?? product.name).join('');
  const [key = '', usual] = Object.entries(target.namesFor?.(word) ?? {})[0] ?? [];
  return !product.isGoogle && usual !== undefined && [usual, word].includes(String(settings[key]));
}

/** What is left of a product that has its overrides, or undefined if the target has nothing of it. */
function offerOf(product: Product, target: Target, settings: Settings, apiVersion: ApiVersion) {
  const named = target.traits.includes('runtime') ? product : withFirstNames(product);
  const offered = {
    ...named,
    ...(isNamesake(named, target, settings) && { isNamesake: true }),
    resources: named.resources.filter(({ excluded }) => !excluded),
  };
  const narrowed = atVersion(offered, apiVersion);
  const removed = target.traits.includes('runtime') ? (product.removed?.length ?? 0) : 0;
  if (!narrowed || narrowed.resources.length + narrowed.lookups.length + removed === 0) return undefined;
  const leftOut = narrowed.resources.flatMap((resource) => {
    const reason = target.whyLeftOut?.(resource, narrowed);
    return reason ? [{ name: resource.name, reason }] : [];
  });
  const resources = narrowed.resources.filter(({ name }) => !leftOut.some((one) => one.name === name));
  return leftOut.length > 0 ? { ...narrowed, resources, leftOut } : narrowed;
}

/** One reading of a root, in which targets and neighbouring products share what has been loaded. */
export class ProductViews {
  /** Weak, since a large root does not fit in memory. */
  private readonly loaded = new Map<string, WeakRef<LoadedProduct>>();

  /** `forced` is from the command line, which beats an override file. */
  constructor(
    private readonly root: string,
    private readonly settingsFor: (target: Target) => Settings,
    private readonly forced?: ApiVersion,
    private readonly loadAfresh = (id: string) => loadProduct(root, id),
  ) {}

  load(id: string): LoadedProduct {
    const loaded = this.loaded.get(id)?.deref() ?? this.loadAfresh(id);
    this.loaded.set(id, new WeakRef(loaded));
    return loaded;
  }

  private readonly unlinked = rememberedFor((whole: Product) => {
    const { root } = this;
    const overridesFor = remembered((target: Target) =>
      once((diagnostics) => loadOverrides(root, whole.id, target, diagnostics)),
    );
    const everyOverride = () => TARGETS.flatMap((target) => overridesFor(target)([]) ?? []);
    const sharedCases = once((diagnostics) => loadSharedCases(root, whole, everyOverride, diagnostics));
    return remembered((target: Target) =>
      once((diagnostics) => {
        const [overrides, settings] = [overridesFor(target)(diagnostics), this.settingsFor(target)];
        if (overrides?.exclude) return undefined;
        const loadHook = hookLoader(root, whole.id, target.hookExtension, diagnostics);
        const view = overrides ? applyOverrides(whole, overrides, loadHook, diagnostics) : whole;
        if (overrides) diagnostics.push(...checkOverridden(whole, view));
        addSharedCases(view, sharedCases(diagnostics));
        return offerOf(view, target, settings, this.forced ?? overrides?.api_version ?? settings.api_version);
      }),
    );
  });

  /** Undefined if the target has nothing of the product. A neighbour reports its own problems. */
  viewOf(product: Product, target: Target, diagnostics: Diagnostic[]): Product | undefined {
    const open = (id: string): Sides => {
      const loaded = this.load(id);
      const whole = hasErrors(loaded.diagnostics) ? undefined : loaded.product;
      return { whole, view: whole && this.unlinked(whole)(target)([]) };
    };
    const view = this.unlinked(product)(target)(diagnostics);
    return view && linkExamples(product, view, { ids: () => productIds(this.root), open }, diagnostics);
  }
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
