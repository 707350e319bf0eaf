import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildPackages } from '../../../generator/index.js';
import { ansibleEnvironment } from '../../../generator/targets/ansible/verify/playbook.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { acmeRoot } from '../../support/packages.js';
import { scratchRoot } from '../../support/root.js';

describeWith(['ansible-galaxy'], 'ansible-galaxy', () => {
  test('installs the packaged collection, and verifies its checksums', async () => {
    const dest = scratchRoot();
    await buildPackages({ root: acmeRoot(), dest, targets: ['ansible'] });
    const env = ansibleEnvironment({ collections: scratchRoot(), folder: scratchRoot(), environment: {} });
    const galaxy = (...args) =>
      run(requireTool('ansible-galaxy'), ['collection', ...args, '--offline'], { env });
    await galaxy('install', join(dest, 'ansible/acme-cloud-0.1.0.tar.gz'));
    expect((await galaxy('verify', 'acme.cloud')).stdout).toContain('Successfully verified');
  });
});
