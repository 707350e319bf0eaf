import { collectionsOf, type Collection, type DiscoveryDocument } from '../../../formats/discovery/index.js';
import { Unsupported } from '../draft/unsupported.js';
import { outlineResource, resourceNameOf } from './resource.js';
import { baseUrlOf } from './routes.js';

export interface CollectionSummary {
  /** Dotted, such as `projects.locations.widgets`. */
  name: string;
  methods: string[];
  /** The name that the resource would get. */
  resource: string;
  /** Why it cannot be imported, if it cannot. */
  problem?: string;
}

function problemOf(document: DiscoveryDocument, collection: Collection): string | undefined {
  try {
    outlineResource(document, collection, baseUrlOf(document, Object.values(collection.methods)));
    return undefined;
  } catch (cause) {
    if (cause instanceof Unsupported) return cause.message;
    throw cause;
  }
}

export function summarise(document: DiscoveryDocument): CollectionSummary[] {
  return collectionsOf(document)
    .filter(({ name }) => name !== '')
    .map((collection) => ({
      name: collection.name,
      methods: Object.keys(collection.methods),
      resource: resourceNameOf(collection),
      problem: problemOf(document, collection),
    }));
}
