import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { importDiscovery } from '../../../generator/commands/import/discovery/index.js';
import { runCli } from '../../support/root.js';
import { FILE, imported, library, method, object, ref, rootFor, text } from './discovery-fixture.js';

const withPlank = (plank = { width: text() }) =>
  library({ properties: { top: ref('Plank'), bottom: ref('Plank') }, schemas: { Plank: object(plank) } });

const EXISTING = `# Our library.
name: Library # short
versions: [{ name: ga, base_url: 'https://library.googleapis.com/v1/' }]

# What we sell.
resources:
# The first one.
- name: Book
  description: |
    - not an item
  base_url: projects/{{project}}/books
  properties:
  - { name: name, type: String, required: true }
  # The end of the book.

# Comes last.
scopes: [https://www.googleapis.com/auth/cloud-platform]
`;

const keepsLines = (before, after) => {
  const left = before.split('\n');
  for (const line of after.split('\n')) if (line === left[0]) left.shift();
  return left.length === 0;
};

describe('adding to a product', () => {
  it('keeps every line of it, in order', async () => {
    const { yaml, definition } = await imported(withPlank(), { files: { [FILE]: EXISTING } });
    expect(keepsLines(EXISTING, yaml)).toBe(true);
    expect(yaml).toMatch(/# The end of the book.\n\n- name: Shelf/);
    expect(yaml).toMatch(/\n\n# What we sell.\nresources:/);
    expect(definition.types.map(({ name }) => name)).toEqual(['Plank']);
  });

  it('keeps its byte-order mark and line ends, and finds it by its URL', async () => {
    const files = { 'products/books/api.yml': `\ufeff${EXISTING.replaceAll('\n', '\r\n')}` };
    const { yaml } = await imported(library(), { files });
    expect(yaml).toMatch(/^\ufeff# Our library/);
    expect(yaml).not.toMatch(/[^\r]\n/);
  });

  it('prefers the product whose URL names the version', async () => {
    const files = {
      'products/all/api.yaml': EXISTING.replace('/v1/', '/'),
      'products/books/api.yaml': EXISTING,
    };
    expect((await imported(library(), { files })).resource.base_url).toMatch(/^projects/);
  });

  it('shares a type that is the same, and renames one that is not', async () => {
    const files = { [FILE]: (await imported(withPlank())).yaml };
    const typesAfter = async (document) =>
      (await imported(document, { files, name: 'Rack' })).definition.types.map(({ name }) => name);
    expect(await typesAfter(withPlank())).toEqual(['Plank']);
    expect(await typesAfter(withPlank({ depth: text() }))).toEqual(['Plank', 'RackPlank']);
  });

  it('replaces a resource, and its own types, only with force', async () => {
    const before = (await imported(withPlank(), { files: { [FILE]: EXISTING } })).yaml;
    const place = { ...rootFor(withPlank({ depth: text() }), { [FILE]: before }), collection: 'shelves' };
    await expect(importDiscovery(place)).rejects.toThrow(/api.yaml:\d+:9: The resource Shelf already exists/);
    expect(readFileSync(join(place.root, FILE), 'utf8')).toBe(before);
    await importDiscovery({ ...place, force: true });
    expect(readFileSync(join(place.root, FILE), 'utf8')).toBe(before.replace('name: width', 'name: depth'));
    const { definition } = await imported(library(), { files: { [FILE]: before }, force: true });
    expect(definition.types).toBeUndefined();
  });

  it.each([
    [
      'serves another version',
      EXISTING.replace('/v1/', '/v2/'),
      'does not serve https://library.googleapis.com/v1/',
    ],
    [
      'has a mistake',
      EXISTING.replace('type: String', 'type: Strng'),
      'api.yaml:13:25: Unknown type "Strng"',
    ],
    [
      'is one line',
      '{"name": "L", "versions": [{"name": "ga", "base_url": "https://library.googleapis.com/v1/"}], "resources": []}',
      'written this way',
    ],
  ])('leaves alone a file that %s', async (_what, existing, message) => {
    const place = rootFor(library(), { [FILE]: existing });
    await expect(importDiscovery({ ...place, collection: 'shelves', force: true })).rejects.toThrow(message);
    expect(readFileSync(join(place.root, FILE), 'utf8')).toBe(existing);
  });
});

describe('bad input', () => {
  const good = JSON.stringify(library(), undefined, 2);

  it.each([
    ['cut short', good.slice(0, 300), /library.json:\d\d:\d+: This is not valid JSON/],
    [
      'with a dangling reference',
      good.replace('"$ref": "Shelf"', '"$ref": "Shelv"'),
      /library.json:\d\d:\d+: There is no schema "Shelv"/,
    ],
    [
      'with no create method and an unread key that is nested without end',
      JSON.stringify(library({ methods: { create: undefined }, more: '@' })).replace(
        '"@"',
        '['.repeat(50_000) + ']'.repeat(50_000),
      ),
      /library.json:1:1: .* it has no create method/,
    ],
    [
      'with an endless name',
      library({ properties: { ['A'.repeat(3000)]: text() } }),
      /library.json:\d+:\d+: .* at most 2000 characters/,
    ],
    [
      'whose types double at each level',
      library({
        properties: { top: ref('T20') },
        schemas: Object.fromEntries(
          Array.from({ length: 21 }, (_, level) => {
            const half = level > 0 ? ref(`T${level - 1}`) : text();
            return [`T${level}`, object({ left: half, right: half })];
          }),
        ),
      }),
      /library.json:12:13: .* it would have more than 16000 fields/,
    ],
    [
      'with no create method',
      library({ methods: { create: undefined } }),
      /library.json:12:13: .* it has no create method/,
    ],
  ])('locates the fault in a document %s, and writes nothing', async (_what, document, message) => {
    const place = rootFor(document);
    await expect(importDiscovery({ ...place, collection: 'shelves' })).rejects.toThrow(message);
    expect(existsSync(join(place.root, 'products'))).toBe(false);
  });

  it.each([
    [{ collection: 'projects.locations.shelfs' }, 'Did you mean "projects.locations.shelves"?'],
    [{ product: '../outside' }, "cannot be a product's folder"],
    [{ name: 'my shelf' }, 'PascalCase'],
  ])('refuses %o', async (options, message) => {
    await expect(imported(library(), options)).rejects.toThrow(message);
  });

  it('writes only its own folder, whatever the API is called', async () => {
    const { root } = await imported(library({ name: '../../outside', canonicalName: '/etc' }));
    expect(readdirSync(join(root, 'products'), { recursive: true })).toEqual(['outside', 'outside/api.yaml']);
  });

  it('keeps any text as text', async () => {
    const description = 'A "quote": {{x}} ${y} # not a comment, \'it\' */ é.';
    expect((await imported(library({ properties: { odd: text(description) } }))).fields.odd.description).toBe(
      description,
    );
  });
});

it('lists the collections when none is named', async () => {
  const { root, file } = rootFor(
    library({ resources: { rooms: { methods: { list: method('GET', 'v1/rooms') } } } }),
  );
  const { code, stdout } = await runCli(['import', 'discovery', file], { cwd: root });
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /projects.locations.shelves +Shelf\n\nThese cannot be imported:\n.*rooms +it has no get method/,
  );
});
