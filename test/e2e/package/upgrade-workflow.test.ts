import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate } from '../../../generator/index.js';
import { commit, filesOf, git } from '../../support/diff.js';
import { describeWith } from '../../support/needs.js';
import { acmeRoot } from '../../support/packages.js';
import { writeFiles } from '../../support/root.js';
import { modsmithSource, runWorkflow } from '../../support/workflows.js';

describeWith(['go', 'terraform', 'gh'], 'the workflow that init writes', () => {
  test('stops an edit that works on new resources and hurts existing ones', async () => {
    const root = acmeRoot();
    rmSync(join(root, 'products/pubsub'), { recursive: true });
    git(root, 'init');
    for (const zone of ['north', 'south']) {
      const examples = [{ name: 'basic', values: { name: 'one' } }];
      writeFiles(root, filesOf({ field: { immutable: true, default_value: zone }, resource: { examples } }));
      await generate({ root });
      commit(root);
    }
    const { review, verify } = await runWorkflow(root, 'modsmith.yml', {
      jobs: ['review', 'verify'],
      github: { event_name: 'pull_request' },
      vars: { MODSMITH_SOURCE: modsmithSource('--target terraform', 'verify') },
      mock: {},
    });
    rmSync(/The working files are in (.*)\./.exec(verify.output)?.[1] ?? '', {
      recursive: true,
      force: true,
    });
    expect([review.passed, verify.passed]).toEqual([false, false]);
    expect(review.summary).toContain('the resource is replaced');
    expect(verify.output).toMatch(/1 passed, 0 failed.*at old example.*DELETE \S+widgets.one/s);
  });
});
