import { expect, it } from 'vitest';
import { importDiscovery } from '../../../generator/commands/import/discovery/index.js';
import { init } from '../../../generator/commands/init/index.js';
import { expectToPass, TARGETS, TOOLS } from '../../e2e/verify/support.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

describeWith([...TOOLS, 'reference'], 'a resource from a Discovery document', () => {
  it('passes verify in every target with no edit, as does the product that init writes', async () => {
    const root = scratchRoot();
    init({ root });
    await importDiscovery({
      root,
      file: referencePath('discovery/secretmanager.v1.json'),
      collection: 'projects.secrets',
    });
    const { checks } = await expectToPass({ root, discovery: referencePath('discovery') });
    const updated = checks.filter(({ skipped }) => skipped.every(({ step }) => step === 'repair'));
    expect(updated.map(({ target, resource }) => `${target} ${resource}`)).toEqual(
      TARGETS.flatMap((target) => [`${target} pubsub.Topic`, `${target} secretmanager.Secret`]),
    );
  });
});
