import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { listOpenApi } from '../../../generator/commands/import/openapi/index.js';
import { scratchRoot } from '../../support/root.js';
import { imported, library, object, ref, rootFor, text } from './fixture.js';

const plain = () => JSON.parse(JSON.stringify(library()));
const refusal = (place) =>
  listOpenApi(place).then(
    () => 'It was read.',
    ({ diagnostics }) => diagnostics[0],
  );

describe('gives the same definition from', async () => {
  const { yaml: usual } = await imported(library());
  const asYaml = dump(plain());
  const inBody = (name) => [{ name: 'body', in: 'body', schema: { $ref: `#/definitions/${name}` } }];
  const shelf = { 200: { $ref: '#/responses/Shelf' } };
  const swagger = {
    swagger: '2.0',
    info: plain().info,
    host: 'library.example.com',
    basePath: '/v1',
    schemes: ['http', 'https'],
    paths: {
      '/shelves': {
        get: { responses: { 200: { schema: { type: 'array', items: { $ref: '#/definitions/Shelf' } } } } },
        post: { parameters: inBody('NewShelf'), responses: shelf },
      },
      '/shelves/{id}': {
        parameters: [{ $ref: '#/parameters/id' }],
        get: { responses: shelf },
        patch: { parameters: inBody('ShelfChange'), responses: shelf },
        delete: { responses: { 204: {} } },
      },
    },
    parameters: { id: { name: 'id', in: 'path', type: 'integer', required: true } },
    responses: { Shelf: { schema: { $ref: '#/definitions/Shelf' } } },
    definitions: plain().components.schemas,
  };

  it.each(
    Object.entries({
      'Swagger 2.0': swagger,
      'OpenAPI 3.0': library({ openapi: '3.0.3' }),
      YAML: asYaml,
      'YAML with a byte order mark and CRLF': `\ufeff${asYaml.replaceAll('\n', '\r\n')}`,
      'YAML with a bound that no double holds': `${asYaml}x-most: 9223372036854775807\n`,
      'JSON in UTF-16': Buffer.from(`\ufeff${JSON.stringify(library())}`, 'utf16le'),
    }),
  )('%s', async (_name, document) => {
    expect((await imported(document)).yaml).toBe(usual);
  });

  it('several files, in a folder with an awkward name', async () => {
    const { components, ...top } = plain();
    top.info.description = { $ref: 'about.md' };
    const split = JSON.stringify(top).replaceAll('#/components/schemas/', 'parts/all schemas.yaml#/');
    const folder = scratchRoot({
      'a #1 100% é/library.json': split,
      'a #1 100% é/parts/all schemas.yaml': dump({ ...components.schemas, Shelf: { $ref: '../shelf.json' } }),
      'a #1 100% é/about.md': '* Not: [YAML',
      'a #1 100% é/shelf.json': JSON.stringify(components.schemas.Shelf),
    });
    expect((await imported('', { file: join(folder, 'a #1 100% é/library.json') })).yaml).toBe(usual);
  });
});

it('takes a `$ref` in an example for data, unless it names a file', async () => {
  const member = (link) => ({ ...object({ value: text() }), example: { value: '1', $ref: link } });
  const { fields } = await imported(
    library({
      fields: {
        owner: member('https://example.com/Users/1'),
        keeper: member('../Users/1'),
        wood: text({ example: { $ref: 'wood.json' } }),
      },
      'x-ms-examples': { create: { $ref: './examples/create.json' } },
    }),
    { files: { 'api/wood.json': '"oak"' } },
  );
  expect([fields.owner, fields.keeper, fields.wood].map(({ description }) => description)).toEqual([
    'For example: {"value":"1"}',
    'For example: {"value":"1"}',
    'For example: "oak"',
  ]);
  const property = library({ fields: { example: { $ref: 'nobody.json' } } });
  expect((await refusal(rootFor(property))).code).toBe('unresolved-reference');
});

describe('refuses', () => {
  const referringTo = ($ref) => JSON.stringify(library({ fields: { owner: { $ref } } }), undefined, 2);
  const OTHER = { 'other.json': JSON.stringify(text()) };

  it('a URL, which it does not fetch', async () => {
    let requests = 0;
    const server = createServer((_request, reply) => reply.end(`{"n": ${++requests}}`));
    await new Promise((done) => server.listen(0, '127.0.0.1', done));
    const found = await refusal(rootFor(referringTo(`http://127.0.0.1:${server.address().port}/a.json`)));
    server.close();
    expect([found.message, requests]).toEqual([expect.stringContaining('nothing is fetched'), 0]);
  });

  it('a file outside the folder, by its path or through a link', async () => {
    const linked = rootFor(referringTo('link.json'), OTHER);
    symlinkSync(join(linked.root, 'other.json'), join(linked.root, 'api/link.json'));
    const absolute = rootFor(referringTo(join(linked.root, 'other.json')));
    for (const place of [rootFor(referringTo('../other.json'), OTHER), linked, absolute])
      expect((await refusal(place)).message).toContain('is outside the folder');
  });

  it.each(['#/components/schemas/Nobody', 'nobody.json'])(
    'a reference to %s, at its line',
    async (target) => {
      const place = rootFor(referringTo(target));
      const { code, location } = await refusal(place);
      expect(code).toBe('unresolved-reference');
      expect(readFileSync(place.file, 'utf8').split('\n')[location.line - 1]).toContain(target);
    },
  );

  const chain = Object.fromEntries(
    Array.from({ length: 200 }, (_, n) => [`T${n}`, { allOf: [ref(`T${n + 1}`)] }]),
  );

  it.each([
    ['an empty file', '', 'not-openapi'],
    ['an error page', '<html>Not found</html>', 'not-openapi'],
    ['a Discovery document', { rootUrl: 'https://shop.googleapis.com/' }, 'not-openapi'],
    ['a later version', library({ openapi: '4.0.0' }), 'not-openapi'],
    ['a file that is cut short', JSON.stringify(library()).slice(0, -9), 'yaml-syntax'],
    ['paths that are no mapping', { openapi: '3.0.0', paths: [] }, 'wrong-type'],
    ['too many values', `[${'0,'.repeat(1_000_001)}0]`, 'too-large'],
    ['too long a name', library({ fields: { ['a'.repeat(2001)]: text() } }), 'too-large'],
    ['too deep a nesting', `${'['.repeat(102)}${']'.repeat(102)}`, 'too-deep'],
    [
      'too long a chain',
      library({ fields: { a: ref('T0') }, schemas: { ...chain, T200: object({}) } }),
      'too-deep',
    ],
  ])('%s', async (_name, document, code) => {
    expect((await refusal(rootFor(document))).code).toBe(code);
  });
});
