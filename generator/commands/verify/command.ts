import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { addCommand, EXIT, repeatable, selectionOf, withSelection, type CommonFlags } from '../shared.js';

interface VerifyFlags extends CommonFlags {
  base?: string;
  resource?: string[];
  discovery?: string;
  junit?: string;
  faultRate?: number;
  faultSeed?: number;
  installTools?: boolean;
  keep?: boolean;
}

function share(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value < 1) return value;
  throw new InvalidArgumentError('Write a share below 1, such as 0.2 or 20%.');
}

function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Write a whole number.');
}

export function register(program: Command): void {
  withSelection(addCommand(program, 'verify', "run every example's life cycle in the real tools"))
    .option('--base <ref-or-dir>', 'instead, upgrade from the packages of this git ref or other root')
    .option('--resource <name>', 'only this resource, as Name or product.Name; may be repeated', repeatable)
    .option('--discovery <dir>', 'refuse requests that go beyond the Discovery documents in this folder')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--fault-rate <share>', 'make this share of requests fail, such as 0.2', share)
    .option('--fault-seed <number>', 'choose which requests fail (default: 1)', wholeNumber)
    .option('--install-tools', 'install the tools that are missing')
    .option('--keep', 'keep the working files even if all is well')
    .action(async (flags: VerifyFlags) => {
      const { formatJunit, formatVerification, verify } = await import('./index.js');
      const { resource: resources, discovery, faultRate, faultSeed: seed, installTools, keep, junit } = flags;
      const start = Date.now();
      const progress = (message: string) =>
        console.error(`[${String(Math.round((Date.now() - start) / 1000)).padStart(3)} s] ${message}`);
      const options = {
        base: flags.base,
        resources,
        discovery,
        faultRate,
        seed,
        installTools,
        keep,
        progress,
      };
      const verification = await verify({ ...selectionOf(flags), ...options });
      console.log(`\n${formatVerification(verification)}`);
      if (!verification.passed) process.exitCode = EXIT.findings;
      if (junit === undefined) return;
      mkdirSync(dirname(junit), { recursive: true });
      writeFileSync(junit, formatJunit(verification));
    });
}
