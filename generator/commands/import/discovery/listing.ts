import { collectionsOf, type Collection, type DiscoveryDocument } from '../../../formats/discovery/index.js';
import type { CollectionSummary } from '../draft/draft.js';
import { attempted } from '../draft/unsupported.js';
import { outlineResource, resourceNameOf } from './resource.js';
import { baseUrlOf } from './routes.js';

function problemOf(document: DiscoveryDocument, collection: Collection): string | undefined {
  const methods = Object.values(collection.methods);
  return attempted(() => outlineResource(document, collection, baseUrlOf(document, methods))).problem;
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
