import { collectionsOf, type Collection, type DiscoveryDocument } from '../../../formats/discovery/index.js';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { diagnostic, InputError, UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../../../compiler/diagnostics/suggest.js';
import { withSourceLines } from '../../../compiler/load/text.js';
import { loadProduct } from '../../../build/load-product.js';
import { throwIfErrors } from '../../../build/project.js';
import { rootOf } from '../../../build/selection.js';
import { createFiles } from '../../../build/write/create-files.js';
import { inStyleOf } from '../../../formats/yaml/edit.js';
import { refuseOverwrite, withResource } from '../draft/add-resource.js';
import { destinationFor } from '../draft/destination.js';
import { loadDiscovery, locateCollection } from './document.js';
import { Unsupported } from '../draft/unsupported.js';
import { methodsOf } from './methods.js';
import { resourceNameOf } from './resource.js';

export interface ImportDiscoveryOptions {
  /** Defaults to the current folder. */
  root?: string;
  /** A Discovery document. */
  file: string;
  /** Dotted, such as `projects.locations.widgets`. Its last parts will do if only one collection ends in them. */
  collection: string;
  /** The product's folder. Defaults to the product that serves this API, or else to the API's name. */
  product?: string;
  /** The resource's name. Defaults to the collection's, in the singular. */
  name?: string;
  /** Replaces a resource of that name. */
  force?: boolean;
  /** Does not write `exclude: true` on a resource that has gaps. */
  withIncomplete?: boolean;
}

export interface ImportedResource {
  product: string;
  resource: string;
  /** From the root. */
  file: string;
  /** What the API wants and the definition cannot say, a sentence each. The resource lists them under `incomplete`. */
  gaps: string[];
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
  const name = options.name ?? resourceNameOf(collection);
  if (!/^[A-Z][A-Za-z\d]*$/.test(name))
    throw new UsageError(`"${name}" is not a name in PascalCase, such as BackupPlan.`);
  try {
    const { get, create } = methodsOf(document, collection);
    const destination = destinationFor(root, document, [get, create], options.product);
    const { id, isNew } = destination;
    if (!isNew) throwIfErrors(root, loadProduct(root, id).diagnostics);
    if (!options.force) refuseOverwrite(destination, name);
    const { texts, resource } = await withResource({
      ...options,
      root,
      destination,
      document,
      collection,
      name,
    });
    for (const [file, text] of texts) {
      const path = join(root, file);
      if (existsSync(path)) texts.set(file, inStyleOf(readFileSync(path), text));
    }
    createFiles(root, texts, { force: !isNew });
    return {
      product: id,
      resource: name,
      file: resource.location.file,
      gaps: resource.incomplete.flatMap(({ detail }) => detail ?? []),
    };
  } catch (cause) {
    if (cause instanceof InputError) throw new InputError(withSourceLines(root, cause.diagnostics));
    if (!(cause instanceof Unsupported)) throw cause;
    const values = { collection: collection.name, reason: cause.message };
    throw new InputError([
      diagnostic('unsupported-collection', locateCollection(root, options.file, collection), values),
    ]);
  }
}
