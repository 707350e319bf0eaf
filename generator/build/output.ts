// What `generate` and `check` share: a rendering, held against the output folder.
import { join, resolve } from 'node:path';
import { hasErrors, InputError, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { compareFolder, type Comparison } from './write/compare.js';
import type { KnownHashes } from './write/known-hashes.js';
import { parseManifest, readManifestText } from './write/manifest.js';
import { withRendering, type RenderOptions } from './render.js';
import { rootOf } from './selection.js';

export interface OutputOptions extends RenderOptions {
  /** Defaults to `<root>/out`. */
  out?: string;
}

export interface Output {
  out: string;
  warnings: Diagnostic[];
  compare(knownIn?: (folder: string) => KnownHashes): (Comparison & { target: string })[];
}

/** With `products`, other products that are already in the output stay in their packages, and their files are left alone. */
export function withOutput<T>(options: OutputOptions, use: (output: Output) => T | Promise<T>): Promise<T> {
  const out = resolve(options.out ?? join(rootOf(options), 'out'));
  const { products = [] } = options;
  const inScope = (product?: string) =>
    products.length === 0 || product === undefined || products.includes(product);
  const alreadyIn = (target: string) =>
    parseManifest(readManifestText(join(out, target)) ?? '', join(out, target)).flatMap(
      (entry) => entry.product ?? [],
    );
  return withRendering(
    { ...options, alsoInclude: products.length > 0 ? alreadyIn : undefined },
    ({ targets, diagnostics }) => {
      if (hasErrors(diagnostics)) throw new InputError(diagnostics);
      const compare: Output['compare'] = (knownIn) =>
        [...targets].map(([target, files]) => ({
          target,
          ...compareFolder(join(out, target), files, inScope, knownIn?.(join(out, target))),
        }));
      return use({ out, warnings: diagnostics, compare });
    },
  );
}
