import type { Command } from 'commander';
import { counted, displayPath } from '../../compiler/diagnostics/report.js';
import type { GenerateResult } from '../../build/generate.js';
import { reportFailure } from '../failure.js';
import { progressReporter } from '../progress.js';
import { addCommand, printDiagnostics, selectionOf, withOutputFlags, type OutputFlags } from '../shared.js';

function printResult({ targets, warnings }: GenerateResult, flags: OutputFlags): void {
  printDiagnostics(warnings, flags);
  const width = Math.max(...targets.map(({ folder }) => displayPath(folder, '').length));
  for (const { folder, written, restored, removed, kept, unchanged } of targets) {
    console.log(
      `${displayPath(folder, '').padEnd(width)}  ${counted(written.length, 'file')} written, ${removed.length} removed, ${unchanged} unchanged`,
    );
    for (const path of restored) console.log(`  ${path} had been edited by hand, and was written afresh`);
    for (const path of kept)
      console.log(
        `  ${path} is no longer generated, but was edited by hand, so it was kept. Move or delete it.`,
      );
  }
}

async function run(flags: OutputFlags & { watch?: boolean }): Promise<void> {
  const options = { ...selectionOf(flags), out: flags.out, cache: flags.cache };
  if (!flags.watch) {
    const { generate } = await import('../../build/generate.js');
    printResult(await generate({ ...options, onProgress: progressReporter() }), flags);
    return;
  }
  const { watch } = await import('../../build/watch.js');
  const thenWait =
    <T>(print: (outcome: T, flags: OutputFlags) => unknown) =>
    (outcome: T) => {
      print(outcome, flags);
      console.log('Watching for changes. Press Ctrl-C to stop.');
    };
  await watch({ ...options, onResult: thenWait(printResult), onFailure: thenWait(reportFailure) });
}

export function register(program: Command): void {
  withOutputFlags(addCommand(program, 'generate', 'write the packages to <out>/<target>/'))
    .option('--watch', 'generate again after every change')
    .action(run);
}
