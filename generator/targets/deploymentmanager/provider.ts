// The options of a type provider: how a resource's properties become requests.
import { apiPathOf, fillEndpoint, isInBody } from '../../core/index.js';
import type { Resource } from '../../compiler/model/types.js';
import { resourceSchema } from './descriptor.js';
import { joined, pathBelow, pathExpression, quoted, variablesIn, type Variables } from './expressions.js';
import { URL_PARAMETERS } from './names.js';
import { asyncOptions, matching, type AsyncOptions } from './polling.js';
import type { Api, Collection, Route } from './routes.js';
import { hostField } from './settings.js';
import { toYaml } from './text.js';
import { bodyKeyOf } from './shaping.js';

export interface InputMapping {
  methodMatch?: string;
  location: 'PATH' | 'QUERY' | 'BODY' | 'HEADER';
  fieldName: string;
  value: string;
}

export interface ProviderOptions {
  virtualProperties?: string;
  inputMappings?: InputMapping[];
  validationOptions?: { schemaValidation?: string; undeclaredProperties?: string };
  asyncOptions?: AsyncOptions[];
}

export interface ProviderSettings {
  options?: ProviderOptions;
  collectionOverrides?: { collection: string; options?: ProviderOptions }[];
}

const BEARER: InputMapping = {
  location: 'HEADER',
  fieldName: 'Authorization',
  value: '$.concat("Bearer ", $.googleOauth2AccessToken())',
};

const VIRTUAL_PROPERTIES = toYaml({
  schema: 'http://json-schema.org/draft-04/schema#',
  type: 'object',
  properties: { [URL_PARAMETERS]: { type: 'object' } },
});

/** Naming every field that users can change is what clears those that they removed. */
function updateMask(resource: Resource): string {
  const paths = resource.fields
    .filter((field) => isInBody(field) && !field.immutable && !field.hidden && !field.updateCall)
    .flatMap((field) => field.maskPaths ?? [apiPathOf(field)]);
  return [...new Set(paths)].join(',');
}

/** A resource's properties have the form of a create body. If an update's differs, each key is moved. */
const isRewrapped = ({ create, update }: Resource) =>
  update !== undefined && bodyKeyOf(update) !== bodyKeyOf(create);

const below = (bodyKey: string | undefined, path: string) => (bodyKey ? `${bodyKey}.${path}` : path);

function updateMappings(resource: Resource, { bodyKey, maskKey, mask }: Route): InputMapping[] {
  const token = resource.concurrencyToken;
  const keys = isRewrapped(resource) ? Object.entries(resourceSchema(resource).properties ?? {}) : [];
  const moved = keys
    .filter(([key, schema]) => !schema.readOnly && key !== token)
    .map(([key]): [string, string] => [
      key,
      pathBelow('$.resource.properties', below(bodyKeyOf(resource.create), key)),
    ]);
  if (token) moved.push([token, pathBelow('$.resource.self', token)]);
  const mappings = moved.map(([path, value]): InputMapping => ({
    location: 'BODY',
    fieldName: below(bodyKey, path),
    value,
  }));
  if (!mask) return mappings;
  return [
    {
      location: maskKey ? 'BODY' : 'QUERY',
      fieldName: maskKey ?? 'updateMask',
      value: `$.concat(${quoted(updateMask(resource))})`,
    },
    ...mappings,
  ];
}

function routeMappings(resource: Resource, route: Route, variables: Variables): InputMapping[] {
  const { parameter, query, action } = route;
  const mappings: InputMapping[] = query.map(([fieldName, template]) => ({
    location: 'QUERY',
    fieldName,
    value: joined(template, variables),
  }));
  if (parameter) {
    const value = pathExpression(resource, parameter.template, variables);
    mappings.unshift({ location: 'PATH', fieldName: parameter.name, value });
  }
  return action === 'update' ? [...mappings, ...updateMappings(resource, route)] : mappings;
}

/** A mapping that several methods share is written once. */
function inputMappings({ resource, routes }: Collection, variables: Variables): InputMapping[] {
  const shared = new Map<string, { mapping: InputMapping; users: Route[] }>();
  for (const route of routes) {
    for (const mapping of routeMappings(resource, route, variables)) {
      const key = JSON.stringify(mapping);
      shared.set(key, { mapping, users: [...(shared.get(key)?.users ?? []), route] });
    }
  }
  return [...shared.values()].map(({ mapping, users }) => ({ methodMatch: matching(users), ...mapping }));
}

export function collectionOptions(api: Api, collection: Collection, variables: Variables): ProviderOptions {
  const { resource } = collection;
  const polling = asyncOptions(
    hostField(api, resource) ? api.baseUrl : fillEndpoint(api.baseUrl, {}),
    collection,
    variables,
  );
  return {
    virtualProperties: VIRTUAL_PROPERTIES,
    inputMappings: inputMappings(collection, variables),
    validationOptions: {
      // An encoder may give the body any form.
      schemaValidation: resource.encoderHook ? 'IGNORE' : 'FAIL',
      undeclaredProperties: isRewrapped(resource) ? 'IGNORE' : 'INCLUDE',
    },
    ...(polling.length > 0 && { asyncOptions: polling }),
  };
}

export function providerSettings(api: Api): ProviderSettings {
  return {
    options: { inputMappings: api.isForeign ? [] : [BEARER] },
    collectionOverrides: api.collections.map((collection) => ({
      collection: collection.name,
      options: collectionOptions(api, collection, variablesIn(collection.resource)),
    })),
  };
}
