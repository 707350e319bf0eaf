import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { unlistedFiles, type Comparison, type FileState } from './write/compare.js';
import { MANIFEST_NAME } from './write/manifest.js';
import { withOutput, type OutputOptions } from './output.js';

export type CheckOptions = OutputOptions;

export interface OutdatedFile {
  /** Absolute. */
  path: string;
  state: FileState;
  /** Whether `generate` mends it. Otherwise it must be moved or deleted by hand. */
  mendable: boolean;
  /** For a stale or edited file: what it holds, and what it should. */
  actual?: string;
  expected?: string;
}

export interface CheckResult {
  /** Empty if the output is what `generate` would write. */
  files: OutdatedFile[];
  /** The targets' folders, absolute, in which nothing has ever been generated. */
  ungenerated: string[];
  warnings: Diagnostic[];
}

function outdatedFiles(comparison: Comparison): OutdatedFile[] {
  const { folder, differences, manifestIsCurrent, recorded } = comparison;
  const files = differences.map(({ path, state, file }): OutdatedFile => ({
    path: join(folder, path),
    state,
    mendable: state !== 'blocked',
    ...((state === 'stale' || state === 'edited') && {
      actual: readFileSync(join(folder, path), 'utf8'),
      expected: file?.text,
    }),
  }));
  if (files.length === 0 && !manifestIsCurrent) {
    files.push({
      path: join(folder, MANIFEST_NAME),
      state: recorded.length > 0 ? 'stale' : 'missing',
      mendable: true,
    });
  }
  return [
    ...files,
    ...[...comparison.kept, ...unlistedFiles(comparison)].map((path): OutdatedFile => ({
      path: join(folder, path),
      state: 'leftover',
      mendable: false,
    })),
  ];
}

const isUngenerated = ({ recorded, unchanged, differences }: Comparison) =>
  recorded.length + unchanged === 0 &&
  differences.length > 0 &&
  differences.every(({ state }) => state === 'missing');

/** Compares the output with what `generate` would write. Throws `InputError` if the definitions have errors. */
export function check(options: CheckOptions = {}): Promise<CheckResult> {
  return withOutput(options, (output) => {
    const comparisons = output.compare();
    return {
      files: comparisons.flatMap(outdatedFiles),
      ungenerated: comparisons.filter(isUngenerated).map(({ folder }) => folder),
      warnings: output.warnings,
    };
  });
}
