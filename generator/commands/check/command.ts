import { sep } from 'node:path';
import type { Command } from 'commander';
import { diagnostic, startOf } from '../../compiler/diagnostics/diagnostic.js';
import { counted, displayPath, formatAnnotation } from '../../compiler/diagnostics/report.js';
import type { OutdatedFile } from '../../build/check.js';
import { progressReporter } from '../progress.js';
import {
  addCommand,
  EXIT,
  printDiagnostics,
  selectionOf,
  withAnnotations,
  withOutputFlags,
  type OutputFlags,
} from '../shared.js';

const MOST_DIFFS = 20;
const MOST_DIFF_LINES = 40;

const EXPLANATIONS: Record<OutdatedFile['state'], string> = {
  missing: 'it has not been generated',
  stale: 'its sources have changed since it was generated',
  edited: 'it was changed by hand',
  conflicted: 'a merge left conflicts in it',
  leftover: 'nothing generates it any more',
  blocked: 'something that modsmith did not write is in its place',
};

const explain = ({ state, mendable }: OutdatedFile) =>
  EXPLANATIONS[state] + (mendable ? '' : '; move or delete it by hand');

async function printDifference({ actual, expected }: OutdatedFile): Promise<void> {
  if (actual === undefined || expected === undefined) return;
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', actual, expected, '', '', { context: 2, maxEditLength: 2000 });
  const lines = patch?.hunks.flatMap((hunk) => [`@@ line ${hunk.oldStart} @@`, ...hunk.lines]) ?? [
    '(too different to show)',
  ];
  for (const line of lines.slice(0, MOST_DIFF_LINES))
    console.log(`    ${line.slice(0, 200).replace(/[^\P{Cc}\t]/gu, '·')}`);
  if (lines.length > MOST_DIFF_LINES) console.log(`    (${lines.length - MOST_DIFF_LINES} more lines)`);
}

function mendingCommand({ root, out, target = [], product = [], apiVersion }: OutputFlags): string {
  const quote = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
  const flag = (name: string, ...values: (string | undefined)[]) =>
    values.flatMap((value) => (value ? [name, quote(value)] : []));
  return [
    'modsmith generate',
    ...flag('--root', root),
    ...flag('--out', out),
    ...flag('--target', ...target),
    ...flag('--product', ...product),
    ...flag('--api-version', apiVersion),
  ].join(' ');
}

async function run(flags: OutputFlags): Promise<void> {
  const { check } = await import('../../build/check.js');
  const {
    files: all,
    ungenerated,
    warnings,
  } = await check({
    ...selectionOf(flags),
    out: flags.out,
    cache: flags.cache,
    onProgress: progressReporter(),
  });
  printDiagnostics(warnings, flags);
  if (all.length === 0) return console.log('The generated files are up to date.');
  process.exitCode = EXIT.findings;
  const files = all.filter(({ path }) => !ungenerated.some((folder) => path.startsWith(folder + sep)));
  if (ungenerated.length > 0) {
    const folders = ungenerated.map((folder) => displayPath(folder, '')).join(', ');
    const problem = diagnostic('outdated-output/never', startOf(''), {
      folders,
      command: mendingCommand(flags),
    });
    console.log(`${problem.message} [outdated-output] ${problem.suggestion ?? ''}`);
    if (flags.github) console.log(formatAnnotation(problem, ungenerated[0] ?? ''));
    if (files.length === 0) return;
  }
  const withDiffs = new Set(files.filter((file) => file.actual !== undefined).slice(0, MOST_DIFFS));
  for (const file of files) {
    console.log(`${file.state}: ${displayPath(file.path, '')} (${explain(file)})`);
    if (withDiffs.has(file)) await printDifference(file);
    const values = { state: file.state, reason: explain(file), command: mendingCommand(flags) };
    if (flags.github)
      console.log(formatAnnotation(diagnostic('outdated-output', startOf(''), values), file.path));
  }
  console.log(
    `\n${counted(files.length, 'file')} out of date [outdated-output]. To mend the output, run:\n  ${mendingCommand(flags)}`,
  );
}

export function register(program: Command): void {
  withAnnotations(
    withOutputFlags(
      addCommand(program, 'check', 'fail if the output differs from what generate would write'),
    ),
  ).action(run);
}
