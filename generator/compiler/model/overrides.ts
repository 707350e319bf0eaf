// Applies one target's override file to a product. The model stays blind to which target that is.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, locateKey } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { HookDefinition } from '../keys/hooks.js';
import type { FieldOverride, ProductOverride, ResourceOverride } from '../keys/overrides.js';
import { toValidation } from './field.js';
import { mapResource } from './narrow.js';
import type { Field, HookReference, ModelShape, Overridden, Product, Resource } from './types.js';
import { childrenOf, compact, followPath } from './walk.js';

/** Reads a hook's file, or reports why it cannot. */
export type HookLoader = (hook: HookDefinition) => HookReference | undefined;

interface Context {
  loadHook: HookLoader;
  diagnostics: Diagnostic[];
}

function overridden(override: { name?: string }): Overridden {
  return compact({ rename: override.name, override, overrideLocation: locate(override, 'name') });
}

const redescribed = (original: string, replacement: string | undefined) =>
  replacement?.replaceAll('{{description}}', () => original).trim() ?? original;

function withValidation<T extends ModelShape>(
  shape: T,
  definition: NonNullable<FieldOverride['validation']>,
): T {
  if (shape.item && !definition.forbidden_keys)
    return { ...shape, item: withValidation(shape.item, definition) };
  return { ...shape, validations: [...(shape.validations ?? []), toValidation(definition)] };
}

function overrideField(
  resource: Resource,
  field: Field,
  override: FieldOverride,
  { loadHook, diagnostics }: Context,
): Field {
  const isNeeded = field.required === true || resource.identity.includes(field.path);
  if (override.exclude && isNeeded) {
    diagnostics.push(diagnostic('hidden-required-field', locate(override, 'exclude'), { path: field.path }));
  }
  return compact({
    ...(override.validation ? withValidation(field, override.validation) : field),
    ...overridden(override),
    description: redescribed(field.description, override.description),
    hidden: override.exclude,
    expandHook: override.custom_expand && loadHook(override.custom_expand),
    flattenHook: override.custom_flatten && loadHook(override.custom_flatten),
  });
}

/** Gives the entries of a `properties` mapping by the model's paths, and reports those that name no field. */
export function byFieldPath<T>(
  resource: Resource,
  properties: Record<string, T> = {},
  diagnostics: Diagnostic[] = [],
): Map<string, T> {
  const byPath = new Map<string, T>();
  for (const [path, entry] of Object.entries(properties)) {
    const { trail, missing } = followPath(resource, path);
    if (missing === undefined) {
      byPath.set(trail.at(-1)?.path ?? '', entry);
      continue;
    }
    const suggestion = didYouMean(missing, childrenOf(trail.at(-1) ?? resource));
    diagnostics.push(diagnostic('unknown-field', locateKey(properties, path), { path, suggestion }));
  }
  return byPath;
}

function overrideResource(resource: Resource, override: ResourceOverride, context: Context): Resource {
  const byPath = byFieldPath(resource, override.properties, context.diagnostics);
  const mapped = mapResource(resource, (field) => {
    const fieldOverride = byPath.get(field.path);
    return fieldOverride ? overrideField(resource, field, fieldOverride, context) : field;
  });
  return compact({
    ...mapped,
    ...overridden(override),
    description: redescribed(resource.description, override.description),
    encoderHook: override.encoder && context.loadHook(override.encoder),
    decoderHook: override.decoder && context.loadHook(override.decoder),
    postCreateHook: override.post_create && context.loadHook(override.post_create),
    preDeleteHook: override.pre_delete && context.loadHook(override.pre_delete),
  });
}

/** `byName` is an override file's `resources`. */
export function checkResourceNames(product: Product, byName: object, diagnostics: Diagnostic[]): void {
  for (const name of Object.keys(byName)) {
    if (product.resources.some((resource) => resource.name === name)) continue;
    const values = { product: product.name, name, suggestion: didYouMean(name, product.resources) };
    diagnostics.push(diagnostic('unknown-resource', locateKey(byName, name), values));
  }
}

export function applyOverrides(
  product: Product,
  overrides: ProductOverride,
  loadHook: HookLoader,
  diagnostics: Diagnostic[],
): Product {
  const byName = new Map(Object.entries(overrides.resources ?? {}));
  checkResourceNames(product, overrides.resources ?? {}, diagnostics);
  const resources = product.resources.flatMap((resource) => {
    const override = byName.get(resource.name);
    if (!override) return [resource];
    return override.exclude ? [] : [overrideResource(resource, override, { loadHook, diagnostics })];
  });
  return { ...product, ...overridden(overrides), resources };
}
