import { existsSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import {
  diagnostic,
  InputError,
  startOf,
  type Diagnostic,
} from '../../../compiler/diagnostics/diagnostic.js';
import { resourceFiles } from '../../../compiler/load/layout.js';
import { rootOf } from '../../../build/selection.js';
import { TARGETS } from '../../../targets/registry.js';
import { createFiles } from '../../../build/write/create-files.js';
import { ClashResolver } from './clashes.js';
import { importProduct, type Imported } from './product.js';
import { findProducts } from '../../../formats/magic-modules/index.js';
import type { ProductReport } from './report.js';

export type { ProductReport as ImportedProduct } from './report.js';

export interface MagicModulesOptions {
  /** A Magic Modules product folder, a folder of them, or a checkout. */
  from: string;
  /** Defaults to the current folder. */
  root?: string;
  /** Replaces files that exist. */
  force?: boolean;
  /** Does not write `exclude: true` on the resources that have gaps. */
  withIncomplete?: boolean;
}

/** A root that had both `api.yml` and `api.yaml` would not load. */
function asSpeltIn(root: string, file: string): string {
  const twin = file.replace(/\.yaml$/, '.yml');
  return existsSync(join(root, twin)) ? twin : file;
}

/** Even --force replaces only `api.yaml`, so these would be defined twice. */
function inOwnFiles(root: string, { id, resources }: ProductReport): Diagnostic[] {
  return resourceFiles(root, id).flatMap((file) => {
    const { name } = parse(file);
    const suggestion = 'Move this file away, and import again.';
    return resources.includes(name)
      ? [diagnostic('resource-exists', startOf(file), { name, suggestion })]
      : [];
  });
}

/** Writes `products/` and `overrides/`. Throws `InputError`, and writes nothing, if any product is malformed. */
export async function importMagicModules(options: MagicModulesOptions): Promise<ProductReport[]> {
  const root = rootOf(options);
  const folders = findProducts(resolve(options.from));
  const resolvers = await Promise.all(TARGETS.map((target) => ClashResolver.open(root, target)));
  const products: Imported[] = [];
  for (const folder of folders) products.push(await importProduct(folder, { ...options, root, resolvers }));
  const errors = products.flatMap(({ errors: own, report }) => [...own, ...inOwnFiles(root, report)]);
  if (errors.length > 0) throw new InputError(errors);
  const written = products.flatMap(({ files }) => [...files]);
  createFiles(root, new Map(written.map(([file, text]) => [asSpeltIn(root, file), text])), options);
  return products.map(({ report }) => report);
}
