// Every collection of three real servers' own documents imports and compiles, or is skipped with a reason.
import { beforeAll, expect, it } from 'vitest';
import { findDrift, importOpenApi, listOpenApi } from '../../../generator/index.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { startServer } from '../../support/servers.js';
import { generateAll, testEachTarget } from './corpus.js';

const COUNTS = {
  gitea: { imported: 37, incomplete: 1, skipped: 62 },
  vault: { imported: 37, incomplete: 0, skipped: 27 },
  prefect: { imported: 17, incomplete: 0, skipped: 14 },
};

describeWith([...Object.keys(COUNTS), 'go', 'terraform', 'python'], 'the documents of real servers', () => {
  const root = scratchRoot();
  const results = {};
  let viewOf;
  beforeAll(async () => {
    for (const product of Object.keys(COUNTS)) {
      const { document: file, stop } = await startServer(product);
      try {
        const all = await listOpenApi({ root, file });
        const collections = all.filter(({ problem }) => !problem).map(({ name }) => name);
        const added = await importOpenApi({ root, file, product, collections, withIncomplete: true });
        results[product] = { all, added, drift: await findDrift({ root, file, product }) };
      } finally {
        await stop();
      }
    }
    viewOf = await generateAll(root);
  });

  it.each(Object.entries(COUNTS))('%s gives %j', (product, counts) => {
    const { all, added } = results[product];
    expect({
      imported: added.length,
      incomplete: added.filter(({ gaps }) => gaps.length > 0).length,
      skipped: all.filter(({ problem }) => problem).length,
    }).toEqual(counts);
    for (const target of ['terraform', 'pulumi', 'ansible'])
      expect(viewOf(target).products.find(({ id }) => id === product).resources).toHaveLength(added.length);
  });

  it.each(Object.keys(COUNTS))('drift finds nothing between %s and what was imported', (product) => {
    expect(results[product].drift).toMatchObject({ findings: [], otherCollections: [] });
  });

  testEachTarget((name) => viewOf(name));
});
