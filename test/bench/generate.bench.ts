// Times whole `modsmith generate` processes against Magic Modules' estimated time. See docs/reference/performance.md.
import { execFileSync, spawn } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { filesBelow, productIds } from '../../generator/compiler/load/layout.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { medians } from './measure.js';
import { printPackageCosts } from './packages.js';
import { timeCommand } from './process.js';

const RUNS = Number(process.env.BENCH_RUNS ?? 5);
const PARTS =
  process.argv.length > 2 ? process.argv.slice(2) : ['generate', 'terraform', 'pulumi', 'ansible'];
const reference = resolve(process.env.MODSMITH_REFERENCE_DIR ?? join(PACKAGE_ROOT, '../shared/reference'));
const scratch = mkdtempSync(join(tmpdir(), 'modsmith-bench-'));
const ENVIRONMENT = { ...process.env, MODSMITH_CACHE_DIR: join(scratch, 'cache') };

function modsmith(...args) {
  const run = timeCommand(args, { env: ENVIRONMENT });
  if (run.status !== 0) throw new Error(`modsmith ${args.join(' ')} failed:\n${run.stderr.slice(-3000)}`);
  return run;
}

function measure(root, flags, prepare) {
  const runs = Array.from({ length: RUNS }, (_, run) => {
    prepare(run);
    return modsmith('generate', '--root', root, '--api-version', 'ga', ...flags);
  });
  return medians(runs.map(({ seconds, mebibytes }) => ({ seconds, mebibytes })));
}

const cold = (root) =>
  measure(root, ['--no-cache'], () => rmSync(join(root, 'out'), { recursive: true, force: true }));

const emptyCache = () => rmSync(ENVIRONMENT.MODSMITH_CACHE_DIR, { recursive: true, force: true });

const firstRun = (root) =>
  measure(root, [], () => {
    emptyCache();
    rmSync(join(root, 'out'), { recursive: true, force: true });
  });

/** What a run must do before it renders anything. */
function validating(root, ...flags) {
  const runs = Array.from({ length: RUNS }, () => {
    emptyCache();
    return modsmith('validate', '--root', root, ...flags);
  });
  return medians(runs.map(({ seconds, mebibytes }) => ({ seconds, mebibytes })));
}

function warm(root, edit = () => {}) {
  modsmith('generate', '--root', root, '--api-version', 'ga');
  return measure(root, [], edit);
}

function rootWith(name, source, keep = () => true) {
  const root = join(scratch, name);
  for (const folder of ['products', 'overrides']) {
    for (const id of readdirSync(join(source, folder)).filter(keep))
      cpSync(join(source, folder, id), join(root, folder, id), { recursive: true });
  }
  return root;
}

/** Adds one optional field to the resource in the middle of the product's list. */
function fieldEditor(root, id) {
  const path = join(root, 'products', id, 'api.yaml');
  const original = readFileSync(path, 'utf8');
  const start = original.indexOf('\nresources:\n');
  const lists = [...original.matchAll(/(?<=\n {4}properties:\n)/g)].filter(({ index }) => index > start);
  const at = lists[Math.floor(lists.length / 2)]?.index;
  return (run) =>
    at &&
    writeFileSync(
      path,
      `${original.slice(0, at)}      - { name: bench${run}, type: String }\n${original.slice(at)}`,
    );
}

/** One run for each product, so the slowest are partly chance. */
function printEveryEdit(root, ids, theirs) {
  const runs = ids.map((id) => {
    fieldEditor(root, id)('Every');
    return { id, ...modsmith('generate', '--root', root, '--api-version', 'ga') };
  });
  const slow = runs.filter(({ seconds }) => seconds > theirs / 20).sort((a, b) => b.seconds - a.seconds);
  const listed = slow.map(({ id, seconds }) => `${id} (${seconds.toFixed(1)} s)`).join(', ');
  console.log(`\nAn edit takes more than 1/20 in ${slow.length} of ${ids.length} products: ${listed}.`);
}

