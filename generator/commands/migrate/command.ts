import type { Command } from 'commander';
import { hasErrors, InputError } from '../../compiler/diagnostics/diagnostic.js';
import { counted } from '../../compiler/diagnostics/report.js';
import { addCommand, EXIT, printDiagnostics, type CommonFlags } from '../shared.js';
import type { Migration } from './index.js';

interface Flags extends CommonFlags {
  write?: boolean;
  prefix?: string;
  provider?: string;
}

function summary({ moves, changes, diagnostics }: Migration, wrote: boolean): string {
  if (moves.length === 0)
    return hasErrors(diagnostics) ? 'Nothing was migrated.' : 'There is nothing to migrate.';
  const amount = `${counted(moves.length, 'resource')} in ${counted(changes.length, 'file')}`;
  return wrote
    ? `Migrated ${amount}. Check \`terraform plan\`, then apply.`
    : `Pass --write to migrate ${amount}.`;
}

const action =
  (name: 'migrateTerraform' | 'migrateProvider') =>
  async (folder: string, { root, prefix, provider, write = false }: Flags) => {
    const options = { folder, root, prefix, provider, write };
    try {
      const migration = await (await import('./index.js'))[name](options);
      // Only the diff goes to standard output, so that it can be saved and applied.
      if (!write) for (const { diff } of migration.changes) process.stdout.write(diff);
      printDiagnostics(migration.diagnostics, { root: folder });
      console.error([summary(migration, write), ...migration.advice].join('\n'));
      if (hasErrors(migration.diagnostics)) process.exitCode = EXIT.findings;
    } catch (failure) {
      if (!(failure instanceof InputError)) throw failure;
      printDiagnostics(failure.diagnostics, { root: folder });
      process.exitCode = EXIT.findings;
    }
  };

export function register(program: Command): void {
  const migrate = program
    .command('migrate')
    .description('rewrite Terraform configuration for another provider or a newer API');
  const add = (usage: string, description: string) =>
    addCommand(migrate, usage, description)
      .option('--write', 'change the files, in place of printing a diff')
      .option(
        '--prefix <prefix>',
        "what the generated provider's type names start with (default: the root's)",
      );
  add(
    'provider <dir>',
    'move the resources that the generated provider has to it, from hashicorp/google',
  ).action(action('migrateProvider'));
  add('terraform <dir>', "rewrite resources as the counterparts that a product's mapping.yaml gives them")
    .option(
      '--provider <name>',
      'add `provider = <name>` to migrated resources, so that the rest keep theirs',
    )
    .action(action('migrateTerraform'));
}
