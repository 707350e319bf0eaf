import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { importDiscovery } from '../../../generator/commands/import/discovery/index.js';
import { init } from '../../../generator/commands/init/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { describeWith, referencePath, run } from '../../support/needs.js';
import { scratchRoot, shippedFile } from '../../support/root.js';
import { expectToPass, TARGETS, TOOLS } from './support.js';

/** A folder for PATH in which `modsmith` is this checkout, and `curl` copies the reference document. */
function standIns() {
  const scripts = {
    modsmith:
      '#!/bin/sh\nexec "$NODE" --import "$CHECKOUT/node_modules/tsx/dist/loader.mjs" "$CHECKOUT/generator/commands/main.ts" "$@"\n',
    curl: '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done\ncp "$DOCUMENT" "$2"\n',
  };
  const folder = scratchRoot(scripts);
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  return folder;
}

describeWith([...TOOLS, 'reference'], 'a resource from a Discovery document', () => {
  it('is added by the commands of the tutorial, which print what it shows', async () => {
    const tutorial = shippedFile('docs/adding-a-resource.md');
    const blocks = (language) =>
      [...tutorial.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map((match) => match[1]);
    const cwd = scratchRoot();
    const env = {
      PATH: [standIns(), process.env.PATH].join(delimiter),
      NODE: process.execPath,
      CHECKOUT: PACKAGE_ROOT,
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
