import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { describeWith, run } from '../../support/needs.js';
import { runCli, scratchRoot, shippedFile } from '../../support/root.js';
import { modsmithSource } from '../../support/workflows.js';

const MAIN = 'docs/quick-start/main.tf';

describeWith(['go', 'terraform', 'tofu'], "the README's quick start", () => {
  test('deploys a service and a job, from a folder that has only main.tf', async () => {
    const commands = /## Quick start[^]*?```sh\n([^]*?)```/.exec(shippedFile('README.md'))[1];
    const checkout = scratchRoot({ [MAIN]: shippedFile(MAIN), npx: '#!/bin/sh\nexec "$@"\n' });
    chmodSync(join(checkout, 'npx'), 0o755);
    symlinkSync(join(modsmithSource(''), 'bin.sh'), join(checkout, 'modsmith'));
    const env = { PATH: checkout + delimiter + process.env.PATH, TF_CLI_ARGS: '-no-color' };
    const { stdout, stderr } = await run('bash', ['-ec', commands], { cwd: checkout, env, input: 'yes\n' });
    expect(stderr).toContain(`using the products of ${PACKAGE_ROOT}`);
    expect(stdout).toContain('Apply complete! Resources: 2 added');
    expect(stdout).toMatch(/job_calls = "https:\/\/reports-.*\.run\.app\/nightly"/);
  });

  test("serves a script's init, apply and plan, and leaves the real state and the lock file alone", async () => {
    const state = 'The real state, which no tool may open.';
    const cwd = scratchRoot({ 'main.tf': shippedFile(MAIN), 'terraform.tfstate': state });
    const script = 'tofu init && tofu apply -auto-approve && tofu plan -detailed-exitcode';
    const result = await runCli(['emulate', '--target', 'terraform', '--', 'sh', '-c', script], { cwd });
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('No changes.') });
    expect(readFileSync(join(cwd, 'terraform.tfstate'), 'utf8')).toBe(state);
    expect(existsSync(join(cwd, '.terraform.lock.hcl'))).toBe(false);
  });
});
