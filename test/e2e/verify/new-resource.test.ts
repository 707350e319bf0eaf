import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeWith, referencePath, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { blocksOf, commandsFor } from '../../support/tutorials.js';
import { TARGETS, TOOLS } from './support.js';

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
});
