import { join, posix } from 'node:path';
import { diagnostic, hasErrors, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { locate } from '../compiler/diagnostics/positions.js';
import { didYouMean } from '../compiler/diagnostics/suggest.js';
import { apiSchema, type ApiDefinition } from '../compiler/keys/api.js';
import { loadDefinition } from '../compiler/load/definition.js';
import { filesBelow } from '../compiler/load/layout.js';
import { readText } from '../compiler/load/text.js';
import type { HookLoader } from '../compiler/model/overrides.js';
import { buildProduct } from '../compiler/model/product.js';
import type { Product, Resource } from '../compiler/model/types.js';
import { checkConventions } from '../compiler/validate/conventions.js';
import { checkDefinitions } from '../compiler/validate/definitions.js';
import { checkExclusions } from '../compiler/validate/exclusions.js';
import { excuseImported } from '../compiler/validate/imported.js';
import { checkProduct } from '../compiler/validate/index.js';

export interface LoadedProduct {
  /** With the fields of every API version and no overrides. It may be partial if there are errors. */
  product?: Product;
  diagnostics: Diagnostic[];
}

/**
 * Builds and checks a parsed definition. `diagnostics` must hold only what was found in its files.
 * `known` are the product's other resources, which are built and checked already.
 */
export function productFromDefinition(
  id: string,
  definition: ApiDefinition,
  diagnostics: Diagnostic[],
  known: Resource[] = [],
): Product {
  const append = (found: Diagnostic[]) => found.forEach((one) => diagnostics.push(one));
  append([...checkDefinitions(definition), ...checkConventions(definition)]);
  append(checkExclusions(definition, apiSchema));
  const product = buildProduct(id, definition, diagnostics, known);
  const resources = product.resources.filter((resource) => !known.includes(resource));
  append(checkProduct({ ...product, resources }, !hasErrors(diagnostics)));
  return product;
}

export function loadProduct(
  root: string,
  id: string,
  edits?: ReadonlyMap<string, string | undefined>,
  known?: Resource[],
): LoadedProduct {
  const diagnostics: Diagnostic[] = [];
  const definition = loadDefinition(root, id, diagnostics, edits);
  const product = definition && productFromDefinition(id, definition, diagnostics, known);
  return { product, diagnostics: diagnostics.map((found) => excuseImported(root, found)) };
}

/** Hook files are named relative to `overrides/<product>/`. */
export function hookLoader(
  root: string,
  productId: string,
  extension: string,
  diagnostics: Diagnostic[],
): HookLoader {
  const folder = `overrides/${productId}`;
  return (hook) => {
    const file = posix.join(folder, hook.file.replaceAll('\\', '/'));
    const { text, problem } = readText(root, file);
    if (problem?.code === 'missing-file') {
      const others = filesBelow(join(root, folder), root).filter((name) => name.endsWith(extension));
      const suggestion = didYouMean(hook.file, others);
      diagnostics.push(diagnostic('missing-hook', locate(hook, 'file'), { file, suggestion }));
      return undefined;
    }
    if (problem) {
      // A problem with a line of its own stays there.
      diagnostics.push(problem.sourceLine ? problem : { ...problem, location: locate(hook, 'file') });
      return undefined;
    }
    if (!file.endsWith(extension)) {
      diagnostics.push(diagnostic('hook-language', locate(hook, 'file'), { extension }));
      return undefined;
    }
    return {
      file,
      function: hook.function,
      source: text,
      cases: hook.cases ?? [],
      location: locate(hook, 'function'),
    };
  };
}
