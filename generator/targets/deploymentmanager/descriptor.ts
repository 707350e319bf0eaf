// A Discovery document with the methods that Deployment Manager looks for, under the names that it expects.
import { apiPathOf, fillEndpoint, variablesOf, type Value } from '../../core/index.js';
import { pascalCase } from '../../compiler/model/names.js';
import type { Field, ModelShape, Product, Resource } from '../../compiler/model/types.js';
import type { DiscoveryMethod, DiscoveryResource } from '../../formats/discovery/index.js';
import type { Schema } from '../../formats/schema.js';
import { headerLines } from '../kit/header.js';
import { providerName } from './names.js';
import type { Api, Collection, Route } from './routes.js';

export interface Descriptor extends DiscoveryResource {
  rootUrl: string;
  servicePath: string;
  schemas: Record<string, Schema>;
  [key: string]: unknown;
}

const SCALARS = { string: 'string', integer: 'integer', double: 'number', boolean: 'boolean', json: 'any' };
const emptyObject = (): Schema => ({
  type: 'object',
  properties: Object.create(null) as Record<string, never>,
});
const openObject = (): Schema => ({ type: 'object', additionalProperties: { type: 'any' } });

/** Where two fields meet in one object, it holds the properties of both. */
function declare(owner: Schema, path: string, schema: Schema): void {
  const [key = '', ...rest] = path.split('.');
  const { properties } = owner;
  if (!properties) return;
  const existing = properties[key];
  if (rest.length > 0) declare((properties[key] ??= emptyObject()), rest.join('.'), schema);
  else if (!existing || (existing.properties && !schema.properties)) properties[key] = schema;
  else for (const [name, child] of Object.entries(schema.properties ?? {})) declare(existing, name, child);
}

function shapeSchema(shape: ModelShape): Schema {
  const item = () => (shape.item ? shapeSchema(shape.item) : { type: 'string' });
  switch (shape.kind) {
    case 'object':
      return objectSchema(shape.fields ?? []);
    case 'list':
      return { type: 'array', items: item() };
    case 'map':
      return { type: 'object', additionalProperties: item() };
    default:
      return shape.int64
        ? { type: 'string', format: 'int64' }
        : { type: SCALARS[shape.kind], enum: shape.enumValues };
  }
}

function objectSchema(fields: Field[]): Schema {
  const schema = emptyObject();
  for (const field of fields.filter(
    ({ urlOnly, clientSide, toggle }) => !urlOnly && !clientSide && !toggle,
  )) {
    const own = field.expandHook ? { type: 'any' } : shapeSchema(field);
    declare(schema, apiPathOf(field), { ...own, readOnly: field.output });
    if (field.readPath) declare(schema, field.readPath, { ...shapeSchema(field), readOnly: true });
  }
  return schema;
}

export function resourceSchema(resource: Resource): Schema {
  const schema = objectSchema(resource.fields);
  for (const [path, value] of Object.entries<Value>(resource.bodyConstants ?? {}))
    declare(schema, path, { type: typeof value === 'string' ? 'string' : 'any' });
  if (resource.concurrencyToken) declare(schema, resource.concurrencyToken, { type: 'string' });
  return schema;
}

/** Declares a schema and returns a reference to it. Our own names hold an underscore, which no resource's does. */
type Declare = (id: string, schema: Schema) => { $ref: string };

function bodiesOf({ resource }: Collection, route: Route, named: Declare) {
  const name = pascalCase(resource.name);
  const isIam = route.action.endsWith('IamPolicy');
  const subject = isIam ? named('Iam_Policy', openObject()) : { $ref: name };
  const hasBody = ['create', 'update', 'setIamPolicy'].includes(route.action);
  const wrapped = route.bodyKey && {
    type: 'object',
    properties: { [route.bodyKey]: subject, ...(route.maskKey && { [route.maskKey]: { type: 'string' } }) },
  };
  const reply = route.async ? 'Long_Operation' : route.action === 'delete' ? 'Delete_Reply' : undefined;
  return {
    request: !hasBody ? undefined : wrapped ? named(`${name}_${route.action}`, wrapped) : subject,
    response: reply ? named(reply, openObject()) : subject,
  };
}

function parametersOf({ parameter, query, mask, maskKey }: Route): DiscoveryMethod['parameters'] {
  const queryNames = [...query.map(([name]) => name), ...(mask && !maskKey ? ['updateMask'] : [])];
  return {
    ...Object.fromEntries(queryNames.map((name) => [name, { location: 'query', type: 'string' }])),
    ...(parameter && { [parameter.name]: { location: 'path', type: 'string', required: true } }),
  };
}

export function buildDescriptor(product: Product, api: Api, region?: string): Descriptor {
  const variables = Object.fromEntries(variablesOf(api.baseUrl).map((name) => [name, region ?? '']));
  const [, rootUrl = '', prefix = ''] =
    /^(\w+:\/\/[^/]+\/)(.*)$/.exec(fillEndpoint(api.baseUrl, variables)) ?? [];
  const name = providerName(product, 'generated');
  const version = prefix.split('/').at(-2) ?? 'v1';
  const schemas: Descriptor['schemas'] = {};
  const named: Declare = (id, schema) => {
    schemas[id] = { id, ...schema };
    return { $ref: id };
  };
  const tree: DiscoveryResource = {};
  for (const collection of api.collections) {
    const { resource } = collection;
    named(pascalCase(resource.name), { description: resource.description, ...resourceSchema(resource) });
    let node = tree;
    for (const step of collection.name.split('.'))
      node = (node.resources ??= Object.create(null) as Record<string, DiscoveryResource>)[step] ??= {};
    const methods = collection.routes.map((route): [string, DiscoveryMethod] => [
      route.name,
      {
        id: `${name}.${collection.name}.${route.name}`,
        httpMethod: route.verb,
        path: prefix + route.path,
        parameters: parametersOf(route),
        parameterOrder: route.parameter ? [route.parameter.name] : [],
        ...bodiesOf(collection, route, named),
        scopes: product.scopes,
      },
    ]);
    node.methods = Object.fromEntries(methods);
  }
  return {
    description: headerLines(product.file).join(' '),
    kind: 'discovery#restDescription',
    discoveryVersion: 'v1',
    id: `${name}:${version}`,
    name,
    version,
    title: product.displayName,
    protocol: 'rest',
    rootUrl,
    servicePath: '',
    baseUrl: rootUrl,
    auth: {
      oauth2: { scopes: Object.fromEntries(product.scopes.map((scope) => [scope, { description: scope }])) },
    },
    resources: tree.resources,
    schemas,
  };
}
