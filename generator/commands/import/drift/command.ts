import { Option, type Command } from 'commander';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { rootOf } from '../../../build/selection.js';
import { addCommand, EXIT } from '../../shared.js';

interface DriftFlags {
  root?: string;
  product?: string;
  format: string;
  write?: boolean;
  urls?: boolean;
}

async function run(file: string | undefined, flags: DriftFlags): Promise<void> {
  const { documentUrls, findDrift, formatDrift, mergeDrift } = await import('./index.js');
  const print = (data: object, text: string) =>
    flags.format === 'json' ? console.log(JSON.stringify(data, undefined, 2)) : process.stdout.write(text);
  if ((file === undefined) !== Boolean(flags.urls))
    throw new UsageError('Give either a document, or --urls to see where the Discovery documents are.');
  if (file === undefined) {
    const urls = documentUrls(flags);
    return void print(urls, urls.map(({ product, url }) => `${product} ${url}\n`).join(''));
  }
  const result = await (flags.write ? mergeDrift : findDrift)({ ...flags, file });
  print(result, `${formatDrift(result, rootOf(flags))}\n`);
  if (result.contradicts) process.exitCode = EXIT.findings;
}

export function register(program: Command): void {
  addCommand(program, 'drift [file]', "compare a product's definition with a Discovery or OpenAPI document")
    .option('--product <folder>', 'the product to compare (default: the one that the document describes)')
    .option('--write', "merge the document's additions into the definition")
    .addOption(new Option('--urls', "print where each product's document is served").conflicts('write'))
    .addOption(new Option('--format <format>', 'how to print').choices(['text', 'json']).default('text'))
    .action(run);
}
