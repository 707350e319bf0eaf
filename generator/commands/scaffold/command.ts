import type { Command } from 'commander';
import { rootOf } from '../../build/selection.js';
import { displayPath } from '../../compiler/diagnostics/report.js';
import { addCommand, repeatable, type CommonFlags } from '../shared.js';

export function register(program: Command): void {
  addCommand(
    program,
    'scaffold <hook> <where>',
    'start a hook, such as post_create, on product.Resource or product.Resource.field',
  )
    .option('--target <name>', 'only for this target; may be repeated', repeatable)
    .action(async (hook: string, where: string, flags: CommonFlags) => {
      const { scaffold } = await import('./index.js');
      const root = rootOf(flags);
      const { written, kept } = scaffold({ root, hook, where, targets: flags.target });
      for (const file of written) console.log(`Wrote ${displayPath(root, file)}`);
      for (const file of kept) console.log(`Kept your ${displayPath(root, file)}`);
      console.log('\nWrite the hook and its cases, then run `modsmith verify`.');
    });
}
