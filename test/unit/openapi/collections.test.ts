import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findDrift } from '../../../generator/commands/import/drift/index.js';
import { importOpenApi, listOpenApi } from '../../../generator/commands/import/openapi/index.js';
import {
  byName,
  call,
  FILE,
  imported,
  integer,
  library,
  listOf,
  object,
  query,
  ref,
  rootFor,
  text,
} from './fixture.js';

const book = object({ id: integer(), title: text(), pages: integer() });
const BOOKS = {
  schemas: { Book: book, NewBook: object({ title: text({ example: 'Emma' }), pages: integer() }, ['title']) },
  paths: {
    '/shelves/{id}/books': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: integer() }],
      get: call({ reply: listOf(ref('Book')) }),
      post: call({ body: ref('NewBook'), reply: ref('Book') }),
    },
    '/books/{book_id}': {
      get: call({ reply: ref('Book') }),
      put: call({ body: ref('NewBook') }),
      delete: call(),
    },
  },
};

describe('a collection', () => {
  it('whose server assigns the id gets a natural key and an example', async () => {
    const { resource, definition } = await imported(library());
    expect(definition).toMatchObject({
      name: 'Library',
      conventions: 'rest',
      versions: [{ base_url: 'https://library.example.com/v1/' }],
    });
    expect(resource).toMatchObject({
      name: 'Shelf',
      base_url: 'shelves',
      self_link: 'shelves/{{id}}',
      update_verb: 'PATCH',
      identity: ['name'],
      examples: [{ values: { name: 'myshelf' }, update: { description: 'An updated example.' } }],
    });
  });

  it('may be read elsewhere, and its example makes its parent first', async () => {
    const { resource } = await imported(library(BOOKS), {
      collections: ['/shelves/{shelf}/books', '/v1/shelves/'],
    });
    expect(resource).toMatchObject({
      name: 'Book',
      base_url: 'shelves/{{shelfId}}/books',
      self_link: 'books/{{id}}',
      id_format: 'shelves/{{shelfId}}/books/{{id}}',
      identity: ['title'],
      parameters: [{ name: 'shelfId', type: 'Integer', required: true }],
      examples: [
        { uses: [{ name: 'shelf', resource: 'Shelf' }], values: { shelfId: '{{shelf.id}}', title: 'Emma' } },
      ],
    });
  });

  it('may take its id from the body', async () => {
    const item = { get: call({ reply: ref('Shelf') }), delete: call() };
    const { resource, fields } = await imported(
      library({
        paths: {
          '/shelves/{id}': undefined,
          '/shelves/{shelf}': {
            ...item,
            parameters: [{ name: 'shelf', in: 'path', description: 'Its name.' }],
          },
        },
      }),
    );
    expect(resource).toMatchObject({ self_link: 'shelves/{{name}}', immutable: true });
    expect([fields.name.required, fields.id.output, resource.identity]).toEqual([true, true, undefined]);
  });

  it.each([
    ['put', { create_verb: 'PUT' }],
    ['post', { create_url: 'shelves/{{name}}', update_verb: 'POST' }],
  ])('may be created in place by %s', async (verb, keys) => {
    const item = { get: call({ reply: ref('Shelf') }), [verb]: call({ body: ref('ShelfChange') }) };
    const { resource, fields } = await imported(
      library({
        paths: { '/shelves': { post: undefined }, '/shelves/{id}': undefined, '/shelves/{shelf_name}': item },
      }),
    );
    expect(resource).toMatchObject({
      ...keys,
      exclude_delete: true,
      parameters: [{ name: 'name', required: true }],
    });
    expect(fields.name).toBeUndefined();
  });

  it('that has no read is picked from its list', async () => {
    const place = await imported(library({ paths: { '/shelves/{id}': { get: undefined } } }));
    expect(place.resource).toMatchObject({
      self_link: 'shelves',
      update_url: 'shelves/{{id}}',
      delete_url: 'shelves/{{id}}',
      id_format: 'shelves/{{id}}',
      nested_query: { keys: ['items'] },
      identity: ['name'],
    });
    expect((await findDrift(place)).findings).toEqual([]);
  });

  it('is updated by the operation that can set most', async () => {
    const paths = {
      '/shelves/{id}': {
        put: call({ body: ref('NewShelf') }),
        patch: call({ body: object({ name: text() }) }),
      },
    };
    expect((await imported(library({ paths }))).resource.update_verb).toBeUndefined();
  });

  it('sends the parameters that are required and fixed', async () => {
    const parameters = [
      query('v', text({ enum: ['2'] }), true),
      { name: 'X-Mode', in: 'header', required: true, schema: text({ default: 'a"b' }) },
    ];
    const { resource } = await imported(
      library({ paths: { '/shelves/{id}': { get: call({ reply: ref('Shelf'), parameters }) } } }),
    );
    expect(resource).toMatchObject({
      read_query_params: '?v=2',
      requests: { read: { headers: { 'X-Mode': '"a\\"b"' } } },
    });
  });

  it('with a gap is excluded, unless that is not wanted', async () => {
    const edits = { requestBody: { content: { 'application/json-patch+json': { schema: listOf({}) } } } };
    const document = library({ paths: { '/shelves/{id}': { patch: edits } } });
    const { resource, added } = await imported(document);
    expect([resource.exclude, added[0].gaps]).toEqual([
      true,
      [expect.stringContaining('would replace the resource')],
    ]);
    expect((await imported(document, { withIncomplete: true })).resource.exclude).toBeUndefined();
  });
});

