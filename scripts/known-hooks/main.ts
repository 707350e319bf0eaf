// npm run hooks -- MMV1 [PRODUCT[.Resource]...] [--show] [--out ROOT]
// Pins new entries, imports the products, and lists the gaps that are open. docs/how-to/known-hooks.md has the details.
import { spawnSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createFiles } from '../../generator/build/write/create-files.js';
import { ClashResolver } from '../../generator/commands/import/magic-modules/clashes.js';
import { entriesFor } from '../../generator/commands/import/magic-modules/known-hooks/entries.js';
import { gapName } from '../../generator/commands/import/magic-modules/known-hooks/pins.js';
import { importProduct } from '../../generator/commands/import/magic-modules/product.js';
import { InputError } from '../../generator/compiler/diagnostics/diagnostic.js';
import { formatDiagnostic } from '../../generator/compiler/diagnostics/report.js';
import { findProducts } from '../../generator/formats/magic-modules/index.js';
import { TARGETS } from '../../generator/targets/registry.js';
import { addPins } from './pin.js';
import { LEGEND, show } from './show.js';
import { hookSources } from './sources.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { show: { type: 'boolean' }, out: { type: 'string' } },
});
const [tree, wanted] = [resolve(positionals[0] ?? '.'), positionals.slice(1)];
const isWanted = (id: string, resource?: string) =>
  wanted.length === 0 ||
  wanted.some((name) => name === id || (resource ? name === `${id}.${resource}` : name.startsWith(`${id}.`)));

const root = resolve(flags.out ?? tree);
// Only files that are to be generated from need the targets' renames, which take most of the time.
const resolvers = flags.out
  ? await Promise.all(TARGETS.map((target) => ClashResolver.open(root, target)))
  : [];
const lines: string[] = flags.show ? [LEGEND] : [];
const shown = new Set<string>();
let [total, complete, hasNewPins] = [0, 0, false];

async function visit(folder: string): Promise<void> {
  const id = basename(folder);
  const imported = await importProduct(folder, { root, resolvers, withIncomplete: true });
  const { files, report, errors, known, resources } = imported;
  if (errors.length > 0) throw new InputError(errors);
  const sourcesOf = hookSources(tree, id);
  if (addPins(tree, imported, sourcesOf)) hasNewPins = true;
  if (flags.out) createFiles(root, files, { force: true });
  const managed = resources.filter((resource) => !resource.exclude_resource);
  total += managed.length;
  complete += managed.filter(({ incomplete }) => !incomplete).length;
  for (const entry of entriesFor(id).filter(({ origin }) => origin.file.startsWith('products/'))) {
    const users = known.matches.filter((match) => match.entry === entry).map((match) => match.resource);
    const missed = entry.resources?.filter((name) => !users.includes(name)) ?? [];
    if (users.length === 0 || missed.length > 0)
      lines.push(
        `UNUSED ${id}: entry ${entry.origin.index + 1} ${missed.join()} ${(entry.closes ?? entry.closes_any)?.join()}`,
      );
  }
  const explained = new Set(
    known.matches.flatMap(({ entry, gaps }) => (entry.lacks ? gaps.map(gapName) : [])),
  );
  for (const resource of resources.filter(({ name, incomplete }) => incomplete && isWanted(id, name))) {
    const gaps = report.findings.filter((one) => one.sort === 'gap' && one.resource === resource.name);
    const faults = new Set(
      gaps.flatMap(({ advice }) => /does not fit.*|.* is not the file/.exec(advice?.missing ?? '') ?? []),
    );
    const names = new Set(gaps.map(gapName).map((name) => (explained.has(name) ? `(${name})` : name)));
    lines.push(
      flags.show
        ? show({ ...resource, name: `${id}.${resource.name}` }, gaps, sourcesOf, shown)
        : `${id}.${resource.name}: ${[...names].join(' ')}`,
    );
    for (const fault of faults) lines.push(`  FAULT ${fault}`);
  }
}

try {
  for (const folder of findProducts(tree).filter((one) => isWanted(basename(one)))) await visit(folder);
  // The new pins count from the next import on.
  if (hasNewPins)
    spawnSync(process.execPath, [...process.execArgv, ...process.argv.slice(1)], { stdio: 'inherit' });
  else console.log([...lines, `Complete: ${complete} of ${total}, without IAM-only types.`].join('\n'));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  for (const found of error.diagnostics) console.error(formatDiagnostic(found, root));
  process.exitCode = 1;
}
