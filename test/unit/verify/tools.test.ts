import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { run } from '../../../generator/targets/kit/process.js';
import { installAtomically, installedPath } from '../../../generator/targets/kit/tools/cache.js';
import { findTool, installTools, requireTool } from '../../../generator/targets/kit/tools/index.js';
import { scratchRoot } from '../../support/root.js';

/** Makes these shell scripts the only programs on PATH. */
function usePrograms(scripts) {
  const folder = scratchRoot();
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
    chmodSync(join(folder, name), 0o755);
  }
  vi.stubEnv('PATH', folder);
  return folder;
}

// The prefix is its fifth argument.
const MICROMAMBA = 'mkdir -p "$5/bin" && cp "$0" "$5/bin/terraform"';
const silent = () => undefined;
const cached = () => readdirSync(installedPath(''));

beforeEach(() => vi.stubEnv('MODSMITH_CACHE_DIR', scratchRoot()));
afterEach(() => vi.unstubAllEnvs());

describe('finding a tool', () => {
  it('takes one on PATH only if it is new enough', () => {
    const folder = usePrograms({ terraform: 'echo Terraform v1.10.0', pulumi: 'echo v3.99.0' });
    expect(findTool('terraform')).toBe(join(folder, 'terraform'));
    expect(() => requireTool('pulumi')).toThrow('is version 3.99.0, and pulumi 3.181.0 or later is needed');
  });

  it('does not fall back from a chosen copy that is not there', () => {
    usePrograms({ terraform: 'echo Terraform v1.10.0' });
    vi.stubEnv('MODSMITH_TOOL_TERRAFORM', '/no/such/file');
    expect(() => requireTool('terraform')).toThrow('MODSMITH_TOOL_TERRAFORM names /no/such/file');
  });
});

describe('installing', () => {
  it('puts the pinned version before another on PATH, once', async () => {
    usePrograms({ terraform: 'echo Terraform v1.10.0', micromamba: MICROMAMBA });
    const messages = [];
    for (let round = 0; round < 2; round++) await installTools(['terraform'], (text) => messages.push(text));
    expect(messages).toEqual([
      expect.stringMatching(/^Installing Terraform/),
      expect.stringMatching(/installed in/),
    ]);
    expect(findTool('terraform')).toContain(installedPath(''));
  });

  it('reports every failure with its cause, and keeps nothing of it', async () => {
    usePrograms({ micromamba: `${MICROMAMBA}; echo no space left >&2; exit 1` });
    await expect(installTools(['terraform', 'pulumi'], silent)).rejects.toThrow(
      /Could not install Terraform.*no space left\nCould not install Pulumi.*Go .* is not on PATH/s,
    );
    expect(cached()).toEqual([]);
  });

  it('shows nothing until an installation is whole, and keeps one of two that race', async () => {
    const gates = [];
    const build = async (folder) => {
      writeFileSync(join(folder, 'program'), '');
      await new Promise((resolve) => gates.push(resolve));
    };
    const racing = [1, 2].map(() => installAtomically('tool', ['program'], build));
    expect(existsSync(installedPath('tool'))).toBe(false);
    for (const open of gates) open();
    await Promise.all(racing);
    expect(existsSync(installedPath('tool/program'))).toBe(true);
    expect(cached()).toHaveLength(2);
  });

  it('mends a damaged installation, and clears away old interrupted ones', async () => {
    const build = async (folder) => writeFileSync(join(folder, 'program'), '');
    await installAtomically('other', ['program'], build);
    await installAtomically('tool', ['program'], build);
    rmSync(installedPath('tool/program'));
    mkdirSync(installedPath('tool.attempt-killed'));
    for (const name of cached()) utimesSync(installedPath(name), 0, 0);
    await installAtomically('tool', ['program'], build);
    expect(existsSync(installedPath('tool/program'))).toBe(true);
    expect(existsSync(installedPath('other/program'))).toBe(true);
    expect(cached()).not.toContain('tool.attempt-killed');
  });
});

describe('running a program', () => {
  it("keeps the user's cloud settings and proxies from it", async () => {
    vi.stubEnv('GOOGLE_APPLICATION_CREDENTIALS', 'key.json');
    vi.stubEnv('https_proxy', 'theirs');
    const script = 'echo "$GOOGLE_APPLICATION_CREDENTIALS,$https_proxy,$HTTPS_PROXY,$CHECKPOINT_DISABLE"';
    expect((await run('sh', ['-c', script], { env: { HTTPS_PROXY: 'ours' } })).stdout).toBe(',,ours,1\n');
  });

  it('throws its output, unless the exit code is accepted', async () => {
    const args = ['-c', 'cat; exit 2'];
    await expect(run('sh', args, { input: 'why' })).rejects.toThrow(/exited with 2\nwhy/);
    expect((await run('sh', args, { accept: [2] })).code).toBe(2);
    await expect(run('/no/such/program', [])).rejects.toThrow('could not start');
  });

  it('gives up on one whose own child holds its output open', async () => {
    const running = run('sh', ['-c', 'sleep 200 & echo $!; wait'], { timeoutMinutes: 0.01 });
    const { message, result } = await running.catch((failure) => failure);
    process.kill(Number(result.stdout));
    expect(message).toContain('did not finish');
  });

  it('stops one that runs too long', async () => {
    await expect(run('sleep', ['600'], { timeoutMinutes: 0.001 })).rejects.toThrow('did not finish');
  });
});
