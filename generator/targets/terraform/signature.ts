import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { messageOf } from '../../core/failures.js';
import { run } from '../kit/process.js';
import { withScratchFolder } from '../kit/scratch.js';
import { requireTool } from '../kit/tools/index.js';

const PASSPHRASE = 'MODSMITH_GPG_PASSPHRASE';

/** Detached and binary, as the registries want it. gpg makes it, so that the key may stay in an agent or on a card. */
export function signature(bytes: Uint8Array, key: string): Promise<Uint8Array> {
  const gpg = requireTool('gpg');
  const input = process.env[PASSPHRASE];
  const unlock = input ? ['--pinentry-mode', 'loopback', '--passphrase-fd', '0'] : [];
  return withScratchFolder('sign', async (cwd) => {
    writeFileSync(join(cwd, 'sums'), bytes);
    const args = ['--batch', '--no-armor', ...unlock, `--local-user=${key}`, '--detach-sign', 'sums'];
    await run(gpg, args, { cwd, input }).catch((failure: unknown) => {
      throw new UsageError(
        `${messageOf(failure)}\nGive --sign a key that \`gpg --list-secret-keys\` shows, and put its passphrase, if it has one, in ${PASSPHRASE}.`,
      );
    });
    return readFileSync(join(cwd, 'sums.sig'));
  });
}
