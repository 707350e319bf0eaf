// A small OpenAPI document to vary, and a way to import it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { importOpenApi } from '../../../generator/commands/import/openapi/index.js';
import { scratchRoot } from '../../support/root.js';

export const text = (more = {}) => ({ type: 'string', ...more });
export const integer = (more = {}) => ({ type: 'integer', ...more });
export const object = (properties, required) => ({ type: 'object', properties, required });
export const listOf = (items) => ({ type: 'array', items });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const query = (name, schema, required) => ({ name, in: 'query', schema, required });

const json = (schema) => ({ content: { 'application/json': { schema } } });

/** An operation that takes `body` and gives `reply`. */
export const call = ({ body, reply, status = reply ? 200 : 204, ...more } = {}) => ({
  requestBody: body && json(body),
  responses: { [status]: { description: 'Done.', ...(reply && json(reply)) } },
  ...more,
});

export const FILE = 'products/library/api.yaml';

/** `fields` are in all three schemas of a shelf, and `create`, `update` and `read` in one each. */
export function library({ fields = {}, create = {}, update = {}, read = {}, schemas, paths, ...top } = {}) {
  const shared = { name: text(), description: text(), ...fields };
  const { securitySchemes, ...others } = top;
  const usual = {
    '/shelves': {
      get: call({ reply: listOf(ref('Shelf')) }),
      post: call({ body: ref('NewShelf'), reply: ref('Shelf'), status: 201 }),
    },
    '/shelves/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: integer() }],
      get: call({ reply: ref('Shelf') }),
      patch: call({ body: ref('ShelfChange'), reply: ref('Shelf') }),
      delete: call(),
    },
  };
  const merged = Object.entries(paths ?? {}).map(([path, item]) => [
    path,
    item && { ...usual[path], ...item },
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Library REST API', version: '1' },
    servers: [{ url: 'https://library.example.com/v1' }],
    paths: { ...usual, ...Object.fromEntries(merged) },
    components: {
      securitySchemes,
      schemas: {
        NewShelf: object({ ...shared, ...create }, ['name']),
        ShelfChange: object({ ...shared, ...update }),
        Shelf: object({ id: integer(), ...shared, ...read }),
        ...schemas,
      },
    },
    ...others,
  };
}

export function rootFor(document, files = {}) {
  const written =
    typeof document === 'string' || Buffer.isBuffer(document) ? document : JSON.stringify(document);
  const root = scratchRoot({ 'api/library.json': written, ...files });
  return { root, file: join(root, 'api/library.json') };
}

export const byName = (items = []) => Object.fromEntries(items.map((item) => [item.name, item]));

export async function imported(document, { files, ...options } = {}) {
  const place = rootFor(document, files);
  const added = await importOpenApi({ ...place, collections: ['/shelves'], ...options });
  const yaml = readFileSync(join(place.root, added[0].file), 'utf8');
  const definition = load(yaml);
  const resource = definition.resources.at(-1);
  return { ...place, added, yaml, definition, resource, fields: byName(resource.properties) };
}
