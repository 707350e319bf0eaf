import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { displayPath } from '../../compiler/diagnostics/report.js';
import type { ImportDiscoveryOptions } from './discovery/index.js';
import type { CollectionSummary } from './draft/draft.js';
import type { ImportedResource } from './draft/index.js';
import type { ImportOpenApiOptions } from './openapi/index.js';
import { addCommand } from '../shared.js';

type DiscoveryFlags = Omit<ImportDiscoveryOptions, 'file' | 'collection'> & { resource?: string };
type OpenApiFlags = Omit<ImportOpenApiOptions, 'file' | 'collections'> & { resource?: string[] };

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

/** `next` is the command that tries the product. */
function printAdded(added: ImportedResource[], flags: DiscoveryFlags | OpenApiFlags, next: string): void {
  for (const { resource, file, gaps } of added) {
    console.log(`Wrote ${resource} to ${displayPath(resolve(flags.root ?? '.'), file)}.`);
    for (const gap of gaps) console.log(`It is incomplete: ${gap}`);
    if (gaps.length > 0 && !flags.withIncomplete) console.log(`It is ${EXCLUDED}`);
  }
  const command = `modsmith ${next} --product ${added[0]?.product ?? ''}`;
  console.log(`Check the comments that start with "Guess:", then run: ${command}`);
}

const withDestination = (command: Command) =>
  command
    .option(
      '--product <folder>',
      "the product to add it to (default: the one that serves this API, or the API's name)",
    )
    .option('--name <name>', "the resource's name (default: the collection's, in the singular)")
    .option('--force', 'replace a resource of that name')
    .option(...WITH_INCOMPLETE);

export function register(program: Command): void {
  const parent = program
    .command('import')
    .description('write definitions from another description of an API');
  const discovery = addCommand(
    parent,
    'discovery <file>',
    'add a resource from a Discovery document to products/',
  ).option('--resource <collection>', 'the collection to add; without it, the collections are listed');
  withDestination(discovery).action(
    async (file: string, { resource: collection, ...flags }: DiscoveryFlags) => {
      const { importDiscovery, listCollections } = await import('./discovery/index.js');
      if (collection === undefined) return printCollections(listCollections({ root: flags.root, file }));
      printAdded([await importDiscovery({ ...flags, file, collection })], flags, 'verify');
    },
  );
  const openApi = addCommand(
    parent,
    'openapi <file>',
    'add resources from an OpenAPI or Swagger document to products/',
  ).option(
    '--resource <path>',
    'a collection to add, such as /orgs/{org}/teams (repeatable); without it, the collections are listed',
    (path: string, others: string[] = []) => [...others, path],
  );
  withDestination(openApi)
    .option('--base-url <url>', "where a new product is served (default: the document's first server)")
    .addOption(
      new Option('--auth <type>', 'how a new product signs in (default: as the document says)').choices([
        'bearer',
        'basic',
        'none',
      ]),
    )
    .action(async (file: string, { resource: collections, ...flags }: OpenApiFlags) => {
      const { importOpenApi, listOpenApi } = await import('./openapi/index.js');
      if (collections === undefined) return printCollections(await listOpenApi({ root: flags.root, file }));
      printAdded(await importOpenApi({ ...flags, file, collections }), flags, 'probe --endpoint URL --write');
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
