import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { packageVersion } from '../installation.js';
import { reportFailure } from './failure.js';
import type { CommonFlags } from './shared.js';

// Each declares its flags, and imports its implementation only when it runs.
const COMMANDS = [
  import('./check/command.js'),
  import('./diff/command.js'),
  import('./import/drift/command.js'),
  import('./emulate/command.js'),
  import('./explain/command.js'),
  import('./generate/command.js'),
  import('./import/command.js'),
  import('./init/command.js'),
  import('./migrate/command.js'),
  import('./package/command.js'),
  import('./probe/command.js'),
  import('./scaffold/command.js'),
  import('./tools/command.js'),
  import('./validate/command.js'),
  import('./verify/command.js'),
];

// Most runs end before optimised code would repay its compiling, which also competes for our second core.
// Later versions of V8 lack the flag.
if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=1500000');

// A reader such as `head` may close the pipe early, which is no failure of ours.
process.stdout.on('error', (failure: NodeJS.ErrnoException) => {
  if (failure.code !== 'EPIPE') throw failure;
});

let flags: CommonFlags = {};
const program = new Command('modsmith')
  .description(
    'Generates Terraform, Pulumi, Ansible and Deployment Manager support from one api.yaml per product.',
  )
  .version(packageVersion())
  .showHelpAfterError('Run it with --help for the options.')
  .exitOverride()
  .hook('preAction', (_program, command) => {
    flags = command.opts();
  });

try {
  for (const { register } of await Promise.all(COMMANDS)) register(program);
  await program.parseAsync();
} catch (failure) {
  process.exitCode = reportFailure(failure, flags);
}
