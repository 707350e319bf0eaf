// Builds one target's package, and runs its hooks' cases and its stacks.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/failures.js';
import { startEmulator, whyUnserved, type Emulator, type EmulatorOptions } from '../../emulator/index.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import type { TargetView } from '../../build/project.js';
import { Deployment, type Outcome, type Server } from './deployment.js';
import type { Driver, Installation } from '../../targets/kit/driver.js';
import { checkHookCases } from './hook-cases.js';
import { triesIam, tryIam } from './iam-step.js';
import { runIsolating, type StackRun } from './isolate.js';
import { LifeCycle } from './life-cycle.js';
import { withParents } from './parents.js';
import { wasSkipped, type Check, type Failure, type Verification } from './results.js';
import { connectedScenes, perform } from './scene-run.js';
import type { Scene } from '../../targets/kit/pages/scenes.js';
import { checkFor, intoStacks } from './subjects.js';
import { whyUnsafe } from '../../live/own-names.js';
import { trialsOf, type Trial } from '../../live/trials.js';
import { MissingToolError } from '../../targets/kit/tools/index.js';

/** A server that takes the emulator's place. The emulator still gives the tools their dummy settings. */
export interface Venue {
  prepare(views: TargetView[]): Promise<void>;
  trialsFor(view: TargetView): Trial[];
  /** Gives the function that runs each of a target's stacks. */
  open(
    view: TargetView,
    folder: string,
  ): <T>(
    trials: Trial[],
    installation: Installation,
    offline: Server['environment'],
    use: (server: Server, installation: Installation) => Promise<T>,
  ) => Promise<T>;
}

export interface TargetJob {
  view: TargetView;
  driver: Driver;
  /** The resources to verify. */
  labels: Set<string>;
  packageFolder: string;
  /** Gets a folder for the build, and one for each stack. */
  folder: string;
  emulator: EmulatorOptions;
  venue?: Venue;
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

/** Gives `use` a fresh emulator, whose log and variables are kept in the folder. */
export async function withEmulator<T>(
  job: Pick<TargetJob, 'emulator'>,
  products: Product[],
  folder: string,
  traffic: TargetResult['traffic'],
  use: (emulator: Emulator) => Promise<T>,
): Promise<T> {
  const apiVersion = Object.fromEntries(products.map((product) => [product.id, product.apiVersion]));
  const emulator = await startEmulator({ ...job.emulator, apiVersion, log: join(folder, 'requests.jsonl') });
  try {
    const variables = Object.entries(emulator.environment).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(join(folder, 'emulator.env'), variables.join(''));
    const result = await use(emulator);
    traffic.requests += emulator.requests.length;
    if (job.emulator.chaos)
      traffic.faults += emulator.requests.filter(({ status }) => FAULT_STATUSES.includes(status)).length;
    return result;
  } finally {
    await emulator.close();
  }
}

async function runStack(
  job: TargetJob,
  installation: Installation,
  trials: Trial[],
  folder: string,
  server: Server,
  emulator?: Emulator,
): Promise<StackRun<Outcome>> {
  const all = trials.map((trial) => new Deployment(trial, job.view.target.name, server));
  const stack = installation.openStack(folder, server.environment);
  const members = all.filter((member) => {
    const limit = [member, ...member.parents]
      .map(
        ({ subject }) =>
          (job.venue ? whyUnsafe(member.trial) : whyUnserved(subject.resource)) ??
          stack.createLimit?.(subject),
      )
      .find(Boolean);
    if (limit) member.skip('create', limit);
    return !limit;
  });
  const openStack = (name: string) => installation.openStack(newFolder(folder, name), server.environment);
  // A client whose reply was lost has no operation to wait for, and only our runtimes poll for readiness.
  const mustWait = ({ operation, ready }: Resource) =>
    ready && job.view.target.traits.includes('runtime')
      ? true
      : operation !== undefined && !job.emulator.chaos;
  const what = trials.length === 1 ? trials[0]?.key : `${trials.length} examples`;
  const holders = stack.grant ? members.filter(({ trial }) => triesIam(trial)) : [];
  if (!emulator)
    for (const holder of holders)
      holder.skip('iam', 'its members are made up, so a real server gets no grants.');
  const iam = emulator && holders.length > 0 ? () => tryIam(holders, emulator, openStack) : undefined;
  const broken = await withParents(members, openStack, folder, () =>
    new LifeCycle(stack, server, members, folder, mustWait, iam).run((step) =>
      job.progress(`${step}, ${what}`),
    ),
  );
  return { outcomes: all.map((member) => member.outcome), broken };
}

/** Runs the program that the example's page shows, if the target has such pages. */
function runScene(
  job: TargetJob,
  installation: Installation,
  [trial, scene]: [Trial, Scene],
  traffic: TargetResult['traffic'],
): Promise<Failure | undefined> {
  const folder = newFolder(job.folder, trial.key);
  const products = [...job.view.products, ...scene.steps.map(({ product }) => product)];
  return withEmulator(job, products, folder, traffic, async (emulator) => {
    const performance = installation.openStack(folder, emulator.environment).stage?.(scene);
    if (!performance) return undefined;
    job.progress(trial.key);
    const failure = await perform(scene, performance, emulator);
    return failure && { ...failure, folder };
  });
}

export async function runTarget(job: TargetJob): Promise<TargetResult> {
  const { view, labels, packageFolder, progress } = job;
  const trials = job.venue?.trialsFor(view) ?? trialsOf(view.products, labels);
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
  const atVenue = job.venue?.open(view, job.folder);
  const run = (members: Trial[]) => {
    const folder = newFolder(job.folder, `stack-${++count}`);
    const products = [
      ...view.products,
      ...members.flatMap(({ parents }) => parents.map(({ product }) => product)),
    ];
    return withEmulator(job, products, folder, result.traffic, (emulator) =>
      atVenue
        ? atVenue(members, installation, emulator.environment, (server, watched) =>
            runStack(job, watched, members, folder, server),
          )
        : runStack(job, installation, members, folder, emulator, emulator),
    );
  };
  for (const stack of intoStacks(trials)) result.examples.push(...(await runIsolating(stack, run)));
  for (const connected of job.venue ? [] : connectedScenes(view.products, labels)) {
    const outcome = result.examples.find(({ key }) => key === connected[0].key);
    if (outcome && !wasSkipped(outcome))
      outcome.failure ??= await runScene(job, installation, connected, result.traffic);
  }
  return result;
}
