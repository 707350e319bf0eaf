import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { describeWith } from '../../support/needs.js';
import { checkMigration, JOURNEYS } from './journey.js';

const FIXTURES = join(PACKAGE_ROOT, 'test/fixtures/migrate');

const files = Object.fromEntries(
  filesBelow(FIXTURES)
    .filter((path) => path.includes('/before/'))
    .map((path) => [path.replace('/before/', '/'), readFileSync(join(FIXTURES, path), 'utf8')]),
);

describeWith(['terraform', 'go', 'terraform-provider-google'], 'migrating the fixtures', () => {
  it.each(JOURNEYS.filter(({ then }) => then !== 'replaced'))(
    'only moves what the $first provider applied, which is then $then',
    async (journey) => {
      expect(await checkMigration(files, journey)).toBe(7);
    },
  );
});
