import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffChars } from 'diff';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { loadProducts } from '../../../generator/build/project.js';
import {
  documentUrls,
  drift,
  formatDrift,
  mergeDrift,
} from '../../../generator/commands/import/drift/index.js';
import { findField } from '../../../generator/compiler/model/walk.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { FILE, library, object, ref, rootFor, text } from '../import/discovery-fixture.js';

const RESOURCE = `name: Shelf
description: A shelf.
base_url: projects/{{project}}/locations/{{location}}/shelves
create_url: projects/{{project}}/locations/{{location}}/shelves?shelfId={{name}}
update_verb: PATCH
update_mask: true
parameters:
  - { name: location, type: String, description: Where. }
  - { name: name, type: String, description: Its id., required: true }
`;
const indented = (lines, spaces) => lines.replace(/^(?=.)/gm, ' '.repeat(spaces));
const HEAD = 'name: Library\nversions:\n  - { name: ga, base_url: "https://library.googleapis.com/v1/" }\n';
const OWN = 'properties:\n  - { name: description, type: String, description: Text. }\n';
const yamlOf = (properties = '', { head = HEAD, keys = '' } = {}) =>
  `${head}resources:\n  - ${indented(RESOURCE + keys + OWN + indented(properties, 2), 4).trimStart()}`;

async function merged(yaml, api, files = {}) {
  const place = rootFor(library(api), { [FILE]: yaml, ...files });
  const result = await mergeDrift(place);
  const after = readFileSync(join(place.root, FILE), 'utf8');
  const [shelf] = loadProducts(place)[0].resources;
  const left = result.findings.map(({ kind, path, obstacle }) =>
    [kind, path, obstacle].filter(Boolean).join(' '),
  );
  expect(drift(place).findings.map(({ path }) => path)).toEqual(result.findings.map(({ path }) => path));
  expect((await mergeDrift(place)).written).toEqual({ added: [], files: [] });
  const lost = diffChars(yaml, after).flatMap(({ removed, value }) => (removed ? value : []));
  return { ...place, after, left, lost: lost.join(''), field: (path) => findField(shelf, path) };
}

const PLANK = { schemas: { Plank: object({ width: text(), depth: text('How deep.') }) } };
const WIDTH = '{ name: width, type: String, description: Wide. }';
const plank = (properties) => `- name: plank\n  type: NestedObject\n  description: A plank.\n${properties}`;

