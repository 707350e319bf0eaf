// Times whole `modsmith generate` processes against Magic Modules' estimated time. See docs/performance.md.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { timeCommand } from './process.js';

const RUNS = Number(process.env.BENCH_RUNS ?? 5);
const reference = resolve(process.env.MODSMITH_REFERENCE_DIR ?? join(PACKAGE_ROOT, '../shared/reference'));
const scratch = mkdtempSync(join(tmpdir(), 'modsmith-bench-'));

function modsmith(...args) {
  const run = timeCommand(args, { env: { ...process.env, MODSMITH_CACHE_DIR: join(scratch, 'cache') } });
  if (run.status !== 0) throw new Error(`modsmith ${args.join(' ')} failed:\n${run.stderr.slice(-3000)}`);
  return run;
}

function measure(root, flags, prepare) {
  const runs = Array.from({ length: RUNS }, (_, run) => {
    prepare(run);
    return modsmith('generate', '--root', root, '--api-version', 'ga', ...flags);
  });
  const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
  return { seconds: median('seconds'), mebibytes: median('mebibytes') };
}

const cold = (root) =>
  measure(root, ['--no-cache'], () => rmSync(join(root, 'out'), { recursive: true, force: true }));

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

/** Adds one optional field to the product's first resource. */
function fieldEditor(root, id) {
  const path = join(root, 'products', id, 'api.yaml');
  const original = readFileSync(path, 'utf8');
  return (run) =>
    writeFileSync(
      path,
      original.replace(
        /\nresources:\n[^]*?\n {4}properties:\n/,
        `$&      - { name: bench${run}, type: String }\n`,
      ),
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

try {
  const baseline = JSON.parse(
    execFileSync(process.execPath, [join(reference, '../tools/yardstick.mjs')], { encoding: 'utf8' }),
  );
  const corpus = join(scratch, 'corpus');
  modsmith(
    'import',
    'magic-modules',
    join(reference, 'magic-modules/2026'),
    '--root',
    corpus,
    '--with-incomplete',
  );
  const sizeOf = (id) => statSync(join(corpus, 'products', id, 'api.yaml')).size;
  const bySize = readdirSync(join(corpus, 'products')).sort((a, b) => sizeOf(a) - sizeOf(b));
  const sample = bySize.filter((_, index) => index % 10 === 5);
  const share = sample.map(sizeOf).reduce((a, b) => a + b) / bySize.map(sizeOf).reduce((a, b) => a + b);
  const shipped = rootWith('shipped', PACKAGE_ROOT);
  const [median, largest] = [bySize[Math.floor(bySize.length / 2)], bySize.at(-1)];
  const whole = cold(corpus);
  const tenth = cold(rootWith('tenth', corpus, (id) => sample.includes(id)));
  const rows = [
    ['Corpus, no cache', whole, baseline.allProductsSeconds],
    [
      `Corpus, one field edited in the median product (${median})`,
      warm(corpus, fieldEditor(corpus, median)),
      baseline.allProductsSeconds,
    ],
    [
      `Corpus, one field edited in the largest product (${largest})`,
      warm(corpus, fieldEditor(corpus, largest)),
      baseline.allProductsSeconds,
    ],
    ['Corpus, nothing changed', warm(corpus), baseline.allProductsSeconds],
    ['Shipped products, no cache', cold(shipped), baseline.threeProductsSeconds],
    ['Shipped products, nothing changed', warm(shipped), baseline.threeProductsSeconds],
  ];
  console.log(
    `${cpus().length} cores (${cpus()[0].model}), Node ${process.version}, medians of ${RUNS} runs\n`,
  );
  console.log('| Work | Time | Peak memory | Magic Modules | Ratio |\n|---|---|---|---|---|');
  for (const [work, { seconds, mebibytes }, theirs] of rows) {
    console.log(
      `| ${work} | ${seconds.toFixed(2)} s | ${mebibytes.toFixed(0)} MiB | ${theirs.toFixed(1)} s | 1/${(theirs / seconds).toFixed(1)} |`,
    );
  }
  const times = (key) => (whole[key] / tenth[key]).toFixed(1);
  console.log(
    `\nThe corpus against every tenth product (${(share * 100).toFixed(0)}% of its YAML): ${times('seconds')} times the time, ${times('mebibytes')} times the memory.`,
  );
  if (process.argv[2] === 'every') printEveryEdit(corpus, bySize, baseline.allProductsSeconds);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
