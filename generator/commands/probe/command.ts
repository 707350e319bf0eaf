import { Option, type Command } from 'commander';
import {
  addCommand,
  apiVersionOption,
  EXIT,
  repeatable,
  selectionOf,
  timedProgress,
  wholeNumber,
  withServerFlags,
} from '../shared.js';
import type { CommonFlags, ServerFlags } from '../shared.js';

interface ProbeFlags extends CommonFlags, ServerFlags {
  endpoint: string;
  resource?: string[];
  write?: boolean;
  maxRequests?: number;
  format: string;
}

export function register(program: Command): void {
  withServerFlags(
    addCommand(program, 'probe', 'learn from a real server what a definition has not said'),
    true,
  )
    .option('--product <folder>', 'the product that the endpoint serves', repeatable)
    .option('--resource <name>', 'only this resource, as Name or product.Name; may be repeated', repeatable)
    .addOption(apiVersionOption('the API version that the endpoint serves (default: ga)'))
    .option('--write', 'add the keys to the definition')
    .option('--max-requests <number>', 'stop after this many requests (default: 5000)', wholeNumber)
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'))
    .action(async (flags: ProbeFlags) => {
      const { formatProbing, probe } = await import('./index.js');
      const result = await probe({
        ...flags,
        ...selectionOf(flags),
        resources: flags.resource,
        progress: timedProgress(),
      });
      console.log(
        flags.format === 'json' ? JSON.stringify(result, undefined, 2) : `\n${formatProbing(result)}`,
      );
      if (result.unfinished.length + result.left.length > 0) process.exitCode = EXIT.findings;
    });
}
