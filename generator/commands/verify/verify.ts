import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { startEmulator } from '../../emulator/index.js';
import type { Product } from '../../compiler/model/types.js';
import { generate } from '../../build/generate.js';
import { loadProject, type TargetView } from '../../build/project.js';
import type { Selection } from '../../build/selection.js';
import { dissenters } from './compare.js';
import type { Outcome } from './deployment.js';
import type { Driver } from '../../targets/kit/driver.js';
import { checkEmulatorHookCases } from './hook-cases.js';
import type { Verification } from './results.js';
import { connectedScenes } from './scene-run.js';
import { chooseResources, labelOf } from '../../live/trials.js';
import { runTarget, type TargetResult, type Venue } from './target-run.js';
import { findTool, installTools, MissingToolError, remedyFor } from '../../targets/kit/tools/index.js';

export interface VerifyOptions extends Selection {
  /** A git ref, or the folder of another root. In place of the life cycles, upgrades from its packages are run. */
  base?: string;
  /** A real server, in place of the emulator. It stands for the product's `base_url`. */
  endpoint?: string;
  /** The variable that holds that server's credential. */
  tokenEnv?: string;
  /** Top-level values for every example that has the field. */
  set?: Record<string, string>;
  /** A folder that gets the real server's exchanges. */
  record?: string;
  /** Such a folder, which then answers in the server's place. */
  replay?: string;
  /** As `Name` or `product.Name`. Defaults to all. */
  resources?: string[];
  /** A folder of Discovery documents. The emulator refuses requests that go beyond them. */
  discovery?: string;
  /** The share of requests that fail, from 0 to 1. */
  faultRate?: number;
  /** The same seed fails the same requests. */
  seed?: number;
  /** Installs the tools that are missing. */
  installTools?: boolean;
  /** Keeps the working files even if all is well. */
  keep?: boolean;
  /** Drivers by target, in place of the real ones. */
  drivers?: Record<string, Driver>;
  progress?: (message: string) => void;
}

export async function ensureTools(views: TargetView[], options: VerifyOptions): Promise<void> {
  const needed = views.flatMap(({ target }) => (options.drivers?.[target.name] ? [] : target.tools));
  const missing = [...new Set(needed)].filter((name) => !findTool(name));
  if (missing.length === 0) return;
  if (options.installTools) return installTools(missing, options.progress ?? (() => undefined));
  const advice = 'Pass --install-tools to install what can be, or --target to verify fewer targets.';
  throw new MissingToolError([...missing.map(remedyFor), advice].join('\n'));
}

function compareTargets(outcomes: Outcome[], folder: string): void {
  for (const step of ['create', 'update'] as const) {
    for (const key of new Set(outcomes.map((outcome) => outcome.key))) {
      const peers = outcomes.filter((outcome) => outcome.key === key && !outcome.failure);
      const found = dissenters(peers.flatMap(({ snapshots }) => snapshots[step] ?? []));
      for (const peer of peers.filter(({ target }) => found.has(target))) {
        const message = [`After the ${step} step:`, ...(found.get(peer.target) ?? [])].join('\n');
        peer.failure = { step: 'compare', message, folder: join(folder, peer.target) };
      }
    }
  }
}

/** Lets every job end before any error is thrown, so that no tool outlives its emulator. */
export async function runAll<T>(jobs: (() => Promise<T>)[]): Promise<T[]> {
  const queue = jobs.entries();
  const results: T[] = [];
  const work = async () => {
    for (const [index, job] of queue) results[index] = await job();
  };
  const workers = Array.from({ length: availableParallelism() }, work);
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return results;
}

/** The folder is kept if something failed. */
export async function inWorkFolder(
  { keep }: VerifyOptions,
  use: (folder: string) => Promise<Pick<Verification, 'checks' | 'traffic'>>,
): Promise<Verification> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'modsmith-verify-')));
  let isKept = false;
  try {
    const { checks, traffic } = await use(folder);
    const passed = !checks.some((check) => check.failure);
    isKept = !passed || keep === true;
    return { passed, checks, traffic, ...(isKept && { folder }) };
  } finally {
    if (!isKept) rmSync(folder, { recursive: true, force: true });
  }
}

export async function verifyLifeCycles(options: VerifyOptions, venue?: Venue): Promise<Verification> {
  const { discovery, faultRate = 0, seed, progress } = options;
  if (!(faultRate >= 0 && faultRate < 1))
    throw new UsageError('The fault rate must be at least 0, and below 1.');
  const { root, products, views: allViews } = loadProject(options);
  const labels = chooseResources(products, options.resources);
  const isChosen = (product: Product) =>
    product.resources.some((resource) => labels.has(labelOf(product, resource)));
  const views = allViews
    .map((view) => ({ ...view, products: view.products.filter(isChosen) }))
    .filter((view) => view.products.length > 0);
  if (views.length === 0)
    throw new UsageError(
      'There is nothing to verify: no chosen target has a chosen resource. A resource with `exclude: true` is in no package.',
    );
  const targets = views.map(({ target }) => target.name);
  const ids = [...new Set(views.flatMap((view) => view.products.map(({ id }) => id)))];
  const used = views
    .flatMap((view) => connectedScenes(view.products, labels))
    .flatMap(([, { steps }]) => steps);
  const needed = [...new Set([...ids, ...used.map(({ product }) => product.id)])];
  const emulator = { root, discovery, products: needed };
  // What the emulator cannot serve is better found before the builds.
  const trial = await startEmulator(emulator);
  await trial.close();
  for (const warning of trial.warnings) progress?.(warning);
  await ensureTools(views, options);
  await venue?.prepare(views);
  const jobFor = (view: TargetView, folder: string) => async (): Promise<TargetResult> => {
    const { name, traits } = view.target;
    // Without a runtime, retrying is someone else's job, so faults would test nothing of ours.
    const hasFaults = faultRate > 0 && traits.includes('runtime');
    return runTarget({
      view,
      driver: options.drivers?.[name] ?? (await view.target.loadDriver()),
      labels,
      venue,
      packageFolder: join(folder, 'out', name),
      folder: join(folder, name),
      emulator: { ...emulator, chaos: hasFaults ? { rate: faultRate, seed } : undefined },
      progress: (message) => progress?.(`${name}: ${message}`),
    });
  };
  return inWorkFolder(options, async (folder) => {
    await generate({
      root,
      targets,
      products: needed,
      apiVersion: options.apiVersion,
      out: join(folder, 'out'),
    });
    const results = await runAll(views.map((view) => jobFor(view, folder)));
    // On a real server each target has names and parents of its own.
    if (!venue)
      compareTargets(
        results.flatMap(({ examples }) => examples),
        folder,
      );
    const checks = results.flatMap(({ examples, others }) => [
      ...examples.map(({ key, snapshots, ...check }) => check),
      ...others,
    ]);
    checks.push(...checkEmulatorHookCases(root, ids));
    const traffic = Object.fromEntries(
      results.map((result, index) => [targets[index] ?? '', result.traffic]),
    );
    return { checks, traffic };
  });
}