describe('drift --write', () => {
  it('appends a field and a value, and leaves every other line as it was', async () => {
    const before = yamlOf(`# Ours.
- name: grade   # renamed by hand
  api_name: tier
  type: Enum
  description: "A grade."
  enum_values: [LOW]  # so far

# The end.
`);
    const tier = text('A tier.', { enum: ['TIER_UNSPECIFIED', 'LOW', 'HIGH', 'ON'] });
    const { after, left } = await merged(before, { properties: { tier, colour: text('Its colour.') } });
    const colour = '      - name: colour\n        type: String\n        description: Its colour.\n';
    expect(after).toBe(before.replace('[LOW]  # so far\n', `[LOW, HIGH, "ON"]  # so far\n${colour}`));
    expect(left).toEqual([]);
  });

  it.each([
    ['a block', plank(`  properties:\n    - ${WIDTH}\n`)],
    ['a list that is not indented', plank(`  properties:\n  - ${WIDTH}\n`)],
    ['a list before other keys', plank(`  properties:\n    - ${WIDTH}\n  # Why.\n  immutable: true\n`)],
    ['brackets', plank(`  properties: [${WIDTH}]\n`)],
    ['brackets on several lines', plank(`  properties: [\n    ${WIDTH}, # one\n    ]\n`)],
    ['braces', `- { name: plank, type: NestedObject, description: A plank., properties: [${WIDTH}] }\n`],
    ['an anchor', plank(`  properties: &parts\n    - ${WIDTH}\n`)],
    [
      'text in a block',
      plank(
        '  properties:\n    - name: width\n      type: String\n      description: |\n        Wide.\n\n        # Not a comment.\n',
      ),
    ],
    ['no last line end', plank(`  properties:\n    - ${WIDTH}`)],
  ])('writes into %s', async (_style, properties) => {
    const api = { ...PLANK, properties: { plank: ref('Plank'), colour: text() } };
    const { field, left, lost } = await merged(yamlOf(properties), api);
    expect([left, lost]).toEqual([[], '']);
    expect(field('plank').fields.map(({ name }) => name)).toEqual(['width', 'depth']);
    expect(field('plank.width').description).toMatch(/^Wide.(\n\n# Not a comment.)?$/);
    expect(field('colour')).toBeDefined();
  });

  it('writes into JSON', async () => {
    const json = JSON.stringify(load(yamlOf()), undefined, 2);
    const { field, left } = await merged(json, {
      ...PLANK,
      properties: { top: ref('Plank'), side: ref('Plank') },
    });
    expect([left, field('side').typeName]).toEqual([[], 'Plank']);
  });

  it('keeps CRLF and a byte order mark', async () => {
    const { after, lost } = await merged(`\ufeff${yamlOf().replaceAll('\n', '\r\n')}`, {
      properties: { colour: text() },
    });
    expect([lost, /colour/.test(after), /[^\r]\n/.test(after)]).toEqual(['', true, false]);
  });

  it('lets an object that had no fields still be empty', async () => {
    const { field } = await merged(yamlOf(plank('  properties: []\n')), {
      ...PLANK,
      properties: { plank: ref('Plank') },
    });
    expect(field('plank')).toMatchObject({
      whenEmpty: 'keep',
      fields: [{ name: 'width' }, { name: 'depth' }],
    });
  });

  const head = `${HEAD}types:\n  - name: Board\n    type: NestedObject\n    description: A board.\n    properties:\n      - ${WIDTH}\n`;
  const USES =
    '- { name: top, type: Board }\n- { name: sides, type: Array, description: Sides., item_type: Board }\n';
  const twice = { top: ref('Plank'), sides: { type: 'array', items: ref('Plank') } };

  it('adds once to a named type, and uses that type for a new field', async () => {
    const { after, field, left } = await merged(yamlOf(USES, { head }), {
      ...PLANK,
      properties: { ...twice, back: ref('Plank') },
    });
    expect([left, after.match(/name: depth/g).length]).toEqual([[], 1]);
    expect(field('back.depth').declaredAt).toBe('Board.depth');
  });

  it.each([
    ['omits it', { keys: 'omitted: [top.depth]\n' }, twice],
    ['stands for another schema', {}, { ...twice, top: object({ width: text() }) }],
  ])('adjusts one use of a type if the other %s', async (_why, options, properties) => {
    const { field, left } = await merged(yamlOf(USES, { head, ...options }), { ...PLANK, properties });
    expect([left, field('top.depth'), field('sides.depth').name]).toEqual([[], undefined, 'depth']);
  });

  it('adjusts one use of a type that is inside another', async () => {
    const types = `${head}  - name: Frame\n    type: NestedObject\n    description: A frame.\n    properties: [{ name: board, type: Board }]\n`;
    const yaml = yamlOf('- { name: a, type: Frame }\n- { name: b, type: Frame }\n', {
      head: types,
      keys: 'omitted: [a.board.depth]\n',
    });
    const frame = object({ board: ref('Plank') });
    const { field, left } = await merged(yaml, { ...PLANK, properties: { a: frame, b: frame } });
    expect([left, field('a.board.depth')]).toEqual([[], undefined]);
    expect(field('b.board').fields.map(({ name }) => name)).toEqual(['width', 'depth']);
  });

  it.each([
    ['a dotted API name', '- { name: width, api_name: plank.width, type: String, description: Wide. }\n'],
    ['flatten_object', plank(`  flatten_object: true\n  properties: [${WIDTH}]\n`)],
  ])('follows %s', async (_how, properties) => {
    const { field, left } = await merged(yamlOf(properties), {
      ...PLANK,
      properties: { plank: ref('Plank') },
    });
    expect([left, field('depth').apiPath]).toEqual([[], 'plank.depth']);
  });

  it("extends a block's own mask", async () => {
    const yaml = yamlOf(plank(`  update_mask_fields: [plank.width]\n  properties: [${WIDTH}]\n`));
    const { after } = await merged(yaml, { ...PLANK, properties: { plank: ref('Plank') } });
    expect(after).toContain('update_mask_fields: [plank.width, plank.depth]');
  });

  it('adds nothing that would refuse or replace what users have', async () => {
    const properties = { owner: text('Required. Who.'), wood: text('Immutable. What.') };
    const { field } = await merged(yamlOf(), { properties });
    expect(field('owner').required).toBeUndefined();
    expect(field('wood')).toMatchObject({ immutable: true, whenOmitted: 'keep' });
  });

  it('picks another name where one is taken or reserved', async () => {
    const yaml = yamlOf(`- { name: colour, api_name: paint, type: String, description: Paint. }
`);
    const { field, left } = await merged(yaml, {
      properties: { paint: text(), colour: text(), accessToken: text() },
    });
    expect(left).toEqual([]);
    const names = ['colour', 'shelfColour', 'shelfAccessToken'];
    expect(names.map((name) => field(name).apiPath)).toEqual(['paint', 'colour', 'accessToken']);
  });

  it('reports what it would have to remove or retype, and still adds the rest', async () => {
    const yaml = yamlOf(
      '- { name: size, type: Integer, description: Size. }\n- { name: gone, type: String, description: Gone. }\n',
    );
    const { field, left, lost } = await merged(yaml, { properties: { size: text(), colour: text() } });
    expect([left, lost, field('colour').name]).toEqual([
      ['mismatch size', 'undocumented gone'],
      '',
      'colour',
    ]);
  });

  it('finds no other type, value or children where an expression converts', async () => {
    const yaml = yamlOf(`- name: hours
  type: Integer
  description: Hours.
  expand: string(self) + "h"
  flatten: int(self.replace("h", ""))
- name: plank
  type: String
  description: Its width.
  expand: '{"width": self}'
  flatten: string(self.width)
- name: tiers
  type: Array
  description: Tiers.
  item_type: { type: Enum, enum_values: [low], expand: self.upperAscii(), flatten: self.lowerAscii() }
`);
    const tiers = { type: 'array', items: text('A tier.', { enum: ['LOW'] }) };
    const api = { ...PLANK, properties: { hours: text(), plank: ref('Plank'), tiers } };
    expect(await merged(yaml, api)).toMatchObject({ after: yaml, left: [] });
  });

  it('reports an addition that no target would take, and still adds the rest', async () => {
    const yaml = yamlOf('- { name: shelfCount, type: String, description: How many. }\n');
    const { field, left } = await merged(yaml, {
      properties: { shelfCount: text(), count: text(), colour: text() },
    });
    expect(left).toEqual([expect.stringMatching(/^missing count .*shelfCount/)]);
    expect(field('colour')).toBeDefined();
  });

  it('keeps what a beta document adds out of the GA API', async () => {
    const versions = `${HEAD.replace('/v1/', '/v0/')}  - { name: beta, base_url: "https://library.googleapis.com/v1/" }\n`;
    const yaml = yamlOf('- { name: tier, type: Enum, description: A tier., enum_values: [LOW] }\n', {
      head: versions,
    });
    const { field, left } = await merged(yaml, {
      properties: { colour: text(), tier: text('A tier.', { enum: ['LOW', 'HIGH'] }) },
    });
    expect(field('colour').minVersion).toBe('beta');
    expect(left).toEqual([expect.stringMatching(/^missing tier=HIGH .*GA API/)]);
  });

  it('does not write a second copy of a field that has left beta', async () => {
    const versions = `${HEAD}  - { name: beta, base_url: "https://library.googleapis.com/v1beta/" }\n`;
    const yaml = yamlOf('- { name: colour, type: String, description: Paint., min_version: beta }\n', {
      head: versions,
    });
    const { after, left } = await merged(yaml, { properties: { colour: text() } });
    expect([after, left]).toEqual([yaml, [expect.stringContaining('`min_version: beta`')]]);
  });

  it("writes fields to a resource's own file, and types to the product's", async () => {
    const own = 'products/library/Shelf.yaml';
    const { root, after } = await merged(HEAD, { ...PLANK, properties: twice }, { [own]: RESOURCE + OWN });
    expect(load(after).types.map(({ name }) => name)).toEqual(['Plank']);
    expect(readFileSync(join(root, own), 'utf8')).toContain('item_type: Plank');
  });

  it('says what it added', async () => {
    const place = rootFor(library({ properties: { colour: text() } }), { [FILE]: yamlOf() });
    expect(formatDrift(await mergeDrift(place), place.root)).toMatch(
      /^Added to .*api.yaml.*\n {2}Shelf: colour/,
    );
  });
});

it('knows where the documents of the shipped products are served', () => {
  const urls = documentUrls({ root: PACKAGE_ROOT }).map(({ product, url }) => `${product} ${url}`);
  expect(urls).toContain('cloudrun https://run.googleapis.com/$discovery/rest?version=v1');
  expect(urls).toContain(
    'cloudscheduler https://cloudscheduler.googleapis.com/$discovery/rest?version=v1beta1',
  );
});
