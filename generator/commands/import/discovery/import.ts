import { collectionsOf, type Collection, type DiscoveryDocument } from '../../../formats/discovery/index.js';
import { rootOf } from '../../../build/selection.js';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../../../compiler/diagnostics/suggest.js';
import { destinationFor } from '../draft/destination.js';
import type { Importable } from '../draft/draft.js';
import { firstExample } from '../draft/example.js';
import { addCollections, reporting, type ImportedResource, type ImportOptions } from '../draft/index.js';
import { loadDiscovery, locateCollection } from './document.js';
import { methodsOf } from './methods.js';
import { apiOf } from './product.js';
import { draftResource, resourceNameOf } from './resource.js';

export interface ImportDiscoveryOptions extends ImportOptions {
  /** Dotted, such as `projects.locations.widgets`. Its last parts will do if only one collection ends in them. */
  collection: string;
}

function chooseCollection(document: DiscoveryDocument, wanted: string): Collection {
  const all = collectionsOf(document);
  const exact = all.find(({ name }) => name === wanted);
  const [chosen, ...others] = exact ? [exact] : all.filter(({ name }) => name.endsWith(`.${wanted}`));
  if (chosen && others.length === 0) return chosen;
  const names = (chosen ? [chosen, ...others] : all).map(({ name }) => name);
  if (chosen) throw new UsageError(`"${wanted}" could be any of: ${names.join(', ')}.`);
  const advice = didYouMean(wanted, names) ?? 'Leave out --resource to list them.';
  throw new UsageError(`The document has no collection "${wanted}". ${advice}`);
}

/** Adds a collection to `products/`. If anything is wrong it throws, and writes nothing. */
export async function importDiscovery(options: ImportDiscoveryOptions): Promise<ImportedResource> {
  const root = rootOf(options);
  const document = loadDiscovery(root, options.file);
  const collection = chooseCollection(document, options.collection);
  const source: Importable = {
    collection: collection.name,
    name: options.name ?? resourceNameOf(collection),
    locate: () => locateCollection(root, options.file, collection),
    draft: (how) => draftResource(document, collection, how),
    example: (resource) => firstExample(resource),
  };
  const destination = await reporting(root, source, () => {
    const { get, create } = methodsOf(document, collection);
    return destinationFor(root, apiOf(document, [get, create]), options.product);
  });
  const [added] = await addCollections(root, destination, [source], options);
  return added as ImportedResource;
}
