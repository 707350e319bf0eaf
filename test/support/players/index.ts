// A player makes one tool's calls to its runtime, on a fake clock. See test/transcripts/README.md.
import { spawn } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import * as python from '../../../generator/targets/ansible/retry-table.js';
import { environmentFor } from '../../../generator/targets/kit/process.js';
import * as go from '../../../generator/targets/terraform/retry-table.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { goOverlay, goRegistry, portable } from '../expressions.js';
import { requireTool } from '../needs.js';
import { scratchRoot } from '../root.js';
import { pulumiPlayer } from './pulumi.js';

/** Nothing listens on port 1, so a client that looked for a metadata server would not leave loopback. */
export const OFFLINE = {
  GCE_METADATA_HOST: '127.0.0.1:1',
  GCE_METADATA_IP: '127.0.0.1:1',
  METADATA_SERVER_DETECTION: 'none',
  HTTPS_PROXY: 'http://127.0.0.1:1',
  NO_PROXY: '127.0.0.1',
  no_proxy: '127.0.0.1',
};

function overPipes(command, args, cwd) {
  const env = environmentFor({ ...OFFLINE, MODSMITH_PLAYER: '1', TF_DATA_DIR: cwd });
  const child = spawn(command, args, { cwd, env });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async play(move) {
      child.stdin.write(`${JSON.stringify(portable(move))}\n`);
      const { value = '' } = await lines.next();
      if (!value.startsWith('{')) throw new Error(`the player stopped: ${value}\n${errors}`);
      return JSON.parse(value);
    },
    stop: () => child.kill(),
  };
}

// Each runs the runtime's source with the retry table that the generator writes for it.
const START = {
  pulumi: () => pulumiPlayer(OFFLINE),
  async terraform(specs) {
    const cwd = join(PACKAGE_ROOT, 'templates/terraform/runtime');
    const folder = scratchRoot();
    const program = join(folder, 'player');
    const overlay = goOverlay({ [join(cwd, go.RETRY_TABLE_FILE)]: go.retryTable(), ...goRegistry(specs) });
    await runGo('test', ['-c', ...overlay, '-o', program, './internal/provider'], { cwd });
    return overPipes(program, ['-test.run=^TestPlayer$', '-test.timeout=0'], folder);
  },
  ansible() {
    const folder = scratchRoot();
    cpSync(join(PACKAGE_ROOT, 'templates/ansible/runtime'), join(folder, 'runtime'), { recursive: true });
    writeFileSync(join(folder, 'runtime/core/retry_table.py'), python.retryTable());
    return overPipes(requireTool('python'), ['-m', 'runtime.tests.player'], folder);
  },
};

export const NEEDS = { pulumi: [], terraform: ['go'], ansible: ['python'] };

/** One player for a suite. `specs` holds every expression that it will be asked to run. */
export function usePlayer(tool, specs = []) {
  let started;
  beforeAll(async () => void (started = await START[tool](specs)));
  afterAll(() => void started?.stop());
  return { tool, play: (move) => started.play({ kind: 'resource', project: 'p', clock: '', ...move }) };
}
