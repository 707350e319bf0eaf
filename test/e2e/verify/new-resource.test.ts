import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importDiscovery } from '../../../generator/commands/import/discovery/index.js';
import { init } from '../../../generator/commands/init/index.js';
import { describeWith, referencePath, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { blocksOf, commandsFor } from '../../support/tutorials.js';
import { expectToPass, TARGETS, TOOLS } from './support.js';

const COPYING_CURL = '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done\ncp "$DOCUMENT" "$2"\n';

describeWith([...TOOLS, 'reference'], 'a resource from a Discovery document', () => {
  it('is added by the commands of the tutorial, which print what it shows', async () => {
    const blocks = blocksOf('docs/tutorials/adding-a-resource.md');
    const cwd = scratchRoot();
    const env = {
      ...commandsFor({ curl: COPYING_CURL }),
      DOCUMENT: referencePath('discovery/cloudtasks.v2.json'),
    };
    const { stdout } = await run('bash', ['-euc', blocks('sh').join('\n')], { cwd, env });
    for (const shown of blocks('text')) expect(stdout).toContain(shown);
    const definition = readFileSync(join(cwd, 'my-cloud/products/cloudtasks/api.yaml'), 'utf8');
    for (const shown of blocks('yaml')) expect(definition).toContain(shown);
    for (const target of TARGETS) expect(existsSync(join(cwd, 'my-cloud/out', target))).toBe(true);
  });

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
