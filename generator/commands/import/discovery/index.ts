import { rootOf } from '../../../build/selection.js';
import { loadDiscovery } from './document.js';
import { summarise } from './listing.js';
import type { CollectionSummary } from '../draft/draft.js';

export { importDiscovery, type ImportDiscoveryOptions } from './import.js';

/** Every collection of a Discovery document, and whether it can be imported. */
export function listCollections(options: { root?: string; file: string }): CollectionSummary[] {
  return summarise(loadDiscovery(rootOf(options), options.file));
}
