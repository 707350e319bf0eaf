import { withSourceLines } from '../../compiler/load/text.js';
import type { Selection } from '../../build/selection.js';
import { withComparison } from './comparison.js';
import { compareGenerated } from './generated.js';
import { suggestRelease } from './releases.js';
import { isBlocking, type DiffReport } from './types.js';
import { untestedFields } from './untested.js';

export { withComparison, type Comparison } from './comparison.js';
export { renamedVariables } from './matching.js';
export { pairResources } from './pairing.js';
export { formatDiff, type DiffFormat } from './report/index.js';
export { RULES as DIFF_RULES } from './rules/index.js';
export type { Change, DiffReport } from './types.js';

export interface DiffOptions extends Selection {
  /** A git ref, or the folder of another root. */
  base: string;
  /** False renders everything afresh. */
  cache?: boolean;
}

/** What changed since the base, and whom it breaks. Throws `InputError` if the root's own files have errors. */
export function diff({ base, cache, ...selection }: DiffOptions): Promise<DiffReport> {
  return withComparison(selection, base, 'affected', async (comparison) => {
    const { before, after, broken, chosen, affected, isToolChanged, changes, warnings } = comparison;
    const { root } = after;
    const products = affected.length > 0 ? chosen.filter((id) => !broken.has(id)) : [];
    const options = { ...selection, root, products, cache, isToolChanged };
    const { files, notes } = await compareGenerated(comparison.base, options);
    const breaking = changes.some(isBlocking);
    // An entry that matches nothing may be for a product or target that was not chosen.
    const hidesUnused = !breaking && Boolean(selection.products?.length || selection.targets?.length);
    return {
      base,
      breaking,
      changes,
      untested: untestedFields(before.products, after.products),
      releases: before.views.map((view) => suggestRelease(view, changes, files)),
      files,
      notes,
      warnings: withSourceLines(
        root,
        warnings.filter(({ code }) => !hidesUnused || code !== 'unused-acknowledgement'),
      ),
    };
  });
}
