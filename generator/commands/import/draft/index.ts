// The second half of an import, which is the same for every kind of document.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadProduct } from '../../../build/load-product.js';
import { throwIfErrors } from '../../../build/project.js';
import { createFiles } from '../../../build/write/create-files.js';
import { diagnostic, InputError, UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { withSourceLines } from '../../../compiler/load/text.js';
import { inStyleOf } from '../../../formats/yaml/edit.js';
import { refuseOverwrite, withResource } from './add-resource.js';
import { withTexts, type Destination } from './destination.js';
import type { Importable } from './draft.js';
import { Unsupported } from './unsupported.js';

export interface ImportOptions {
  /** Defaults to the current folder. */
  root?: string;
  /** The document. */
  file: string;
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

/** Runs a step of one collection's import, and gives what it throws a place. */
export async function reporting<T>(
  root: string,
  source: Pick<Importable, 'collection' | 'locate'>,
  step: () => T | Promise<T>,
): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof InputError) throw new InputError(withSourceLines(root, cause.diagnostics));
    if (!(cause instanceof Unsupported)) throw cause;
    const values = { collection: source.collection, reason: cause.message };
    throw new InputError([diagnostic('unsupported-collection', source.locate(), values)]);
  }
}

/** Adds the collections in their order. If anything is wrong it throws, and writes nothing. */
export async function addCollections(
  root: string,
  start: Destination,
  sources: Importable[],
  { force, withIncomplete }: Pick<ImportOptions, 'force' | 'withIncomplete'>,
): Promise<ImportedResource[]> {
  const { id, isNew } = start;
  if (!isNew) throwIfErrors(root, loadProduct(root, id).diagnostics);
  const added: ImportedResource[] = [];
  let destination = start;
  for (const source of sources) {
    const { name } = source;
    if (!/^[A-Z][A-Za-z\d]*$/.test(name))
      throw new UsageError(`"${name}" is not a name in PascalCase, such as BackupPlan.`);
    const { texts, resource } = await reporting(root, source, () => {
      if (!force) refuseOverwrite(destination, name);
      return withResource(root, destination, source, withIncomplete);
    });
    destination = withTexts(root, destination, texts);
    const gaps = resource.incomplete.flatMap(({ detail }) => detail ?? []);
    added.push({ product: id, resource: name, file: resource.location.file, gaps });
  }
  const files = [...destination.changed].map(([file, text]) => {
    const path = join(root, file);
    return [file, existsSync(path) ? inStyleOf(readFileSync(path), text) : text] as const;
  });
  createFiles(root, new Map(files), { force: !isNew });
  return added;
}
