// Builds one target's package, and runs its hooks' cases and its stacks.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/failures.js';
import { startEmulator, type EmulatorOptions } from '../../emulator/index.js';
import type { Resource } from '../../compiler/model/types.js';
import type { TargetView } from '../../build/project.js';
import { Deployment, type Outcome } from './deployment.js';
import type { Driver, Installation } from '../../targets/kit/driver.js';
import { checkHookCases } from './hook-cases.js';
import { runIsolating, type StackRun } from './isolate.js';
import { LifeCycle } from './life-cycle.js';
import type { Check, Verification } from './results.js';
import { checkFor, intoStacks, trialsOf, type Trial } from './subjects.js';
import { MissingToolError } from '../../targets/kit/tools/index.js';

export interface TargetJob {
  view: TargetView;
  driver: Driver;
  /** The resources to verify. */
  labels: Set<string>;
  packageFolder: string;
  /** Gets a folder for the build, and one for each stack. */
  folder: string;
  emulator: EmulatorOptions;
  progress: (message: string) => void;
}

export interface TargetResult {
  examples: Outcome[];
  others: Check[];
  traffic: Verification['traffic'][string];
}

// Dropped, throttled and unavailable, which the emulator answers only when it is told to fail.
const FAULT_STATUSES = [0, 429, 503];

function newFolder(parent: string, name: string): string {
  mkdirSync(join(parent, name), { recursive: true });
  return join(parent, name);
}

async function runStack(
  job: TargetJob,
  installation: Installation,
  trials: Trial[],
  folder: string,
  traffic: TargetResult['traffic'],
): Promise<StackRun<Outcome>> {
  const apiVersion = Object.fromEntries(job.view.products.map((product) => [product.id, product.apiVersion]));
  const emulator = await startEmulator({ ...job.emulator, apiVersion, log: join(folder, 'requests.jsonl') });
  try {
    const variables = Object.entries(emulator.environment).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(join(folder, 'emulator.env'), variables.join(''));
    const members = trials.map((trial) => new Deployment(trial, job.view.target.name, emulator));
    const stack = installation.openStack(folder, emulator.environment);
    // A client whose reply was lost has no operation to wait for, and only our runtimes poll for readiness.
    const mustWait = ({ operation, ready }: Resource) =>
      ready && job.view.target.traits.includes('runtime')
        ? true
        : operation !== undefined && !job.emulator.chaos;
    const what = trials.length === 1 ? trials[0]?.key : `${trials.length} examples`;
    const broken = await new LifeCycle(stack, emulator, members, folder, mustWait).run((step) =>
      job.progress(`${step}, ${what}`),
    );
    traffic.requests += emulator.requests.length;
    if (job.emulator.chaos)
      traffic.faults += emulator.requests.filter(({ status }) => FAULT_STATUSES.includes(status)).length;
    return { outcomes: members.map((member) => member.outcome), broken };
  } finally {
    await emulator.close();
  }
}

export async function runTarget(job: TargetJob): Promise<TargetResult> {
  const { view, labels, packageFolder, progress } = job;
  const trials = trialsOf(view.products, labels);
  const result: TargetResult = { examples: [], others: [], traffic: { requests: 0, faults: 0 } };
  const workFolder = newFolder(job.folder, 'build');
  let installation: Installation;
  try {
    progress('build');
    installation = await job.driver.install({ view, packageFolder, workFolder, progress });
  } catch (cause) {
    if (cause instanceof MissingToolError) throw cause;
    const failure = { step: 'build', message: messageOf(cause), folder: packageFolder } as const;
    return { ...result, others: trials.map((trial) => ({ ...checkFor(trial, view.target.name), failure })) };
  }
  result.others = await checkHookCases(view, labels, installation, workFolder);
  let count = 0;
  const run = (members: Trial[]) =>
    runStack(job, installation, members, newFolder(job.folder, `stack-${++count}`), result.traffic);
  for (const stack of intoStacks(trials)) result.examples.push(...(await runIsolating(stack, run)));
  return result;
}
