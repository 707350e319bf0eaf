import { Option, type Command } from 'commander';
import { rootOf } from '../../../build/selection.js';
import { addCommand, EXIT } from '../../shared.js';

export function register(program: Command): void {
  addCommand(program, 'drift <file>', "compare a product's definition with a Discovery document")
    .requiredOption('--product <folder>', 'the product to compare')
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'))
    .action(async (file: string, flags: { root?: string; product: string; format: string }) => {
      const { drift, formatDrift } = await import('./index.js');
      const result = drift({ ...flags, file });
      console.log(
        flags.format === 'json' ? JSON.stringify(result, undefined, 2) : formatDrift(result, rootOf(flags)),
      );
      if (result.contradicts) process.exitCode = EXIT.findings;
    });
}
