import { rootOf } from '../../../build/selection.js';
import { loadDiscovery } from './document.js';
import { summarise, type CollectionSummary } from './listing.js';

export { importDiscovery, type ImportDiscoveryOptions, type ImportedResource } from './import.js';
export type { CollectionSummary };

/** Every collection of a Discovery document, and whether it can be imported. */
export function listCollections(options: { root?: string; file: string }): CollectionSummary[] {
  return summarise(loadDiscovery(rootOf(options), options.file));
}
