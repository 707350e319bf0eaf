import { resolve } from 'node:path';
import type { Command } from 'commander';
import { displayPath } from '../../compiler/diagnostics/report.js';
import { addCommand } from '../shared.js';

export function register(program: Command): void {
  addCommand(
    program,
    'init [dir]',
    'start a root with one small product, editor schemas and GitHub workflows',
  )
    .option('--schemas-only', "only write the editors' schemas, as after an upgrade")
    .action(async (dir: string | undefined, flags: { root?: string; schemasOnly?: boolean }) => {
      const { init } = await import('./index.js');
      const root = resolve(flags.root ?? '.', dir ?? '.');
      const { written, kept } = init({ root, schemasOnly: flags.schemasOnly });
      for (const file of written) console.log(`Wrote ${displayPath(root, file)}`);
      for (const file of kept) console.log(`Kept your ${displayPath(root, file)}`);
      if (!flags.schemasOnly) console.log(`\nIn ${root}, run \`modsmith generate\` and \`modsmith verify\`.`);
    });
}
