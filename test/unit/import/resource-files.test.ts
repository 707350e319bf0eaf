import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { drift, importDiscovery, validate } from '../../../generator/index.js';
import { FILE, library, object, ref, rootFor, text } from './discovery-fixture.js';

const SHELF = 'products/library/Shelf.yaml';
const files = {
  [FILE]:
    "# Ours.\nname: Library\nversions: [{ name: ga, base_url: 'https://library.googleapis.com/v1/' }]\n",
  'products/library/Book.yaml':
    'name: Book\nbase_url: projects/{{project}}/books\nproperties: [{ name: name, type: String }]\n',
};
const planks = (plank) =>
  library({ properties: { top: ref('Plank'), bottom: ref('Plank') }, schemas: { Plank: object(plank) } });

it('a product whose resources have their own files gets one more, which --force replaces and drift reads', async () => {
  const first = rootFor(planks({ width: text() }), files);
  const read = (root, file) => readFileSync(join(root, file), 'utf8');
  expect(await importDiscovery({ ...first, collection: 'shelves' })).toMatchObject({ file: SHELF });
  expect(read(first.root, FILE)).toMatch(/^# Ours.\nname: Library\ntypes:\n +- name: Plank/);
  expect(read(first.root, FILE)).not.toContain('resources:');
  expect(await validate({ root: first.root, targets: ['terraform'] })).toEqual([]);

  const written = Object.fromEntries([FILE, SHELF].map((file) => [file, read(first.root, file)]));
  const second = { ...rootFor(library({ properties: { colour: text() } }), written), collection: 'shelves' };
  const { findings } = await drift({ ...second, product: 'library' });
  expect(findings).toContainEqual(
    expect.objectContaining({ location: expect.objectContaining({ file: SHELF }) }),
  );
  await expect(importDiscovery(second)).rejects.toMatchObject({
    diagnostics: [{ code: 'resource-exists', location: { file: SHELF } }],
  });
  await importDiscovery({ ...second, force: true });
  expect(read(second.root, SHELF)).toContain('name: colour');
  expect(read(second.root, FILE)).not.toContain('Plank');
});
