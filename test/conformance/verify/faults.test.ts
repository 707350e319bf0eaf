import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { expectToPass, RUNTIMES, TOOLS } from '../../e2e/verify/support.js';
import { describeWith } from '../../support/needs.js';

describeWith(TOOLS, 'every shipped example', () => {
  it('converges when a fifth of all requests fail', async () => {
    const { traffic } = await expectToPass({
      root: PACKAGE_ROOT,
      targets: RUNTIMES,
      faultRate: 0.2,
      seed: 2,
    });
    for (const target of RUNTIMES)
      expect(traffic[target].faults / traffic[target].requests).toBeGreaterThan(0.1);
  });
});
