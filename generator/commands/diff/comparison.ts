// Opens the base, and judges the root's definitions against it.
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { productIds } from '../../compiler/load/layout.js';
import { choose, rootOf, type Selection } from '../../build/selection.js';
import { acknowledge } from './acknowledgements.js';
import { withBase, type Base } from './base.js';
import { compareProjects } from './compare.js';
import { affectedProducts, isToolChanged } from './inputs.js';
import { loadSides, type Sides } from './sides.js';
import type { Change } from './types.js';

export interface Comparison extends Sides {
  base: Base;
  /** Products of either side. */
  chosen: string[];
  /** Those of them whose files differ, or all if the tool does. */
  affected: string[];
  isToolChanged: boolean;
  changes: Change[];
  warnings: Diagnostic[];
}

/** `loaded` says which products the two projects hold. The base's folder lasts as long as `use`. */
export async function withComparison<T>(
  selection: Selection,
  ref: string,
  loaded: 'affected' | 'chosen',
  use: (comparison: Comparison) => Promise<T>,
): Promise<T> {
  const root = rootOf(selection);
  // A wrong --root should be named as such, before git is asked about it.
  const known = productIds(root);
  return withBase(root, ref, (base) => {
    const chosen = choose(
      'product',
      selection.products,
      [...new Set([...known, ...productIds(base.folder)])].sort(),
    );
    const tool = { isToolChanged: isToolChanged(root, base) };
    const products = {
      chosen,
      affected: tool.isToolChanged ? chosen : affectedProducts(root, base.folder, chosen),
    };
    const sides = loadSides(selection, root, base.folder, products[loaded]);
    const judged = acknowledge(compareProjects(sides.before, sides.after, sides.broken), root, base.folder);
    return use({ base, ...tool, ...products, ...sides, ...judged });
  });
}
