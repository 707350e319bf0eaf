// One collection as a resource definition, still without an example.
import type { Collection, DiscoveryDocument, DiscoveryMethod } from '../../../formats/discovery/index.js';
import { propertiesOf } from '../../../formats/schema.js';
import pluralize from 'pluralize';
import { variablesOf } from '../../../core/index.js';
import { camelCase, pascalCase, snakeCase } from '../../../compiler/model/names.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import {
  addCreateAndRead,
  addIam,
  addListing,
  addOperations,
  addUpdateAndDelete,
  type Api,
} from './calls.js';
import type { Draft, DraftOptions } from '../draft/draft.js';
import { FieldConverter, without } from '../draft/fields.js';
import { guess } from '../guess.js';
import { proposeIdentity } from '../identity.js';
import { methodsOf } from './methods.js';
import { isOutput, states, summary } from '../draft/prose.js';
import { addRequests } from './requests.js';
import { resourceIdOf, type ResourceId } from './resource-id.js';
import { queryParameters, Routes } from './routes.js';
import { globalUrl } from '../draft/urls.js';
import { scalarShape } from '../draft/shapes.js';

export function resourceNameOf({ name }: Collection): string {
  return pascalCase(pluralize.singular(name.split('.').at(-1) ?? '').replace(/^[^a-z]+/i, '') || 'Resource');
}

const HAS_DEFAULT = new Set(['location', 'region', 'zone']);

function parameterFor(name: string, create: DiscoveryMethod): FieldDefinition {
  const inQuery = queryParameters(create).find(([key]) => key === name)?.[1];
  if (inQuery)
    return { name, ...scalarShape(inQuery, name), description: summary(inQuery.description), required: true };
  const what = `The ${snakeCase(name).replaceAll('_', ' ')} that holds the resource.`;
  return HAS_DEFAULT.has(name)
    ? {
        name,
        type: 'String',
        description: `${what} Defaults to the configured ${name === 'zone' ? name : 'region'}.`,
      }
    : { name, type: 'String', description: what, required: true };
}

function addFields(
  resource: ResourceDefinition,
  api: Api,
  id: ResourceId,
  options: DraftOptions,
): FieldDefinition[] {
  const { document, methods } = api;
  const body = without(document, propertiesOf(document, methods.get.response), id.property);
  const { base_url, self_link, create_url, update_url, delete_url } = resource;
  // Keeps the key's place in the file, above the fields.
  resource.requests = undefined;
  const inUrls = new Set(
    variablesOf([options.baseUrl, base_url, self_link, create_url, update_url, delete_url].join()),
  );
  // A required property can fill the URL itself. Any other would only repeat the parameter.
  const isNeeded = (name: string) => {
    const schema = Object.hasOwn(body, name) ? body[name] : undefined;
    return (
      name !== id.field.name && schema?.type === 'string' && states(schema, 'required') && !isOutput(schema)
    );
  };
  const parameters = [...inUrls].filter((name) => !isNeeded(name) && name !== id.address);
  const conversion = { ...options, isGoogle: true, createId: methods.create.id, prefix: resource.name };
  const converter = new FieldConverter(document, { properties: body }, conversion);
  const fields = converter.fields(body, new Set(parameters.map(snakeCase)));
  const declared = parameters
    .filter((name) => name !== 'project' && name !== id.field.name)
    .map((name) => parameterFor(name, methods.create));
  const isProperty = id.property ?? id.address;
  const all = isProperty ? declared : [...declared, id.field];
  resource.parameters = all.length > 0 ? all : undefined;
  resource.properties = isProperty ? [id.field, ...fields] : fields;
  const omitted = Object.keys(body).filter(
    (key) => !fields.some((field) => (field.api_name ?? field.name) === key),
  );
  if (omitted.length > 0)
    guess(resource, 'omitted', omitted, 'these repeat a part of the URL, or another name.');
  addRequests(resource, api, id, converter);
  return converter.types;
}

/** What a top-level property's name says about it. */
function settleByName(resource: ResourceDefinition, id: ResourceId): void {
  const fields = (resource.properties ?? []).filter((field) => field !== id.field);
  const named = (name: string) => fields.find((field) => field.name === name && field.type === 'String');
  const name = id.parameter === undefined ? undefined : named('name');
  if (name && !name.output) {
    Object.assign(name, { required: undefined, immutable: undefined, default_from_api: undefined });
    guess(name, 'output', true, `the server makes it from ${id.field.name}.`);
  }
  const token = named('fingerprint') ?? named('etag');
  if (token?.output) token.type = 'Fingerprint';
  const kind = named('kind');
  if (kind && !kind.output && !named('apiVersion') && !kind.required) {
    delete kind.default_from_api;
    guess(kind, 'output', true, 'it only names the type of the resource.');
  }
}

/** The methods, URLs and id of a collection. Throws `Unsupported` if it lacks any. */
export function outlineResource(
  document: DiscoveryDocument,
  collection: Collection,
  baseUrl: string,
): Api & { id: ResourceId } {
  const methods = methodsOf(document, collection);
  const routes = new Routes(document, globalUrl(baseUrl), methods.get);
  const id = resourceIdOf(document, methods, camelCase(resourceNameOf(collection)));
  routes.nameId(id.address ?? id.field.name);
  return { document, collection, methods, routes, id };
}

export function draftResource(
  document: DiscoveryDocument,
  collection: Collection,
  options: DraftOptions,
): Draft {
  const api = outlineResource(document, collection, options.baseUrl);
  const { methods, routes, id } = api;
  const listing = methods.list && routes.serves(methods.list) ? routes.url(methods.list) : undefined;
  const parent = routes.path(methods.get).replace(/\/?[^/]*$/, '');
  const resource: ResourceDefinition = {
    name: options.name,
    description: summary(document.schemas?.[methods.schemaName]?.description),
    min_version: undefined,
    base_url: listing?.split('?')[0] === parent ? listing : parent,
  };
  addCreateAndRead(resource, api, id);
  addUpdateAndDelete(resource, api);
  addListing(resource, api);
  resource.identity = undefined;
  addOperations(resource, api);
  addIam(resource, api);
  const types = addFields(resource, api, id, options);
  settleByName(resource, id);
  if (id.address && !resource.exclude_list) resource.identity = [id.field.name];
  else proposeIdentity(resource);
  return { resource, types };
}
