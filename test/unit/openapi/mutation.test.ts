// Whatever is done to a document, an import gives a root that every target takes, or a clear error and no files.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { findDrift } from '../../../generator/commands/import/drift/index.js';
import { importOpenApi, listOpenApi } from '../../../generator/commands/import/openapi/index.js';
import { InputError, UsageError } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { mutated, mutationsOf, RUNS, SEED } from '../../support/mutations.js';
import { call, integer, library, listOf, object, query, ref, rootFor, text } from './fixture.js';

const SOURCE = JSON.stringify(
  library({
    fields: {
      tier: text({ enum: ['a', 'b'], default: 'a', example: 'b' }),
      tree: { oneOf: [ref('Tree'), object({ leaf: integer({ minimum: 1 }) }, ['leaf'])] },
    },
    schemas: { Tree: object({ kids: listOf(ref('Tree')) }) },
    paths: {
      '/shelves': {
        get: call({ reply: listOf(ref('Shelf')), parameters: [query('page', integer(), true)] }),
      },
    },
    securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } },
  }),
);

const WORDS = [
  ...'__proto__ constructor name id state count provider project endpoint a.b { {{a.b}} /{a}/{a} /shelves/{ ../.. 9 $ref'.split(
    ' ',
  ),
  ...['array', 'object', 'path', 'header', '', 'é\n#', 'Required.'],
];
const VALUES = [
  undefined,
  null,
  0,
  -1.5,
  true,
  [],
  {},
  ref('Shelf'),
  ref('Tree'),
  { type: 'array' },
  text({ readOnly: true }),
];

async function outcomeOf(place) {
  rmSync(join(place.root, 'products'), { recursive: true, force: true });
  try {
    await listOpenApi(place);
    await importOpenApi({ ...place, collections: ['/shelves'], product: 'library', withIncomplete: true });
  } catch (cause) {
    if (!(cause instanceof InputError || cause instanceof UsageError)) throw cause;
    expect(existsSync(join(place.root, 'products'))).toBe(false);
    return 'refused';
  }
  const { diagnostics } = await render({ root: place.root }, true);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect((await findDrift(place)).product).toBe('library');
  return 'imported';
}

it('survives mutations of an OpenAPI document', async () => {
  const place = rootFor('');
  const outcomes = { imported: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(mutationsOf(WORDS, VALUES), async (steps) => {
      writeFileSync(place.file, mutated(SOURCE, steps));
      outcomes[await outcomeOf(place)]++;
    }),
    { seed: SEED, numRuns: RUNS / 2 },
  );
  expect(Math.min(outcomes.imported, outcomes.refused)).toBeGreaterThan(0);
});
