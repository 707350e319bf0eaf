// Finds Magic Modules products, and reads either format into the current one.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startOf, UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { conform } from '../../compiler/load/conform.js';
import { foldersIn, namesIn } from '../../compiler/load/layout.js';
import type { Notes } from './notes.js';
import type { ProductFolder } from './folder.js';
import { readOldProduct } from './old-format.js';
import { PRODUCT, RESOURCE_FILE, type Source, type SourceResource, type UncheckedSource } from './source.js';

const PRODUCT_FILE = 'product.yaml';
const OLD_PRODUCT_FILE = 'api.yaml';

const yamlFilesIn = (folder: string) => namesIn(folder).filter((name) => /\.ya?ml$/i.test(name));
const isProduct = (folder: string) =>
  namesIn(folder).some((name) => name === PRODUCT_FILE || name === OLD_PRODUCT_FILE);

/** `path` is a product, a file of one, a folder of products, or a checkout of Magic Modules. */
export function findProducts(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`${path} does not exist`);
  const folder = stats.isDirectory() ? path : dirname(path);
  if (isProduct(folder) || !stats.isDirectory()) return [folder];
  for (const parent of [join(folder, 'mmv1', 'products'), join(folder, 'products'), folder]) {
    const children = foldersIn(parent).map((name) => join(parent, name));
    // A folder of YAML without a product file is kept, so that it gets an error and is not missed.
    if (children.some(isProduct)) return children.filter((child) => yamlFilesIn(child).length > 0);
  }
  if (yamlFilesIn(folder).length > 0) return [folder];
  throw new UsageError(`Neither ${path} nor a folder in it has a ${PRODUCT_FILE} or an ${OLD_PRODUCT_FILE}`);
}

function readCurrentProduct(folder: ProductFolder, files: string[]): UncheckedSource | undefined {
  const product = folder.parse(PRODUCT_FILE);
  const resources = files
    .filter((file) => file !== PRODUCT_FILE)
    .map((file) => ({ file, data: folder.parse(file) }));
  return product && folder.isProportionate([{ file: PRODUCT_FILE, data: product }, ...resources])
    ? { product, resources, overrides: new Map() }
    : undefined;
}

/** The product with its keys' types checked, or undefined if the ledger has errors. */
export function readProduct(folder: ProductFolder, notes: Notes): Source | undefined {
  const files = yamlFilesIn(folder.path);
  const { errors } = notes.ledger;
  if (!isProduct(folder.path)) {
    notes.at(startOf(files[0] ?? PRODUCT_FILE)).refuse('missing-file/import');
    return undefined;
  }
  const file = files.includes(PRODUCT_FILE) ? PRODUCT_FILE : OLD_PRODUCT_FILE;
  const read = (file === OLD_PRODUCT_FILE ? readOldProduct : readCurrentProduct)(folder, files, notes);
  if (!read) return undefined;
  const product = conform(file, read.product, PRODUCT, errors) as Source['product'];
  const resources = read.resources.map(
    ({ file: name, data }) =>
      (data === undefined ? data : conform(name, data, RESOURCE_FILE, errors)) as SourceResource,
  );
  return errors.length > 0 ? undefined : { product, resources, overrides: read.overrides };
}
