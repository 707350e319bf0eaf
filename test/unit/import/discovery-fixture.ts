// A made-up API that follows Google's conventions, as a Discovery document.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { importDiscovery } from '../../../generator/commands/import/discovery/index.js';
import { scratchRoot } from '../../support/root.js';

export const text = (description = 'Some text.', more = {}) => ({ type: 'string', description, ...more });
export const object = (properties) => ({ type: 'object', properties });
export const ref = ($ref, description) => ({ $ref, description });
export const query = (more = {}) => ({ type: 'string', location: 'query', ...more });

export const SHELVES = 'v1/projects/{projectsId}/locations/{locationsId}/shelves';
export const SHELF = `${SHELVES}/{shelvesId}`;

export const method = (httpMethod, flatPath, more = {}) => ({
  httpMethod,
  flatPath,
  path: 'v1/{+name}',
  ...more,
});

/** Each part adds to the usual one. A method that is undefined is left out, and any other is merged. */
export function library({ properties = {}, schemas = {}, methods = {}, resources = {}, ...top } = {}) {
  const [request, response] = [ref('Shelf'), ref('Shelf')];
  const usual = {
    get: method('GET', SHELF, { response }),
    create: method('POST', SHELVES, {
      request,
      response,
      parameters: { shelfId: query(), requestId: query() },
    }),
    patch: method('PATCH', SHELF, { request, response, parameters: { updateMask: query() } }),
    delete: method('DELETE', SHELF),
    list: method('GET', SHELVES, { response: ref('Shelves'), parameters: { pageToken: query() } }),
  };
  const merged = Object.entries(methods).map(([name, own]) => [name, own && { ...usual[name], ...own }]);
  const shelves = { methods: { ...usual, ...Object.fromEntries(merged) } };
  return {
    name: 'library',
    version: 'v1',
    canonicalName: 'Cloud Library',
    rootUrl: 'https://library.googleapis.com/',
    servicePath: '',
    resources: { projects: { resources: { locations: { resources: { shelves, ...resources } } } } },
    schemas: {
      Shelf: object({ name: text('Identifier. Its path.'), description: text(), ...properties }),
      Shelves: object({ shelves: { type: 'array', items: ref('Shelf') }, nextPageToken: text() }),
      Operation: object({ name: text(), done: { type: 'boolean' } }),
      ...schemas,
    },
    ...top,
  };
}

export const FILE = 'products/library/api.yaml';

export function rootFor(document, files = {}) {
  const json = typeof document === 'string' ? document : JSON.stringify(document, undefined, 2);
  const root = scratchRoot({ 'discovery/library.json': json, ...files });
  return { root, file: join(root, 'discovery/library.json') };
}

export async function imported(document, { files, ...options } = {}) {
  const place = rootFor(document, files);
  const {
    file,
    resource: name,
    gaps,
  } = await importDiscovery({ ...place, collection: 'shelves', ...options });
  const yaml = readFileSync(join(place.root, file), 'utf8');
  const definition = load(yaml);
  const resource = definition.resources.find((candidate) => candidate.name === name);
  const fields = Object.fromEntries(resource.properties.map((field) => [field.name, field]));
  return { ...place, yaml, definition, resource, fields, gaps };
}
