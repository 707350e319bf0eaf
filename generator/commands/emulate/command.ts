import { InvalidArgumentError, type Command } from 'commander';
import type { EmulatorOptions } from '../../emulator/types.js';
import { addCommand, apiVersionOption, repeatable } from '../shared.js';

interface Flags extends EmulatorOptions {
  product?: string[];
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

async function emulate(flags: Flags): Promise<void> {
  const { writeEnv: envFile, faultRate, faultSeed, product, ...options } = flags;
  const { startEmulator } = await import('../../emulator/start.js');
  const { writeAtomically } = await import('../../emulator/state-file.js');
  const chaos = faultRate === undefined ? undefined : { rate: faultRate, seed: faultSeed };
  const emulator = await startEmulator({ ...options, products: product, chaos, keepRequests: false });
  try {
    const stopped = new Promise((resolve) =>
      ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.once(signal, resolve)),
    );
    const lines = Object.entries(emulator.environment).map(([name, value]) => `${name}=${value}\n`);
    if (envFile) writeAtomically(envFile, lines.join(''));
    for (const warning of emulator.warnings) console.error(`modsmith: ${warning}`);
    console.log(`The emulator is listening on ${emulator.url}`);
    console.log(
      envFile
        ? `To point a shell at it: set -a; . ${/^\.{0,2}\//.test(envFile) ? '' : './'}${envFile}; set +a`
        : 'Pass --write-env FILE to get the variables that point clients at it.',
    );
    await stopped;
  } finally {
    await emulator.close();
  }
}

export function register(program: Command): void {
  addCommand(program, 'emulate', 'serve the APIs on this machine, until interrupted')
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
