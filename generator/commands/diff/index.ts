import { productIds } from '../../compiler/load/layout.js';
import { withSourceLines } from '../../compiler/load/text.js';
import { choose, rootOf, type Selection } from '../../build/selection.js';
import { acknowledge } from './acknowledgements.js';
import { withBase } from './base.js';
import { compareProjects } from './compare.js';
import { compareGenerated } from './generated.js';
import { affectedProducts, isToolChanged } from './inputs.js';
import { suggestRelease } from './releases.js';
import { loadSides } from './sides.js';
import { isBlocking, type DiffReport } from './types.js';
import { untestedFields } from './untested.js';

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
export async function diff({ base, cache, ...selection }: DiffOptions): Promise<DiffReport> {
  const root = rootOf(selection);
  // A wrong --root should be named as such, before git is asked about it.
  const known = productIds(root);
  return withBase(root, base, async (opened) => {
    const chosen = choose(
      'product',
      selection.products,
      [...new Set([...known, ...productIds(opened.folder)])].sort(),
    );
    const options = { ...selection, root, cache, isToolChanged: isToolChanged(root, opened) };
    const affected = options.isToolChanged ? chosen : affectedProducts(root, opened.folder, chosen);
    const { before, after, broken } = loadSides(selection, root, opened.folder, affected);
    const { changes, warnings } = acknowledge(compareProjects(before, after, broken), root, opened.folder);
    const products = affected.length > 0 ? chosen.filter((id) => !broken.has(id)) : [];
    const { files, notes } = await compareGenerated(opened, { ...options, products });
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
