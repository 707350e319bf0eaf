// Hashes of the model that stay the same when an edit only moves its lines.
import { rememberedFor } from '../compiler/collections.js';
import type { Location } from '../compiler/diagnostics/diagnostic.js';
import { hashOf } from '../compiler/hash.js';
import type { Field, Lookup, Product, Resource } from '../compiler/model/types.js';
import { allFields } from '../compiler/model/walk.js';

const withFormerParts = (field: Field): { location: Location }[] => [
  field,
  ...(field.formerNames ?? []).flatMap((former) => [former, ...allFields(former.shape ?? {})]),
];

/** Where it and its parts are written. */
export function placesIn(source: Resource | Lookup): Location[] {
  const parts = 'fields' in source ? [...source.examples, ...allFields(source).flatMap(withFormerParts)] : [];
  return [source, ...parts].map(({ location }) => location);
}

function hashWithout(places: Location[], value: object): string {
  const omitted = new Set<unknown>(places);
  return hashOf(JSON.stringify(value, (_key, held: unknown) => (omitted.has(held) ? undefined : held)));
}

export const sourceHash = rememberedFor((source: Resource | Lookup) => hashWithout(placesIn(source), source));

/** Of all that one resource may take from the rest of its product. */
export const outlineHash = rememberedFor((product: Product) => {
  const { resources, lookups, removed = [] } = product;
  const outlines = resources.map((resource) => ({
    ...resource,
    ...{ description: '', fields: [], examples: [], connectedExamples: [], namesakes: [] },
  }));
  const places = [product, ...resources, ...lookups, ...removed].map(({ location }) => location);
  return hashWithout(places, { ...product, resources: outlines });
});
