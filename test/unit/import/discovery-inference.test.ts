import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { verify } from '../../../generator/commands/verify/index.js';
import { simpleDriver } from '../verify/simple-driver.js';
import { imported, library, method, object, query, ref, SHELF, SHELVES, text } from './discovery-fixture.js';

const BASE = 'projects/{{project}}/locations/{{location}}/shelves';
const withoutIdParameter = { create: { parameters: {} } };
const operation = { response: ref('Operation') };

/** Imports, and checks that the emulator takes the resulting requests as the document's own. */
async function proven(document) {
  const result = await imported(document, { withIncomplete: true });
  const { checks } = await verify({
    root: result.root,
    discovery: join(result.root, 'discovery'),
    targets: ['ansible'],
    drivers: { ansible: simpleDriver() },
  });
  expect(checks.map(({ failure }) => failure?.message)).toEqual([undefined]);
  return result;
}

describe('the id', () => {
  it('is the address that the server makes, where the read says so', async () => {
    const name = text('As `shelves/{EMAIL_ADDRESS}`.', { location: 'path' });
    const { resource, fields } = await proven(
      library({
        properties: { email: text('Output only. Its address.', { readOnly: true }) },
        schemas: { Create: object({ shelfId: text(), shelf: ref('Shelf') }) },
        methods: { get: { parameters: { name } }, create: { parameters: {}, request: ref('Create') } },
      }),
    );
    expect(resource).toMatchObject({ self_link: `${BASE}/{{email}}`, identity: ['shelfId'] });
    expect(fields.shelfId).toMatchObject({ required: true, read_name: 'email' });
  });

  it('is a parameter of create', async () => {
    const { resource, fields, definition } = await proven(library());
    expect(definition).toMatchObject({
      name: 'CloudLibrary',
      versions: [{ base_url: 'https://library.googleapis.com/v1/' }],
    });
    expect(resource).toMatchObject({
      name: 'Shelf',
      base_url: BASE,
      self_link: `${BASE}/{{shelfId}}`,
      create_url: `${BASE}?shelfId={{shelfId}}`,
      update_verb: 'PATCH',
      update_mask: true,
      examples: [
        {
          values: { shelfId: 'my-shelf', location: 'us-central1' },
          update: { description: expect.any(String) },
        },
      ],
    });
    expect(fields.name.output).toBe(true);
  });

  it('is the whole name in the body', async () => {
    const { fields, yaml } = await proven(library({ methods: withoutIdParameter }));
    expect(fields.name).toMatchObject({ required: true, name_format: 'full' });
    expect(yaml).toMatch(/# Guess: .*\n +name_format: full/);
  });

  it('is no id of something else', async () => {
    const parameters = { ownerId: query(), replaceShelfId: query({ deprecated: true }) };
    const { resource, fields } = await imported(library({ methods: { create: { parameters } } }));
    expect([resource.create_url, fields.name.name_format]).toEqual([undefined, 'full']);
  });

  it('is in the URL of a PUT, whose update is wrapped', async () => {
    const { resource } = await proven(
      library({
        methods: {
          create: { httpMethod: 'PUT', flatPath: SHELF, parameters: {} },
          patch: { request: ref('Update'), parameters: {} },
        },
        schemas: { Update: object({ shelf: ref('Shelf'), updateMask: text() }) },
      }),
    );
    expect(resource).toMatchObject({
      create_verb: 'PUT',
      update_mask: true,
      requests: { update: { body: '{"shelf": body, "updateMask": mask}' } },
    });
    expect(resource.create_url).toBeUndefined();
  });

  it('is beside the resource in the body, with whatever else is required there', async () => {
    const needed = text('Required. Some text.');
    const { resource, gaps } = await proven(
      library({
        methods: { create: { request: ref('Create'), parameters: {} } },
        schemas: {
          Create: object({
            parent: needed,
            shelf: ref('Shelf'),
            shelfId: needed,
            wall: needed,
            hint: text(),
          }),
        },
      }),
    );
    expect([resource.create_url, gaps]).toEqual([undefined, []]);
    expect(resource).toMatchObject({
      requests: { create: { body: '{"shelf": body, "shelfId": self.shelfId, "wall": self.wall}' } },
      virtual_fields: [{ name: 'wall', required: true }],
    });
  });

  it('stays in the URL, whereas options of a create or a delete replace nothing', async () => {
    const flag = query({ type: 'boolean' });
    const methods = {
      create: { parameters: { shelfId: query(), mode: query({ required: true }) } },
      delete: { parameters: { force: flag, allowMissing: flag, validateOnly: flag } },
    };
    const { resource } = await proven(library({ methods }));
    expect(resource.create_url).toBe(`${BASE}?shelfId={{shelfId}}`);
    expect(resource.requests).toEqual({
      create: { query: { mode: 'self.mode' } },
      delete: { query: { force: 'self.force', allowMissing: 'self.allowMissing' } },
    });
    expect(resource.virtual_fields.map(({ name }) => name)).toEqual(['mode', 'force', 'allowMissing']);
  });

  it.each([text('Output only. Its path.'), text('Its path, which is assigned by the service.')])(
    'is assigned by the server: $description',
    async (name) => {
      const properties = { name, displayName: text() };
      const { resource, fields } = await proven(library({ methods: withoutIdParameter, properties }));
      expect(fields.name.output).toBe(true);
      expect(resource.identity).toEqual(['displayName']);
    },
  );
});

describe('methods', () => {
  it('wait for operations one by one', async () => {
    const { resource } = await proven(library({ methods: { create: operation, delete: operation } }));
    expect(resource.async.actions).toEqual(['create', 'delete']);
  });

  it('poll the nearest operations in the older style', async () => {
    const operations = (path) => ({
      methods: { get: method('GET', `v1/projects/{projectsId}/${path}/{operationsId}`, operation) },
    });
    const { resource } = await proven(
      library({
        methods: { create: operation, patch: operation, delete: operation },
        schemas: { Operation: object({ name: text(), status: text('', { enum: ['RUNNING', 'DONE'] }) }) },
        resources: {
          far: operations('global/operations'),
          near: operations('locations/{locationsId}/operations'),
        },
      }),
    );
    const base_url = 'projects/{{project}}/locations/{{location}}/operations/{{op_id}}';
    expect(resource.async).toEqual({ type: 'OpAsync', operation: { style: 'status', base_url } });
  });

  it('may be lacking', async () => {
    const { resource } = await proven(
      library({ methods: { patch: undefined, delete: undefined, list: undefined } }),
    );
    expect(resource).toMatchObject({ immutable: true, exclude_delete: true, exclude_list: true });
    expect(resource.examples[0].update).toBeUndefined();
  });

  it.each([
    ['GET', ':', { parameters: { 'options.requestedPolicyVersion': query() } }, {}],
    ['POST', ':', { request: ref('GetPolicy') }, { fetch_iam_policy_verb: 'POST' }],
    ['GET', '/', {}, { method_name_separator: '/', version_parameter: '' }],
  ])('get an IAM policy with %s and %s', async (verb, separator, more, expected) => {
    const methods = {
      getIamPolicy: method(verb, `${SHELF}${separator}getIamPolicy`, more),
      setIamPolicy: method('POST', `${SHELF}${separator}setIamPolicy`, { request: ref('SetPolicy') }),
    };
    const schemas = { GetPolicy: object({ options: object({}) }), SetPolicy: object({ policy: object({}) }) };
    expect((await imported(library({ methods, schemas }))).resource.iam_policy).toEqual(expected);
  });

  it('list under another key', async () => {
    const schemas = { Shelves: object({ items: { type: 'array', items: ref('Shelf') } }) };
    const methods = { list: method('GET', SHELVES) };
    expect((await imported(library({ schemas, methods }))).resource.collection_url_key).toBe('items');
  });
});

describe('fields', () => {
  const mapOf = (additionalProperties) => ({ type: 'object', additionalProperties });
  const CASES = {
    flagged: [text('A time.', { readOnly: true, format: 'google-datetime' }), { type: 'Time', output: true }],
    marked: [
      text('Optional. Input only. Immutable. A key.'),
      { description: 'A key.', ignore_read: true, immutable: true },
    ],
    bracketed: [text('[Output Only] A link.'), { description: 'A link.', output: true }],
    needed: [text('Required. A title.'), { required: true }],
    fixed: [text('The wood. It cannot be changed after creation.'), { immutable: true }],
    picked: [
      { type: 'integer', description: 'If unspecified, a default is used.' },
      { type: 'Integer', default_from_api: true },
    ],
    wide: [text('Bytes.', { format: 'int64' }), { type: 'Integer', int64: true }],
    delay: [text('A wait.', { format: 'google-duration' }), { validation: { format: 'duration' } }],
    tier: [
      text('A tier.', { enum: ['TIER_UNSPECIFIED', 'NO', 'ON'] }),
      { type: 'Enum', enum_values: ['NO', 'ON'] },
    ],
    labels: [mapOf(text()), { type: 'KeyValueLabels' }],
    pairs: [mapOf(text()), { type: 'KeyValuePairs' }],
    counts: [mapOf({ type: 'integer' }), { type: 'Map', value_type: 'Integer' }],
    anything: [mapOf({ type: 'any' }), { type: 'Json' }],
    zones: [
      { type: 'array', items: text(), description: 'Unordered list. Zones.' },
      { item_type: 'String', is_set: true },
    ],
    etag: [text(), { type: 'Fingerprint' }],
    adminPassword: [text(), { sensitive: true }],
  };

  it('get their types and traits from flags, markers and prose', async () => {
    const each = (index) =>
      Object.fromEntries(Object.entries(CASES).map(([name, pair]) => [name, pair[index]]));
    const { fields, yaml } = await proven(library({ properties: each(0) }));
    expect(fields).toMatchObject(each(1));
    expect(yaml).toMatch(/# Guess: the description says "cannot be changed after".\n +immutable: true/);
  });

  it('are not marked by words that only look like markers', async () => {
    const descriptions = [
      'Read-only replicas to add.',
      'Required if a key is set.',
      'This field is not required.',
      'The default is false.',
    ];
    const properties = Object.fromEntries(
      descriptions.map((description, index) => [`f${index}`, text(description)]),
    );
    const { fields } = await imported(library({ properties }));
    descriptions.forEach((description, index) =>
      expect(fields[`f${index}`]).toEqual({ name: `f${index}`, type: 'String', description }),
    );
  });

  it('share a type that is used twice, and bound one that contains itself', async () => {
    const { definition, fields } = await proven(
      library({
        properties: {
          left: ref('GoogleLibraryV1Time'),
          right: ref('GoogleLibraryV1Time'),
          tree: ref('Tree'),
          once: ref('Once'),
        },
        schemas: {
          GoogleLibraryV1Time: object({ hours: { type: 'integer' } }),
          Tree: object({ label: text(), children: { type: 'array', items: ref('Tree') } }),
          Once: object({ label: text() }),
        },
      }),
    );
    expect(definition.types).toMatchObject([{ name: 'ShelfTime' }, { name: 'Tree', max_depth: 2 }]);
    expect(fields).toMatchObject({ left: { type: 'ShelfTime' }, once: { type: 'NestedObject' } });
  });

  it('get digits in the example if they are 64-bit ids', async () => {
    const id = (description) => text(description, { format: 'int64' });
    const properties = {
      description: undefined,
      ownerId: id('Required. Immutable. Whose.'),
      roomId: id('Where.'),
    };
    const { resource } = await proven(library({ properties }));
    expect(resource.examples).toMatchObject([{ values: { ownerId: '1' }, update: { roomId: '2' } }]);
  });

  it('share a list of objects that is used twice', async () => {
    const pairOf = (item) => ({ type: 'array', items: object({ left: item, right: item }) });
    const { definition } = await proven(
      library({
        properties: { top: ref('Outer') },
        schemas: { Outer: pairOf(ref('Inner')), Inner: pairOf(text()) },
      }),
    );
    expect(definition.types).toMatchObject([{ name: 'Inner', type: 'Array' }]);
  });

  it('give way to URL variables, and to names that a target reserves', async () => {
    const properties = {
      location: text('Output only. Where.'),
      scopes: text(),
      shelfScopes: text(),
      '@type': text(),
    };
    const { root, resource, fields } = await proven(library({ properties }));
    expect(resource.omitted).toEqual(['location']);
    expect(fields).toMatchObject({ apiShelfScopes: { api_name: 'scopes' }, type: { api_name: '@type' } });
    expect((await render({ root }, true)).diagnostics).toEqual([]);
  });
});

describe('a gap', () => {
  const document = library({
    methods: { patch: { request: ref('Change') } },
    schemas: { Change: object({ desiredDescription: text() }) },
  });

  it('is listed, and excludes the resource unless that is not wanted', async () => {
    const { resource, gaps } = await imported(document);
    expect(resource).toMatchObject({ exclude: true, incomplete: [{ kind: 'update' }] });
    expect(gaps).toEqual([expect.stringContaining('any change would replace the resource')]);
    const kept = await imported(document, { withIncomplete: true });
    expect([kept.resource.exclude, kept.gaps]).toEqual([undefined, gaps]);
  });
});
