import type { Command } from 'commander';
import { hasErrors, InputError } from '../../compiler/diagnostics/diagnostic.js';
import { counted } from '../../compiler/diagnostics/report.js';
import type { Migration } from './index.js';
import { addCommand, EXIT, printDiagnostics, type CommonFlags } from '../shared.js';

interface Flags extends CommonFlags {
  write?: boolean;
  provider?: string;
}

function summary({ moves, changes, advice, diagnostics }: Migration, wrote: boolean): string[] {
  if (moves.length === 0)
    return [hasErrors(diagnostics) ? 'Nothing was migrated.' : 'There is nothing to migrate.'];
  const amount = `${counted(moves.length, 'resource')} in ${counted(changes.length, 'file')}`;
  return [
    wrote
      ? `Migrated ${amount}. Check \`terraform plan\`, then apply.`
      : `Pass --write to migrate ${amount}.`,
    'The `moved` blocks change types, which needs Terraform 1.8 and the provider that modsmith generates.',
    ...advice,
  ];
}

export function register(program: Command): void {
  const migrate = program.command('migrate').description('rewrite configuration for a newer API');
  addCommand(
    migrate,
    'terraform <dir>',
    "rewrite resources as the counterparts that a product's mapping.yaml gives them",
  )
    .option('--write', 'change the files, in place of printing a diff')
    .option(
      '--provider <name>',
      'add `provider = <name>` to migrated resources, so that the rest keep theirs',
    )
    .action(async (folder: string, { root, provider, write = false }: Flags) => {
      const { migrateTerraform } = await import('./index.js');
      try {
        const migration = await migrateTerraform({ folder, root, provider, write });
        // Only the diff goes to standard output, so that it can be saved and applied.
        if (!write) for (const { diff } of migration.changes) process.stdout.write(diff);
        printDiagnostics(migration.diagnostics, { root: folder });
        console.error(summary(migration, write).join('\n'));
        if (hasErrors(migration.diagnostics)) process.exitCode = EXIT.findings;
      } catch (failure) {
        if (!(failure instanceof InputError)) throw failure;
        printDiagnostics(failure.diagnostics, { root: folder });
        process.exitCode = EXIT.findings;
      }
    });
}