/** From saving the file to the report of written output. */
async function watched(root, edit) {
  const args = [
    join(PACKAGE_ROOT, 'generator/bin.js'),
    'generate',
    '--root',
    root,
    '--api-version',
    'ga',
    '--watch',
  ];
  const child = spawn(process.execPath, args, { env: ENVIRONMENT, stdio: ['ignore', 'pipe', 'ignore'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const finished = async () => {
    while (!(await lines.next()).value.includes('deploymentmanager'));
  };
  try {
    await finished();
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      // A save may come at any point between two polls.
      await sleep(1000 + (250 * run) / RUNS);
      const start = performance.now();
      edit(`Watched${run}`);
      await finished();
      const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1];
      runs.push({ seconds: (performance.now() - start) / 1000, mebibytes: peak / 1024 });
    }
    return medians(runs);
  } finally {
    child.kill();
  }
}

/** Ten copies of each product, under other names. */
function tenfold(source) {
  const root = join(scratch, 'tenfold');
  for (const id of productIds(source)) {
    for (const letter of 'abcdefghij') {
      for (const folder of ['products', 'overrides'].filter((name) => existsSync(join(source, name, id))))
        cpSync(join(source, folder, id), join(root, folder, id + letter), { recursive: true });
      for (const file of filesBelow(root).filter(
        (name) => name.includes(`/${id + letter}/`) && name.endsWith('.yaml'),
      )) {
        const text = readFileSync(join(root, file), 'utf8').replace(/^name: \w+/m, `$&${letter}`);
        writeFileSync(join(root, file), text);
      }
    }
  }
  return root;
}

async function printGenerating(corpus, shipped) {
  const { allProductsSeconds: all, threeProductsSeconds: three } = JSON.parse(
    execFileSync(process.execPath, [join(reference, '../tools/yardstick.mjs')], { encoding: 'utf8' }),
  );
  const sizeOf = (id) => statSync(join(corpus, 'products', id, 'api.yaml')).size;
  const bySize = productIds(corpus).sort((a, b) => sizeOf(a) - sizeOf(b));
  const sample = bySize.filter((_, index) => index % 10 === 5);
  const [median, largest] = [bySize[Math.floor(bySize.length / 2)], bySize.at(-1)];
  const row = (work, { seconds, mebibytes }, theirs) => {
    const against = theirs ? `${theirs.toFixed(1)} s | 1/${(theirs / seconds).toFixed(1)}` : ' | ';
    console.log(`| ${work} | ${seconds.toFixed(2)} s | ${mebibytes.toFixed(0)} MiB | ${against} |`);
  };
  console.log('| Work | Time | Peak memory | Magic Modules | Ratio |\n|---|---|---|---|---|');
  row('Corpus, no cache', cold(corpus), all);
  row('Every tenth product of it, no cache', cold(rootWith('tenth', corpus, (id) => sample.includes(id))));
  row('Corpus, only validated', validating(corpus), all);
  row(`Only ${largest}, only validated`, validating(corpus, '--product', largest), all);
  row('Shipped products, only validated', validating(shipped), three);
  row('Corpus, filling an empty cache', firstRun(corpus), all);
  for (const id of [median, largest]) {
    row(`Corpus, one field of ${id} edited`, warm(corpus, fieldEditor(corpus, id)), all);
    row('The same under `--watch`, from the save', await watched(corpus, fieldEditor(corpus, id)), all);
  }
  row('Corpus, nothing changed', warm(corpus), all);
  row('Shipped products, no cache', cold(shipped), three);
  row('Ten copies of them, no cache', cold(tenfold(shipped)));
  row('Shipped products, nothing changed', warm(shipped), three);
  if (PARTS.includes('every')) printEveryEdit(corpus, bySize, all);
}

try {
  const [corpus, shipped] = [join(scratch, 'corpus'), rootWith('shipped', PACKAGE_ROOT)];
  modsmith(
    'import',
    'magic-modules',
    join(reference, 'magic-modules/2026'),
    '--root',
    corpus,
    '--with-incomplete',
  );
  console.log(
    `${cpus().length} cores (${cpus()[0].model}), Node ${process.version}, medians of ${RUNS} runs\n`,
  );
  if (PARTS.includes('generate')) await printGenerating(corpus, shipped);
  console.log();
  await printPackageCosts({
    corpus,
    shipped,
    products: productIds(shipped),
    scratch,
    runs: RUNS,
    targets: PARTS,
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
