// Compares the generated files of the two sides.
import { join } from 'node:path';
import { structuredPatch } from 'diff';
import { hasErrors, InputError } from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { productIds } from '../../compiler/load/layout.js';
import { readText } from '../../compiler/load/text.js';
import { chooseTargets } from '../../build/project.js';
import type { Selection } from '../../build/selection.js';
import { render } from '../../build/render.js';
import { parseManifest, readManifestText } from '../../build/write/manifest.js';
import type { Base } from './base.js';
import type { FileChange } from './types.js';

/** By target, then by path. */
type Output = Map<string, Map<string, { text: string; hash?: string }>>;

interface Options extends Selection {
  root: string;
  /** Of either side. A package's own files depend on them all, changed or not. */
  products: string[];
  cache?: boolean;
  isToolChanged: boolean;
}

/** Beyond this many edits a file has been rewritten, and comparing it would take long and tell little. */
const MOST_EDITS = 3000;

const linesOf = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

function compareFile(
  target: string,
  path: string,
  before: string | undefined,
  after: string | undefined,
): FileChange {
  const [old, now] = [linesOf(before ?? ''), linesOf(after ?? '')];
  const whole = { target, path, added: now.length, removed: old.length };
  if (before === undefined) return { ...whole, state: 'added', patch: now.map((line) => `+${line}`) };
  if (after === undefined) return { ...whole, state: 'removed', patch: old.map((line) => `-${line}`) };
  const hunks = structuredPatch('', '', before, after, '', '', {
    context: 2,
    maxEditLength: MOST_EDITS,
  })?.hunks;
  if (!hunks) return { ...whole, state: 'changed' };
  // Line numbers would mislead where only some products were chosen.
  const patch = hunks.flatMap((hunk) => ['@@', ...hunk.lines]);
  const count = (sign: string) => patch.filter((line) => line.startsWith(sign)).length;
  return { target, path, state: 'changed', added: count('+'), removed: count('-'), patch };
}

function compareOutputs(before: Output, after: Output): FileChange[] {
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((target) => {
    const [old, now] = [before.get(target), after.get(target)];
    return [...new Set([...(old?.keys() ?? []), ...(now?.keys() ?? [])])].sort(byText).flatMap((path) => {
      const [a, b] = [old?.get(path), now?.get(path)];
      const isSame = a && b && ((a.hash !== undefined && a.hash === b.hash) || a.text === b.text);
      return isSame ? [] : compareFile(target, path, a?.text, b?.text);
    });
  });
}

/** Undefined unless the base has the output of every chosen target. */
function committedOutput(base: Base, selection: Selection): Output | undefined {
  const targets = selection.targets ?? [];
  base.fetch(targets.map((target) => `out/${target}`));
  const output: Output = new Map();
  for (const target of targets) {
    const folder = join(base.folder, 'out', target);
    const manifest = readManifestText(folder);
    if (manifest === undefined) return undefined;
    const files = parseManifest(manifest, folder).flatMap(({ path, product }) => {
      const text =
        !product || selection.products?.includes(product) ? readText(folder, path).text : undefined;
      return text === undefined ? [] : [[path, { text }] as const];
    });
    output.set(target, new Map(files));
  }
  return output;
}

/** Undefined if the root has none of the products, since an empty choice would mean them all. */
function selectionIn(root: string, options: Options): Options | undefined {
  const products = productIds(root).filter((id) => options.products.includes(id));
  return products.length > 0 ? { ...options, root, products } : undefined;
}

async function baseOutput(base: Base, options: Options): Promise<Output | string> {
  // A target that the base lacks has only added files.
  const known = chooseTargets(undefined, base.folder).map(({ name }) => name);
  const shared = chooseTargets(options.targets, options.root).flatMap(({ name }) =>
    known.includes(name) ? name : [],
  );
  const selection = selectionIn(base.folder, { ...options, targets: shared });
  if (!selection || shared.length === 0) return new Map();
  // The committed files are for the packages' own API versions, and for all products.
  const isWhole = !selection.apiVersion && selection.products.length === productIds(base.folder).length;
  const committed = () => (isWhole ? committedOutput(base, selection) : undefined);
  const asCommitted = options.isToolChanged && committed();
  if (asCommitted) return asCommitted;
  const { targets, diagnostics } = await render({ ...selection, baseOf: options.root });
  const problem = diagnostics.find(({ severity }) => severity === 'error');
  if (!problem) return targets;
  return (
    committed() ??
    `Generated files were not compared, because the base does not render: ${problem.location.file}: ${problem.message}`
  );
}

export async function compareGenerated(base: Base, options: Options) {
  const selection = selectionIn(options.root, options);
  const now = selection && (await render(selection));
  if (now && hasErrors(now.diagnostics)) throw new InputError(now.diagnostics);
  const old = await baseOutput(base, options);
  return typeof old === 'string'
    ? { files: [], notes: [old] }
    : { files: compareOutputs(old, now?.targets ?? new Map<string, never>()), notes: [] };
}