describe('a list', () => {
  const page = (more) => object({ items: listOf(ref('Shelf')), ...more });
  const shelves = listOf(ref('Shelf'));

  it.each([
    [
      [query('page', integer()), query('per_page', integer({ maximum: 50 }))],
      shelves,
      { style: 'page', size_parameter: 'per_page', size: 50 },
    ],
    [[query('page', integer({ default: 0 }))], shelves, { style: 'page', first_page: 0 }],
    [[query('skip', integer())], shelves, { style: 'offset', offset_parameter: 'skip' }],
    [
      [query('cursor', text())],
      page({ meta: object({ next_cursor: text() }) }),
      { style: 'cursor', token_parameter: 'cursor', next_token: 'meta.next_cursor' },
    ],
    [[], page({ links: object({ next: text() }) }), { style: 'link', next_link: 'links.next' }],
  ])('is paged in way %#', async (parameters, reply, paging) => {
    const { resource } = await imported(
      library({ paths: { '/shelves': { get: call({ reply, parameters }) } } }),
    );
    expect([resource.paging, resource.collection_url_key]).toEqual([paging, reply.properties && 'items']);
  });

  it('shows resources in every state', async () => {
    const get = call({ reply: shelves, parameters: [query('state', text({ enum: ['open', 'all'] }))] });
    expect((await imported(library({ paths: { '/shelves': { get } } }))).resource.list_url).toBe(
      'shelves?state=all',
    );
  });

  it('finds a resource only within its owner', async () => {
    const schemas = { NewShelf: object({ name: text(), room_id: integer() }, ['name', 'room_id']) };
    expect((await imported(library({ schemas, read: { room_id: integer() } }))).resource.identity).toEqual([
      'room_id',
      'name',
    ]);
    const paths = { ...BOOKS.paths, '/books': { get: call({ reply: listOf(ref('Book')) }) } };
    paths['/shelves/{id}/books'] = { ...paths['/shelves/{id}/books'], get: undefined };
    const { resource } = await imported(library({ ...BOOKS, paths }), {
      collections: ['/shelves/{id}/books'],
    });
    expect([resource.list_url, resource.identity]).toEqual(['books', undefined]);
  });

  it('may be a search', async () => {
    const search = { post: call({ body: object({ offset: integer(), limit: integer() }), reply: shelves }) };
    const { resource } = await imported(
      library({ paths: { '/shelves': { get: undefined }, '/shelves/search': search } }),
    );
    expect(resource).toMatchObject({
      list_url: 'shelves/search',
      requests: { list: { body: '{}' } },
      paging: { style: 'offset', in_body: true },
    });
  });

  it('that cannot be followed to its end is a gap, since a resource could be missed', async () => {
    const get = call({ reply: shelves, parameters: [query('cursor', text())] });
    expect((await imported(library({ paths: { '/shelves': { get } } }))).resource.incomplete).toMatchObject([
      { kind: 'paging' },
    ]);
  });
});

