import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { goOverlay, goRegistry } from '../../support/expressions.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { loadVectors, writeVectors } from '../../support/vectors.js';

const cwd = join(PACKAGE_ROOT, 'templates/terraform/runtime');

describeWith(['go'], 'the Go runtime, in place', () => {
  it('passes its own tests and the shared vectors', async () => {
    const { stdout } = await runGo('test', ['-v', ...goOverlay(goRegistry(loadVectors())), './...'], {
      cwd,
      env: writeVectors(scratchRoot()),
    });
    expect(stdout).toContain('--- PASS: TestSharedVectors ');
  });

  it('passes go vet and gofmt, like the shipped hooks', async () => {
    await runGo('vet', ['./...'], { cwd });
    expect((await run(requireTool('gofmt'), ['-l', cwd, join(PACKAGE_ROOT, 'overrides')])).stdout).toBe('');
  });
});
