import { expect, it } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { checkMigration, fixtureFiles, JOURNEYS } from './journey.js';

const files = fixtureFiles('annotations', 'article', 'module', 'references');

describeWith(['terraform', 'go', 'terraform-provider-google'], 'migrating the fixtures', () => {
  it.each(JOURNEYS.filter(({ then }) => then !== 'replaced'))(
    'only moves what the $first provider applied, which is then $then',
    async (journey) => {
      expect(await checkMigration(files, journey)).toBe(7);
    },
  );
});
