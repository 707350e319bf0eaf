// Loads the two roots as models.
import { formatLocation, InputError, UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { productIds } from '../../compiler/load/layout.js';
import { chooseTargets, loadProject, loadSettings, type Project } from '../../build/project.js';
import { rootOf, type Selection } from '../../build/selection.js';

export interface Sides {
  before: Project;
  after: Project;
  /** The products that have errors at the base, each with the first. */
  broken: Map<string, string>;
}

function loadSide(selection: Selection, root: string, chosen: string[]): Project {
  const targets = chooseTargets(selection.targets, rootOf(selection));
  const known = productIds(root);
  const products = chosen.filter((id) => known.includes(id));
  if (products.length > 0) return loadProject({ ...selection, root, products }, targets);
  // An empty choice would mean every product.
  const settingsFor = loadSettings(root, []);
  const views = targets.map((target) => ({
    target,
    settings: settingsFor(target),
    products: [],
  }));
  return { root, products: [], views };
}

/** A change that mends a broken definition must be reviewable too, so such a product is left out of the comparison. */
export function loadSides(selection: Selection, root: string, baseFolder: string, chosen: string[]): Sides {
  const after = loadSide(selection, root, chosen);
  const broken = new Map<string, string>();
  for (;;) {
    const comparable = chosen.filter((id) => !broken.has(id));
    try {
      const before = loadSide(selection, baseFolder, comparable);
      return {
        before,
        after: broken.size > 0 ? loadSide(selection, root, comparable) : after,
        broken,
      };
    } catch (failure) {
      if (!(failure instanceof InputError)) throw failure;
      for (const { location, message } of failure.diagnostics
        .filter(({ severity }) => severity === 'error')
        .reverse()) {
        const id = /^(?:products|overrides)\/([^/]+)\//.exec(location.file)?.[1] ?? '';
        const problem = `${formatLocation(location)}: ${message}`;
        if (!comparable.includes(id)) throw new UsageError(`The base cannot be read: ${problem}`);
        broken.set(id, problem);
      }
    }
  }
}
