// What a package of the whole corpus costs its users.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { scriptPath } from '../../generator/targets/pulumi/verify/project.js';
import { comparePlans } from './terraform-plan.js';

const PROGRAMS = {
  pulumi: {
    work: '`pulumi preview` of one job',
    command: ['node', 'run.cjs', 'pulumi', 'preview', '--non-interactive'],
    files: {
      'Pulumi.yaml': 'name: bench\nruntime: nodejs\n',
      'run.cjs': readFileSync(scriptPath('run.cjs'), 'utf8'),
      'program.js': `const gcp = require('@modsmith/gcp');
new gcp.cloudscheduler.Job('job', { region: 'us-central1', schedule: '0 * * * *', httpTarget: { uri: 'https://example.com/' } });`,
    },
  },
  ansible: {
    work: 'An Ansible task that finds nothing to change',
    command: ['ansible-playbook', 'site.yml'],
    files: {
      'site.yml': `- hosts: localhost
  gather_facts: false
  tasks:
    - modsmith.gcp.gcp_cloudscheduler_job:
        { name: job, region: us-central1, schedule: '0 * * * *', http_target: { uri: 'https://example.com/' } }`,
    },
  },
};

function timeProgram(target, root, folder, runs) {
  const { command, files } = PROGRAMS[target];
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const timer = [
    '--import',
    import.meta.resolve('tsx'),
    join(import.meta.dirname, 'one-command.ts'),
    String(runs),
  ];
  const emulate = [
    join(PACKAGE_ROOT, 'generator/bin.js'),
    'emulate',
    '--root',
    root,
    '--target',
    target,
    '--',
  ];
  const printed = execFileSync(process.execPath, [...emulate, process.execPath, ...timer, ...command], {
    cwd: folder,
  });
  return JSON.parse(printed.toString().trim().split('\n').at(-1));
}

function row(work, own, other, otherName) {
  const figures = ({ seconds, mebibytes }) => `${seconds.toFixed(2)} s, ${mebibytes.toFixed(0)} MiB`;
  const ratios = ['seconds', 'mebibytes'].map((key) => (own[key] / other[key]).toFixed(2));
  console.log(`| ${work} | ${figures(own)} | ${otherName}: ${figures(other)} | ${ratios.join(', ')} |`);
}

/** The shipped products take the place of their namesakes in the corpus, so that both sides do the same work. */
export async function printPackageCosts({ corpus, shipped, products, scratch, runs, targets }) {
  const root = join(scratch, 'everything');
  for (const folder of ['products', 'overrides']) {
    cpSync(join(corpus, folder), join(root, folder), { recursive: true });
    for (const id of products) rmSync(join(root, folder, id), { recursive: true, force: true });
    cpSync(join(shipped, folder), join(root, folder), { recursive: true });
  }
  console.log('| Work | With the corpus | Against | Ratios |\n|---|---|---|---|');
  if (targets.includes('terraform')) {
    for (const [built, count, what] of [
      [root, 10, 'the corpus'],
      [shipped, 100, 'the shipped products alone'],
    ]) {
      const { official, ours } = await comparePlans({
        folder: join(scratch, `plan-${count}`),
        root: built,
        count,
        runs,
      });
      row(`\`terraform plan\` of ${count} services, with ${what}`, ours, official, 'hashicorp/google');
      const [own, other] = [ours, official].map(({ pluginMebibytes }) => pluginMebibytes);
      console.log(
        `| Of which the provider | ${own.toFixed(0)} MiB | ${other.toFixed(0)} MiB | ${(own / other).toFixed(2)} |`,
      );
    }
  }
  for (const target of targets.filter((name) => name in PROGRAMS)) {
    const [whole, few] = [root, shipped].map((from, side) =>
      timeProgram(target, from, join(scratch, target + side), runs),
    );
    row(PROGRAMS[target].work, whole, few, 'shipped products');
  }
}
