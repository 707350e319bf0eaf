// Whatever is done to a document, an import gives a root that every target takes, or a clear error and no files.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError, UsageError } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { drift } from '../../../generator/commands/import/drift/index.js';
import { importDiscovery, listCollections } from '../../../generator/commands/import/discovery/index.js';
import { render } from '../../../generator/build/render.js';
import { mutated, mutationsOf, RUNS, SEED } from '../../support/mutations.js';
import { library, method, object, query, ref, rootFor, SHELF, text } from './discovery-fixture.js';

const parts = {
  methods: {
    create: { response: ref('Operation') },
    getIamPolicy: method('GET', `${SHELF}:getIamPolicy`),
    setIamPolicy: method('POST', `${SHELF}:setIamPolicy`),
  },
  properties: {
    tree: ref('Tree', 'Required. A tree.'),
    tier: text('Required. A tier.', { enum: ['A', 'B'] }),
    labels: { type: 'object', additionalProperties: text() },
  },
  schemas: { Tree: object({ kids: { type: 'array', items: ref('Tree') } }) },
};
const withCreate = (create, more = {}) => ({
  ...parts,
  methods: { ...parts.methods, create },
  schemas: { ...parts.schemas, ...more },
});
/** One for each way of giving a resource its id. */
const SOURCES = [
  parts,
  withCreate({ parameters: { mode: query({ required: true }) } }),
  withCreate(
    { request: ref('Create'), parameters: {} },
    { Create: object({ shelf: ref('Shelf'), shelfId: text() }) },
  ),
].map((source) => JSON.stringify(library(source)));

const WORDS = [
  ...'__proto__ constructor name id state project location shelfId a.b { v1/{+name} v1/{a}/{a} ../.. 9'.split(
    ' ',
  ),
  ...'array object Shelf Tree PUT'.split(' '),
  ...['', 'é\n#', 'Required.', 'Output only.'],
];
const VALUES = [undefined, null, 0, [], {}, ref('Shelf'), ref('Tree'), { type: 'array' }, text('Required.')];

async function outcomeOf(place) {
  rmSync(join(place.root, 'products'), { recursive: true, force: true });
  let product;
  try {
    listCollections(place);
    ({ product } = await importDiscovery({ ...place, collection: 'shelves', withIncomplete: true }));
  } catch (cause) {
    if (!(cause instanceof InputError || cause instanceof UsageError)) throw cause;
    expect(existsSync(join(place.root, 'products'))).toBe(false);
    return 'refused';
  }
  const { diagnostics } = await render({ root: place.root }, true);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(drift({ ...place, product }).product).toBe(product);
  return 'imported';
}

it('survives mutations of a Discovery document', async () => {
  const place = rootFor('');
  const outcomes = { imported: 0, refused: 0 };
  const mutations = mutationsOf(WORDS, VALUES);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...SOURCES), mutations, async (source, steps) => {
      writeFileSync(place.file, mutated(source, steps));
      outcomes[await outcomeOf(place)]++;
    }),
    { seed: SEED, numRuns: RUNS },
  );
  expect(Math.min(outcomes.imported, outcomes.refused)).toBeGreaterThan(RUNS / 5);
});
