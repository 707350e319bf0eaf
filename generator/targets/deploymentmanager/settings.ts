import { entry, textOf, variablesOf } from '../../core/index.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import { settingsOf, type RenderContext } from '../kit/target.js';
import { PRODUCT_KEYS, RESOURCE_KEYS } from './keys.js';
import { offeredFields } from './names.js';

/** What examples use where the other targets would take the provider's region or zone. */
export const EXAMPLE_LOCATIONS = { region: 'us-central1', zone: 'us-central1-a' };

export const builtInType = (product: Product): string | undefined =>
  settingsOf(PRODUCT_KEYS, product).built_in_type;

export const googleDescriptorUrl = (product: Product): string | undefined =>
  settingsOf(PRODUCT_KEYS, product).google_descriptor;

export const hasGoogleMode = (product: Product, resource: Resource): boolean =>
  googleDescriptorUrl(product) !== undefined && settingsOf(RESOURCE_KEYS, resource).google_name !== undefined;

export function descriptorBaseUrl(product: Product, settings: RenderContext['settings']): string | undefined {
  return (
    settingsOf(PRODUCT_KEYS, product).descriptor_base_url ??
    (settings.descriptor_base_url as string | undefined)
  );
}

/** The field whose value is part of the API's host. Without one, the resource uses the global host. */
export function hostField({ baseUrl }: { baseUrl: string }, resource: Resource) {
  const [variable] = variablesOf(baseUrl);
  return variable === undefined ? undefined : fieldNamed(offeredFields(resource), variable);
}

/** Empty unless the host is regional. */
export function regionsOf(product: Product): string[] {
  const ofExamples = product.resources.flatMap((resource) => {
    const field = hostField(product, resource);
    if (!field) return [];
    const usual =
      textOf(field.defaultValue) || EXAMPLE_LOCATIONS[field.fallback === 'zone' ? 'zone' : 'region'];
    return resource.examples.map((example) => textOf(entry(example.values, field.name)) || usual);
  });
  if (ofExamples.length === 0) return [];
  const regions = [...ofExamples, ...(settingsOf(PRODUCT_KEYS, product).regions ?? [])];
  return [...new Set(regions)].filter((region) => /^[a-z0-9-]+$/.test(region)).sort();
}
