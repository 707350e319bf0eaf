import { resolve } from 'node:path';
import type { Command } from 'commander';
import { displayPath } from '../../compiler/diagnostics/report.js';
import type { CollectionSummary } from './discovery/index.js';
import { addCommand, type CommonFlags } from '../shared.js';

interface DiscoveryFlags {
  root?: string;
  resource?: string;
  product?: string;
  name?: string;
  force?: boolean;
}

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
    .action(async (file: string, { resource: collection, ...flags }: DiscoveryFlags) => {
      const { importDiscovery, listCollections } = await import('./discovery/index.js');
      if (collection === undefined) return printCollections(listCollections({ root: flags.root, file }));
      const added = await importDiscovery({ ...flags, file, collection });
      console.log(`Wrote ${added.resource} to ${displayPath(resolve(flags.root ?? '.'), added.file)}.`);
      for (const gap of added.gaps) console.log(`It is incomplete: ${gap}`);
      console.log(
        `Check the comments that start with "Guess:", then run: modsmith verify --product ${added.product}`,
      );
    });
  addCommand(parent, 'magic-modules <dir>', 'convert a Magic Modules product folder, or a folder of them')
    .option('--force', 'replace files that exist')
    .action(async (from: string, { root, force }: CommonFlags & { force?: boolean }) => {
      const { importMagicModules } = await import('./magic-modules/index.js');
      const { summary } = await import('./magic-modules/report.js');
      console.log(summary(await importMagicModules({ from, root, force })));
    });
}
