import { resolve } from 'node:path';
import type { Command } from 'commander';
import { displayPath } from '../../compiler/diagnostics/report.js';
import type { CollectionSummary, ImportDiscoveryOptions } from './discovery/index.js';
import { addCommand } from '../shared.js';

type DiscoveryFlags = Omit<ImportDiscoveryOptions, 'file' | 'collection'> & { resource?: string };

const WITH_INCOMPLETE = ['--with-incomplete', 'do not exclude a resource that has gaps'] as const;
const EXCLUDED =
  'marked `exclude: true`, so no package has it. Delete that line, or import with --with-incomplete.';

function printCollections(collections: CollectionSummary[]): void {
  const width = Math.max(0, ...collections.map(({ name }) => name.length));
  const section = (title: string, rows: CollectionSummary[]) => {
    const lines = rows.map(
      ({ name, resource, problem }) => `  ${name.padEnd(width)}  ${problem ?? resource}`,
    );
    console.log([title, ...(lines.length > 0 ? lines : ['  (none)'])].join('\n'));
  };
  const others = collections.filter(({ problem }) => problem);
  section(
    'Collections to pass to --resource:',
    collections.filter(({ problem }) => !problem),
  );
  if (others.length > 0) section('\nThese cannot be imported:', others);
}

export function register(program: Command): void {
  const parent = program
    .command('import')
    .description('write definitions from another description of an API');
  addCommand(parent, 'discovery <file>', 'add a resource from a Discovery document to products/')
    .option('--resource <collection>', 'the collection to add; without it, the collections are listed')
    .option(
      '--product <folder>',
      "the product to add it to (default: the one that serves this API, or the API's name)",
    )
    .option('--name <name>', "the resource's name (default: the collection's, in the singular)")
    .option('--force', 'replace a resource of that name')
    .option(...WITH_INCOMPLETE)
    .action(async (file: string, { resource: collection, ...flags }: DiscoveryFlags) => {
      const { importDiscovery, listCollections } = await import('./discovery/index.js');
      if (collection === undefined) return printCollections(listCollections({ root: flags.root, file }));
      const added = await importDiscovery({ ...flags, file, collection });
      console.log(`Wrote ${added.resource} to ${displayPath(resolve(flags.root ?? '.'), added.file)}.`);
      for (const gap of added.gaps) console.log(`It is incomplete: ${gap}`);
      if (added.gaps.length > 0 && !flags.withIncomplete) console.log(`It is ${EXCLUDED}`);
      console.log(
        `Check the comments that start with "Guess:", then run: modsmith verify --product ${added.product}`,
      );
    });
  addCommand(parent, 'magic-modules <dir>', 'convert a Magic Modules product folder, or a folder of them')
    .option('--force', 'replace files that exist')
    .option(...WITH_INCOMPLETE)
    .action(async (from: string, flags: Pick<DiscoveryFlags, 'root' | 'force' | 'withIncomplete'>) => {
      const { importMagicModules } = await import('./magic-modules/index.js');
      const { summary } = await import('./magic-modules/report.js');
      const products = await importMagicModules({ ...flags, from });
      console.log(summary(products));
      const hasGaps = products.some(({ resources, complete }) => complete.length < resources.length);
      if (hasGaps && !flags.withIncomplete) console.log(`Each incomplete resource is ${EXCLUDED}`);
    });
}