describe('a product', () => {
  const key = (name, description, place = 'header') => ({ type: 'apiKey', in: place, name, description });
  const basic = { type: 'http', scheme: 'Basic' };

  it.each([
    [{}, { type: 'none' }],
    [{ basic }, { type: 'basic' }],
    [{ basic, jwt: { type: 'http', scheme: 'bearer' } }, { type: 'bearer' }],
    [
      { as: key('Act-As'), old: key('key', '', 'query'), key: key('X-Api-Key') },
      { type: 'api_key', header: 'X-Api-Key' },
    ],
    [
      { key: key('Authorization', 'Prefix the key with "Key".') },
      { type: 'api_key', header: 'Authorization', prefix: 'Key ' },
    ],
    [
      { app: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token' } } } },
      { type: 'oauth2', token_url: '/token' },
    ],
  ])('signs in by way %#', async (securitySchemes, auth) => {
    expect((await imported(library({ securitySchemes }))).definition.auth).toEqual(auth);
  });

  it.each([
    [{ url: '/api' }, {}, 'https://server.invalid/api/', 'shelves'],
    [
      { url: 'https://{zone}.example.com', variables: { zone: { default: 'eu' } } },
      {},
      'https://eu.example.com/',
      'shelves',
    ],
    [
      { url: '/api/v1' },
      { baseUrl: 'https://own.example.com/api' },
      'https://own.example.com/api/',
      'v1/shelves',
    ],
  ])('is served at %j', async (server, options, ...urls) => {
    const { definition, resource } = await imported(library({ servers: [server] }), options);
    expect([definition.versions[0].base_url, resource.base_url]).toEqual(urls);
  });

  it('keeps its text when it gains a resource, whose example uses the earlier one', async () => {
    const { root, file, yaml } = await imported(library(BOOKS));
    await expect(importOpenApi({ root, file, collections: ['/shelves'] })).rejects.toThrow('already exists');
    await importOpenApi({ root, file, collections: ['/books/{id}'] });
    const after = readFileSync(join(root, FILE), 'utf8');
    expect(after.startsWith(yaml)).toBe(true);
    expect(after).toContain('{{shelf.id}}');
  });

  it('is not written if one collection cannot be imported', async () => {
    const place = rootFor(library({ paths: { '/rooms/{id}': { get: call({ reply: book }) } } }));
    await expect(importOpenApi({ ...place, collections: ['/shelves', '/rooms'] })).rejects.toThrow(
      '/rooms cannot be imported',
    );
    await expect(importOpenApi({ ...place, collections: ['/shelvs'] })).rejects.toThrow(
      'Did you mean "/shelves"',
    );
    expect(existsSync(join(place.root, 'products'))).toBe(false);
  });
});

it('lists each collection with a name of its own, or a reason, and no action', async () => {
  const labels = (owner) => ({
    [`${owner}/labels`]: { post: call({ body: book }) },
    [`${owner}/labels/{label_id}`]: { get: call({ reply: book }) },
  });
  const form = { requestBody: { content: { 'multipart/form-data': {} } } };
  const paths = {
    ...labels('/shelves/{id}'),
    ...labels('/rooms/{id}'),
    '/shelves/{id}/dust': { post: call({ reply: ref('Shelf') }) },
    '/scans': { post: form },
    '/scans/{id}': { get: call({ reply: book }) },
    '/keys/{name}': { put: call({ body: book }), delete: call() },
  };
  const found = byName(await listOpenApi(rootFor(library({ paths }))));
  expect(Object.values(found).map(({ name, resource, problem }) => [name, problem ?? resource])).toEqual([
    ['/keys', 'nothing reads one of its resources'],
    ['/rooms/{id}/labels', 'RoomLabel'],
    ['/scans', 'its create takes multipart/form-data, and not JSON'],
    ['/shelves', 'Shelf'],
    ['/shelves/{id}/labels', 'ShelfLabel'],
  ]);
});
