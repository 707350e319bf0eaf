// `emulate -- COMMAND`: the user's command, with a fresh emulator and the root's packages.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { delimiter, dirname, join, parse, resolve } from 'node:path';
import { generate } from '../../build/generate.js';
import { chooseTargets, loadProject, type TargetView } from '../../build/project.js';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import type { Emulator, EmulatorOptions } from '../../emulator/index.js';
import type { Offer, Packager } from '../../targets/kit/packager.js';
import { withoutCloudAccess } from '../../targets/kit/process.js';
import { newFolder, withScratchFolder } from '../../targets/kit/scratch.js';
import {
  findTool,
  isProgram,
  MissingToolError,
  remedyFor,
  searchPath,
} from '../../targets/kit/tools/index.js';

export interface CommandOptions extends Pick<EmulatorOptions, 'root' | 'products' | 'state'> {
  apiVersion?: 'ga' | 'beta';
  targets?: string[];
}

type Start = (apiVersion: EmulatorOptions['apiVersion']) => Promise<Emulator>;
type Choice = TargetView & { packager: Packager };

/** They use no generated package. */
const PLAIN_CLIENTS = ['curl', 'env', 'gcloud'];

/** A target's own tool needs that target alone. A script may run any tool that the machine has. */
function choose(all: Choice[], program: string, areNamed: boolean): Choice[] {
  const { name } = parse(program);
  const own = all.filter(({ packager }) => packager.clients.some((client) => client === name));
  const needed = areNamed ? all : own;
  const missing = needed.flatMap(({ packager }) => packager.tools).find((tool) => !findTool(tool));
  if (missing) throw new MissingToolError(remedyFor(missing));
  if (needed.length > 0 || PLAIN_CLIENTS.includes(name)) return needed;
  return all.filter(({ packager }) => packager.clients.some(findTool) && packager.tools.every(findTool));
}

/** One variable serves every tool, and the beta API has all that GA has. */
function apiVersions(chosen: Choice[]): EmulatorOptions['apiVersion'] {
  const products = chosen.flatMap((view) => view.products).filter(({ apiVersion }) => apiVersion === 'beta');
  return Object.fromEntries(products.map(({ id, apiVersion }) => [id, apiVersion]));
}

/** The user's own copy, or else the one from `tools install`. */
function locateProgram(program: string, all: Choice[]): string {
  const tool = all.flatMap(({ packager }) => packager.clients).find((client) => client === program);
  const path = parse(program).dir ? resolve(program) : (searchPath(program) ?? (tool && findTool(tool)));
  if (path && isProgram(path)) return path;
  throw new UsageError(tool ? remedyFor(tool) : `${program} is not a program${path ? '' : ' on PATH'}.`);
}

/** Waits for it even after a signal, since a tool that stops gracefully still needs the emulator. */
async function exitCodeOf(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(program, args, { env, stdio: 'inherit' });
  // A terminal interrupts the child too, and Terraform takes a second interrupt as an order to abandon its work.
  const forward = (signal: NodeJS.Signals) =>
    (signal === 'SIGINT' && process.stdin.isTTY) || child.kill(signal);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.on(signal, forward);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } finally {
    for (const signal of signals) process.off(signal, forward);
  }
}

/** Returns the command's exit code. */
export async function runCommand(command: string[], options: CommandOptions, start: Start): Promise<number> {
  const [name = '', ...args] = command;
  const { root, products, apiVersion, state } = options;
  const { views } = loadProject({ root, products, apiVersion });
  const all = await Promise.all(
    views.map(async (view) => ({ ...view, packager: await view.target.loadPackager() })),
  );
  const named = chooseTargets(options.targets);
  const program = locateProgram(name, all);
  const chosen = choose(
    all.filter(({ target }) => named.includes(target)),
    name,
    Boolean(options.targets?.length),
  );
  return withScratchFolder('emulate', async (scratch) => {
    const out = join(scratch, 'out');
    const targets = chosen.map(({ target }) => target.name);
    if (targets.length > 0) await generate({ root, products, apiVersion, targets, out });
    const installed = all.flatMap(({ packager }) => packager.clients.flatMap((tool) => findTool(tool) ?? []));
    const path = [process.env.PATH, ...new Set(installed.map(dirname))];
    const own = withoutCloudAccess(process.env);
    // Even a tool whose package is not offered must leave the user's real state alone.
    for (const { target, packager } of all) {
      const stateFolder =
        state === undefined ? join(scratch, 'state', target.name) : resolve(`${state}.${target.name}`);
      Object.assign(own, packager.isolate?.(newFolder(scratch, 'home', target.name), stateFolder));
    }
    const offers: (Offer | undefined)[] = [];
    for (const { target, settings, packager } of chosen) {
      const offer = await packager.offer?.({
        settings,
        packageFolder: join(out, target.name),
        workFolder: newFolder(scratch, target.name),
        environment: own,
        progress: (message) => console.error(`modsmith: ${message}`),
      });
      Object.assign(own, offer?.variables);
      offers.push(offer);
    }
    const emulator = await start(apiVersion ?? apiVersions(chosen));
    try {
      return await exitCodeOf(program, args, {
        ...own,
        ...emulator.environment,
        // It holds the user's logins, and any proxy of gcloud's own.
        CLOUDSDK_CONFIG: newFolder(scratch, 'home', 'gcloud'),
        PATH: [...offers.map((offer) => offer?.programs), ...path].filter(Boolean).join(delimiter),
      });
    } finally {
      await emulator.close();
      for (const offer of offers) offer?.withdraw?.();
    }
  });
}
