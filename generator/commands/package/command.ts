import { join } from 'node:path';
import type { Command } from 'commander';
import {
  addCommand,
  apiVersionOption,
  printDiagnostics,
  repeatable,
  selectionOf,
  type CommonFlags,
} from '../shared.js';

interface Flags extends CommonFlags {
  dest: string;
  platform?: string[];
  sign?: string;
  base?: string;
  tag?: string;
}

async function run(flags: Flags): Promise<void> {
  const { buildPackages } = await import('./index.js');
  const { dest, platform: platforms, sign, base, tag } = flags;
  const options = { ...selectionOf(flags), dest, platforms, sign, base, tag };
  const { targets } = await buildPackages({
    ...options,
    progress: console.error,
    onWarnings: (warnings) => printDiagnostics(warnings, flags),
  });
  for (const { target, files } of targets) {
    const tops = new Set(files.map((file) => file.replace(/\/.*/, '/')));
    for (const top of tops) console.log(join(dest, target, top));
  }
}

export function register(program: Command): void {
  addCommand(program, 'package', 'build what each registry or mirror takes; publishes nothing')
    .requiredOption('--dest <dir>', 'gets a folder for each target')
    .option('--target <name>', 'only this target; may be repeated', repeatable)
    .addOption(apiVersionOption("the API version, in place of each package's own"))
    .option(
      '--platform <os_arch>',
      'such as linux_amd64, or host; may be repeated (default: the usual five)',
      repeatable,
    )
    .option('--sign <key>', "sign the provider's checksums with this gpg key")
    .option('--base <ref-or-dir>', 'refuse a version that is too small for the changes since this release')
    .option('--tag <name>', 'refuse a version other than the one in this git tag, such as v1.2.0')
    .action(run);
}
