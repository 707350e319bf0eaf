import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { tidy } from '../../compiler/diagnostics/report.js';
import { checkEmulatorFiles } from '../../emulator/index.js';
import { withSourceLines } from '../../compiler/load/text.js';
import { render } from '../../build/render.js';
import { rootOf, type Selection } from '../../build/selection.js';

/** Every problem in a root's definitions, overrides and hooks. The emulator's files count unless targets are named. */
export async function validate(selection: Selection = {}): Promise<Diagnostic[]> {
  const root = rootOf(selection);
  const { diagnostics } = await render(selection, true);
  if (selection.targets?.length) return diagnostics;
  const ofEmulator = checkEmulatorFiles(root, selection.products?.length ? selection.products : undefined);
  return tidy([...diagnostics, ...withSourceLines(root, ofEmulator)]);
}
