// `overrides/<product>/cases.yaml`, whose cases run against a hook in each of its languages.
import { diagnostic, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { locateKey } from '../compiler/diagnostics/positions.js';
import { casesSchema, type CasesDefinition, type HookCase } from '../compiler/keys/hooks.js';
import type { ProductOverride } from '../compiler/keys/overrides.js';
import { loadDocument } from '../compiler/load/document.js';
import { findYaml } from '../compiler/load/layout.js';
import { FIELD_HOOKS, hooksOf, RESOURCE_HOOKS, type HookKind } from '../compiler/model/hooks.js';
import { byFieldPath, checkResourceNames } from '../compiler/model/overrides.js';
import type { Product } from '../compiler/model/types.js';
import { checkExclusions } from '../compiler/validate/exclusions.js';

type ByKind<T> = Partial<Record<HookKind, T>>;
interface Layout<T> {
  resources?: Record<string, ByKind<T> & { properties?: Record<string, ByKind<T>> }>;
}

const placeOf = (kind: HookKind, resource: string, path?: string) =>
  `${kind} of ${path ? `${resource}.${path}` : resource}`;

/** Override files and `cases.yaml` have one layout. This gives what one holds for each hook, by its place. */
function entriesOf<T>(product: Product, { resources = {} }: Layout<T>, diagnostics: Diagnostic[] = []) {
  const entries = new Map<string, { owner: ByKind<T>; kind: HookKind }>();
  checkResourceNames(product, resources, diagnostics);
  for (const resource of product.resources) {
    const add = (owner: ByKind<T>, kinds: readonly HookKind[], path?: string) => {
      for (const kind of kinds)
        if (owner[kind]) entries.set(placeOf(kind, resource.name, path), { owner, kind });
    };
    const own = resources[resource.name] ?? {};
    add(own, RESOURCE_HOOKS);
    for (const [path, owner] of byFieldPath(resource, own.properties, diagnostics))
      add(owner, FIELD_HOOKS, path);
  }
  return entries;
}

type SharedCases = ReturnType<typeof entriesOf<HookCase[]>>;

export function loadSharedCases(
  root: string,
  product: Product,
  everyTargetsOverrides: () => ProductOverride[],
  diagnostics: Diagnostic[],
): SharedCases | undefined {
  const file = findYaml(root, `overrides/${product.id}/cases`, diagnostics);
  const document = file && loadDocument<CasesDefinition>(root, file, casesSchema, diagnostics);
  if (!document) return undefined;
  diagnostics.push(...checkExclusions(document, casesSchema));
  const lists = entriesOf<HookCase[]>(product, document, diagnostics);
  const attached = everyTargetsOverrides().map((overrides) => entriesOf<object>(product, overrides));
  for (const [place, { owner, kind }] of lists) {
    if (!attached.some((hooks) => hooks.has(place)))
      diagnostics.push(diagnostic('unused-cases', locateKey(owner, kind), { place }));
  }
  return lists;
}

/** `view` is the product with one target's overrides. */
export function addSharedCases(view: Product, lists: SharedCases | undefined): void {
  if (!lists) return;
  for (const { kind, resource, field, hook } of hooksOf(view)) {
    const shared = lists.get(placeOf(kind, resource.name, field?.path))?.owner[kind] ?? [];
    hook.cases = [...shared, ...hook.cases];
  }
}
