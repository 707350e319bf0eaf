import { dirname, join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { findYaml, foldersIn } from '../../compiler/load/layout.js';
import type { Emulator, EmulatorOptions } from '../../emulator/types.js';
import { PACKAGE_ROOT } from '../../installation.js';
import { addCommand, apiVersionOption, repeatable, selectionOf } from '../shared.js';

interface Flags extends EmulatorOptions {
  apiVersion?: 'ga' | 'beta';
  product?: string[];
  target?: string[];
  writeEnv?: string;
  faultRate?: number;
  faultSeed?: number;
}

const numberUpTo =
  (most: number, pattern = /^\d+$/) =>
  (text: string) => {
    if (pattern.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a number from 0 to ${most}.`);
  };

/** The nearest root at or above a folder. Outside any, the products that ship with modsmith. */
function rootAround(folder: string): string {
  const products = join(folder, 'products');
  const isRoot = foldersIn(products).some((id) => findYaml(products, `${id}/api`, []));
  if (isRoot) return folder;
  return dirname(folder) === folder ? PACKAGE_ROOT : rootAround(dirname(folder));
}

async function start(flags: Flags, apiVersion: EmulatorOptions['apiVersion']): Promise<Emulator> {
  const { writeEnv: envFile, faultRate, faultSeed, product: products, target, ...options } = flags;
  const { startEmulator } = await import('../../emulator/start.js');
  const { writeAtomically } = await import('../../emulator/state-file.js');
  const chaos = faultRate === undefined ? undefined : { rate: faultRate, seed: faultSeed };
  const emulator = await startEmulator({ ...options, apiVersion, products, chaos, keepRequests: false });
  try {
    const lines = Object.entries(emulator.environment).map(([name, value]) => `${name}=${value}\n`);
    if (envFile) writeAtomically(envFile, lines.join(''));
  } catch (failure) {
    await emulator.close();
    throw failure;
  }
  for (const warning of emulator.warnings) console.error(`modsmith: ${warning}`);
  return emulator;
}

async function serve(flags: Flags): Promise<void> {
  const { writeEnv: envFile } = flags;
  if (flags.target) throw new UsageError('--target chooses the packages for a command. Give one after --.');
  const stopped = new Promise((resolve) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.once(signal, resolve)),
  );
  const emulator = await start(flags, flags.apiVersion);
  console.log(`The emulator is listening on ${emulator.url}`);
  console.log(
    envFile
      ? `To point a shell at it: set -a; . ${/^\.{0,2}\//.test(envFile) ? '' : './'}${envFile}; set +a`
      : 'Pass --write-env FILE to get the variables that point clients at it.',
  );
  await stopped;
  await emulator.close();
}

async function emulate(command: string[], flags: Flags): Promise<void> {
  if (command.length === 0) return serve(flags);
  if (flags.root === undefined) {
    // Set in place, since a failure is printed with these flags.
    flags.root = rootAround(process.cwd());
    if (flags.root !== process.cwd()) console.error(`modsmith: using the products of ${flags.root}`);
  }
  const { runCommand } = await import('./run-command.js');
  const options = { ...selectionOf(flags), state: flags.state };
  process.exitCode = await runCommand(command, options, (apiVersion) => start(flags, apiVersion));
}

export function register(program: Command): void {
  addCommand(program, 'emulate', 'serve the APIs on this machine, until interrupted or until a command ends')
    .usage('[options] [-- command...]')
    .argument('[command...]', "a command to run against it, with the root's packages at hand")
    .option('--target <name>', "only this target's package for the command; may be repeated", repeatable)
    .option('--port <n>', 'the port (default: any that is free)', numberUpTo(65535))
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--write-env <file>', 'write the NAME=value lines that point clients at the emulator')
    .option('--log <file>', 'append one JSON line for each request')
    .option('--discovery <dir>', 'refuse what the Discovery documents in this folder do not have')
    .option('--state <file>', 'keep resources in this file across restarts')
    .option('--product <folder>', 'only this product; may be repeated', repeatable)
    .addOption(apiVersionOption('the version that the variables point at (default: ga)'))
    .option('--polls <n>', 'the poll on which an operation finishes (default: 2)', numberUpTo(1000))
    .option('--fault-rate <share>', 'fail this share of requests at random', numberUpTo(1, /^\d*\.?\d+$/))
    .option('--fault-seed <n>', 'the seed of those faults (default: 1)', numberUpTo(2 ** 32))
    .option('--token-seconds <n>', 'how long issued tokens last (default: 3600)', numberUpTo(2 ** 31))
    .option('--require-token', 'refuse requests without a bearer token')
    .action(emulate);
}
