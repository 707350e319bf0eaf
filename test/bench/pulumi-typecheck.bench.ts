// Type-checks one small program against the generated package and against @pulumi/gcp. See docs/reference/pulumi.md.
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { generate } from '../../generator/build/generate.js';
import { buildPackage } from '../../generator/targets/pulumi/verify/build.js';
import { run } from '../../generator/targets/kit/process.js';
import { officialPackage } from '../conformance/pulumi/official.js';

const RUNS = Number(process.env.BENCH_RUNS ?? 3);
const REPORT_USAGE =
  'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';
const scratch = mkdtempSync(join(tmpdir(), 'modsmith-bench-'));

const oneService = (name) => `import * as gcp from '${name}';
  const template = { containers: [{ image: 'gcr.io/cloudrun/hello' }] };
  export const uri = new gcp.cloudrunv2.Service('web', { location: 'us-central1', template }).uri;`;
/** What any Pulumi program costs, whichever provider it uses. */
const NO_PROVIDER = `import * as pulumi from '@pulumi/pulumi';\nexport const stack = pulumi.getStack();`;

async function measure(libraries, name, source, program = oneService(name)) {
  const cwd = mkdtempSync(join(scratch, 'program-'));
  cpSync(source, join(cwd, 'node_modules', name), {
    recursive: true,
    filter: (path) => !/node_modules$|\.js(\.map)?$/.test(path),
  });
  for (const library of ['@pulumi/pulumi', '@types/node']) {
    mkdirSync(join(cwd, 'node_modules', library, '..'), { recursive: true });
    symlinkSync(join(libraries, library), join(cwd, 'node_modules', library), 'junction');
  }
  const compilerOptions = {
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    module: 'nodenext',
    target: 'es2022',
    lib: ['es2022'],
    types: ['node'],
  };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['index.ts'] }));
  writeFileSync(join(cwd, 'index.ts'), program);
  const runs = [];
  while (runs.length < RUNS) {
    const start = performance.now();
    const { stderr } = await run(
      process.execPath,
      ['--import', REPORT_USAGE, join(libraries, 'typescript/bin/tsc')],
      { cwd },
    );
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
    runs.push({
      'wall s': (performance.now() - start) / 1e3,
      'CPU s': (userCPUTime + systemCPUTime) / 1e6,
      'peak MiB': maxRSS / 1024,
    });
  }
  const median = (key) => runs.map((figures) => figures[key]).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, Number(median(key).toFixed(2))]));
}

try {
  await generate({ root: PACKAGE_ROOT, out: scratch, targets: ['pulumi'] });
  const { folder, libraries, npmName } = await buildPackage(
    join(scratch, 'pulumi'),
    join(scratch, 'built'),
    console.error,
  );
  const ours = await measure(libraries, npmName, folder);
  const official = await measure(libraries, '@pulumi/gcp', await officialPackage());
  const ratio = Object.fromEntries(
    Object.keys(ours).map((key) => [key, Number((ours[key] / official[key]).toFixed(2))]),
  );
  const floor = await measure(libraries, npmName, folder, NO_PROVIDER);
  console.table({ [npmName]: ours, '@pulumi/gcp': official, ratio, 'no provider': floor });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
