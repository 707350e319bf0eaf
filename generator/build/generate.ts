import { join, relative } from 'node:path';
import { diagnostic, InputError, startOf, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { applyComparisons } from './write/apply.js';
import type { Comparison, FileState } from './write/compare.js';
import { KnownHashes } from './write/known-hashes.js';
import { withLock } from './write/lock.js';
import { withOutput, type OutputOptions } from './output.js';
import { rootOf } from './selection.js';

export type GenerateOptions = OutputOptions;

export interface GeneratedTarget {
  target: string;
  folder: string;
  /** Paths within the folder. */
  written: string[];
  /** Those of `written` that had been edited by hand. */
  restored: string[];
  removed: string[];
  /** No longer generated, but left in place because they had been edited by hand. */
  kept: string[];
  unchanged: number;
}

export interface GenerateResult {
  targets: GeneratedTarget[];
  warnings: Diagnostic[];
}

const pathsIn = ({ differences }: Comparison, ...states: FileState[]) =>
  differences.filter(({ state }) => states.includes(state)).map(({ path }) => path);

function refuseIfBlocked(root: string, comparisons: Comparison[]): void {
  const blocked = comparisons.flatMap((comparison) =>
    pathsIn(comparison, 'blocked').map((path) => relative(root, join(comparison.folder, path))),
  );

  if (blocked.length > 0) throw new InputError(blocked.map((file) => diagnostic('not-ours', startOf(file))));
}

/** A failed write, unlike a failed open, does not say where it was. */
function withPlace(failure: unknown, out: string): unknown {
  if (failure instanceof Error && 'syscall' in failure && !('path' in failure))
    failure.message += ` '${out}'`;
  return failure;
}

/** Writes `<out>/<target>/`. If there are errors it throws `InputError`, and writes nothing. */
export function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  return withOutput(options, (output) =>
    withLock(output.out, (touch) => {
      const comparisons = output.compare(
        options.cache === false ? undefined : (folder) => new KnownHashes(folder, touch()),
      );
      refuseIfBlocked(rootOf(options), comparisons);
      applyComparisons(output.out, comparisons, touch);
      for (const { known, entries } of comparisons)
        known?.save(
          entries.map(({ path }) => path),
          touch(),
        );
      const targets = comparisons.map((comparison) => ({
        target: comparison.target,
        folder: comparison.folder,
        written: pathsIn(comparison, 'missing', 'stale', 'edited', 'conflicted'),
        restored: pathsIn(comparison, 'edited'),
        removed: pathsIn(comparison, 'leftover'),
        kept: comparison.kept,
        unchanged: comparison.unchanged,
      }));
      return { targets, warnings: output.warnings };
    }).catch((failure: unknown) => {
      throw withPlace(failure, output.out);
    }),
  );
}
