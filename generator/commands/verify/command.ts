import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { addCommand, EXIT, repeatable, selectionOf, timedProgress, wholeNumber } from '../shared.js';
import { withSelection, withServerFlags, type CommonFlags, type ServerFlags } from '../shared.js';

interface VerifyFlags extends CommonFlags, ServerFlags {
  record?: string;
  replay?: string;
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

export function register(program: Command): void {
  withServerFlags(
    withSelection(addCommand(program, 'verify', "run every example's life cycle in the real tools")),
  )
    .option('--record <dir>', "keep that server's exchanges, without secrets")
    .option('--replay <dir>', 'run offline, against the exchanges that were recorded')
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
      const { resource: resources, faultSeed: seed, junit } = flags;
      const verification = await verify({
        ...flags,
        ...selectionOf(flags),
        resources,
        seed,
        progress: timedProgress(),
      });
      console.log(`\n${formatVerification(verification)}`);
      if (!verification.passed) process.exitCode = EXIT.findings;
      if (junit === undefined) return;
      mkdirSync(dirname(junit), { recursive: true });
      writeFileSync(junit, formatJunit(verification));
    });
}
