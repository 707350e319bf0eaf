// `terraform plan` of 100 services, with our provider and with hashicorp/google, on one emulator. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmulator } from '../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { Workspace } from '../../generator/targets/terraform/verify/workspace.js';
import { environmentFor } from '../../generator/targets/kit/process.js';
import { requireTool } from '../../generator/targets/kit/tools/index.js';
import { installProvider, officialProvider, switchProvider } from '../e2e/terraform/providers.js';

const RUNS = Number(process.argv[2] ?? 5);
const CONFIGURATION = `provider "google" { poll_interval = "20ms" }
resource "google_cloud_run_v2_service" "app" {
  count    = 100
  name     = "app-\${count.index}"
  location = "us-central1"
  labels   = { team = "web" }
  template {
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
      env {
        name  = "MODE"
        value = "production"
      }
      resources { limits = { cpu = "1", memory = "512Mi" } }
    }
  }
}`;

/** Resident megabytes of a process, and of each of its descendants. */
function residentSizes(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024,
      ...children.flatMap(residentSizes),
    ];
  } catch {
    return [];
  }
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const secondsOfChildren = () =>
  sum(readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15).map(Number)) / 100;

async function measure(workspace) {
  const [started, used] = [performance.now(), secondsOfChildren()];
  const options = { cwd: workspace.folder, env: environmentFor(workspace.variables), stdio: 'ignore' };
  const terraform = spawn(requireTool('terraform'), ['plan', '-detailed-exitcode'], options);
  const peaks = { 'peak MB, all processes': 0, 'peak MB, provider': 0 };
  const sampler = setInterval(() => {
    const sizes = residentSizes(terraform.pid);
    peaks['peak MB, all processes'] = Math.max(peaks['peak MB, all processes'], sum(sizes));
    peaks['peak MB, provider'] = Math.max(peaks['peak MB, provider'], sum(sizes.slice(1)));
  }, 25);
  const [code] = await once(terraform, 'exit');
  clearInterval(sampler);
  if (code !== 0) throw new Error(`The plan in ${workspace.folder} is not empty`);
  return {
    'wall seconds': (performance.now() - started) / 1000,
    'CPU seconds': secondsOfChildren() - used,
    ...peaks,
  };
}

const folder = mkdtempSync(join(tmpdir(), 'modsmith-bench-'));
const emulator = await startEmulator({ root: PACKAGE_ROOT });
try {
  const [theirs, ours] = ['official', 'ours'].map(
    (name) => new Workspace(join(folder, name), emulator.environment, [officialProvider()]),
  );
  for (const workspace of [theirs, ours]) workspace.write('main.tf', CONFIGURATION);
  await theirs.apply();
  cpSync(join(theirs.folder, 'terraform.tfstate'), join(ours.folder, 'terraform.tfstate'));
  await switchProvider(ours, await installProvider(join(folder, 'build')));
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push([await measure(theirs), await measure(ours)]);
  const rows = Object.keys(runs[0][0]).map((figure) => {
    const [official, own] = [0, 1].map(
      (side) => runs.map((pair) => pair[side][figure]).sort((a, b) => a - b)[RUNS >> 1],
    );
    return [
      figure,
      { official: +official.toFixed(2), ours: +own.toFixed(2), ratio: +(own / official).toFixed(2) },
    ];
  });
  console.log(`Medians of ${RUNS} runs:`);
  console.table(Object.fromEntries(rows));
} finally {
  await emulator.close();
  rmSync(folder, { recursive: true });
}
