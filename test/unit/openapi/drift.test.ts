import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump, load } from 'js-yaml';
import { expect, it } from 'vitest';
import { findDrift, mergeDrift } from '../../../generator/commands/import/drift/index.js';
import { byName, call, FILE, imported, integer, library, listOf, object, ref, text } from './fixture.js';

const fields = { wood: text({ enum: ['oak'] }), size: object({ width: integer() }) };
const told = ({ findings }) => findings.map(({ kind, path }) => `${kind} ${path}`);

/** A root that was imported from one document, and is then given another. */
async function changedTo(document) {
  const place = await imported(library({ fields }));
  expect(told(await findDrift(place))).toEqual([]);
  writeFileSync(place.file, dump(JSON.parse(JSON.stringify(document))));
  return place;
}

it('reports what a document no longer has, or has otherwise', async () => {
  const paths = {
    '/shelves/{id}': { delete: undefined },
    '/rooms': { post: call({ body: ref('Shelf') }) },
    '/rooms/{id}': { get: call({ reply: ref('Shelf') }) },
  };
  const result = await findDrift(await changedTo(library({ fields: { wood: integer() }, paths })));
  expect(told(result)).toEqual(['undocumented delete()', 'mismatch wood', 'undocumented size']);
  expect(result).toMatchObject({ contradicts: true, importer: 'openapi', otherCollections: ['/rooms'] });
});

it('merges additions as the importer would write them, and keeps every line', async () => {
  const place = await changedTo(
    library({
      fields: {
        wood: text({ enum: ['oak', 'ash'] }),
        size: object({ width: integer(), depth: integer() }),
        labels: { additionalProperties: text() },
      },
      update: { note: text() },
      read: { note: text(), books: integer() },
    }),
  );
  const result = await mergeDrift({ root: place.root, file: place.file });
  const yaml = readFileSync(join(place.root, FILE), 'utf8');
  expect([told(result), result.written.added.length]).toEqual([[], 5]);
  expect(byName(load(yaml).resources[0].properties)).toMatchObject({
    wood: { enum_values: ['oak', 'ash'] },
    size: { properties: [{ name: 'width' }, { name: 'depth' }] },
    labels: { type: 'KeyValuePairs' },
    note: { update_only: true },
    books: { output: true },
  });
  expect(place.yaml.split('\n').filter((line) => !yaml.includes(line))).toEqual([
    '        enum_values: [oak]',
  ]);
});

it("takes a document that quotes Discovery's keys", async () => {
  const client = { ...object({ rootUrl: text() }), example: { rootUrl: 'https://example.com/' } };
  expect(told(await findDrift(await imported(library({ fields: { client } }))))).toEqual([]);
});

it("compares an item of its parent's list with the list's items", async () => {
  const planks = listOf(object({ label: text(), width: integer() }));
  const { definition, ...place } = await imported(library({ fields: { planks } }));
  const parent = 'shelves/{{shelf}}';
  definition.resources.push({
    name: 'Plank',
    base_url: parent,
    self_link: parent,
    id_format: `${parent}/{{label}}`,
    create_verb: 'PATCH',
    update_verb: 'PATCH',
    delete_verb: 'PATCH',
    nested_query: { keys: ['planks'], modify_by_patch: true },
    parameters: [{ name: 'shelf', type: 'Integer', required: true }],
    properties: [{ name: 'label', type: 'String', required: true }],
  });
  writeFileSync(join(place.root, FILE), dump(definition));
  expect(told(await findDrift(place))).toEqual(['missing width']);
});
