// A resource's methods as a Discovery document declares them, with one path parameter each.
import { fillEndpoint, variablesOf, type Method } from '../../core/index.js';
import { hasForeignHost } from '../../compiler/model/auth.js';
import { camelCase, pascalCase } from '../../compiler/model/names.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { pathOf } from '../../compiler/model/urls.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import { settingsOf } from '../kit/target.js';
import { RESOURCE_KEYS } from './keys.js';
import { googleDescriptorUrl, hasGoogleMode } from './settings.js';
import { envelopeOf, urlOf } from './shaping.js';

export type Action = 'create' | 'get' | 'update' | 'delete' | 'getIamPolicy' | 'setIamPolicy';

export interface Route extends Method {
  action: Action;
  /** Where the body holds the resource, and the mask. */
  bodyKey?: string;
  maskKey?: string;
  /** The method's name in the descriptor. */
  name: string;
  /** Such as `{+parent}/things`. */
  path: string;
  parameter?: { name: string; template: string };
  /** Values are URL templates. */
  query: [name: string, template: string][];
}

/** A resource within one descriptor. */
export interface Collection {
  name: string;
  resource: Resource;
  routes: Route[];
}

/** The variable part of a path starts at the collection that comes before its first variable. */
function variableStart(path: string): number {
  const segment = path.lastIndexOf('/', path.indexOf('{{'));
  return segment > 0 ? path.lastIndexOf('/', segment - 1) + 1 : 0;
}

function toRoute(resource: Resource, action: Action, method: Method, name: string = action): Route {
  const url = urlOf(resource, method);
  const [path = '', search = ''] = url.split('?');
  const query = search
    .split('&')
    .filter(Boolean)
    .map((pair): [string, string] => [pair.split('=')[0] ?? '', pair.split('=').slice(1).join('=')]);
  const envelope =
    action === 'setIamPolicy' && !resource.iam?.barePolicy ? { bodyKey: 'policy' } : envelopeOf(method);
  const route = { ...method, ...envelope, url, action, name, path, query };
  if (!path.includes('{{')) return route;
  const start = variableStart(path);
  const last = path.lastIndexOf('}}') + 2;
  const isIam = action.endsWith('IamPolicy');
  const verb = path.indexOf(':', last);
  const slash = path.lastIndexOf('/');
  const endsInLiteral = slash >= last && (action === 'create' || (isIam && verb < 0));
  const end = endsInLiteral ? slash : verb < 0 ? path.length : verb;
  const parameter = isIam ? 'resource' : endsInLiteral ? 'parent' : 'name';
  return {
    ...route,
    path: `${path.slice(0, start)}{+${parameter}}${path.slice(end)}`,
    parameter: { name: parameter, template: path.slice(start, end) },
  };
}

function routesOf(resource: Resource, updateName?: string): Route[] {
  const methods: [Action, Method | undefined, string?][] = [
    ['create', resource.create],
    ['get', resource.read],
    ['update', resource.update, updateName],
    ['delete', resource.delete],
    ['getIamPolicy', resource.iam?.get],
    ['setIamPolicy', resource.iam?.set],
  ];
  return methods.flatMap(([action, method, name]) => (method ? toRoute(resource, action, method, name) : []));
}

function collectionName(resource: Resource): string {
  const path = pathOf(resource.read.url);
  const literals = path
    .slice(path.includes('{{') ? variableStart(path) : 0)
    .split(/[/:]/)
    .filter((segment) => /^[A-Za-z][\w-]*$/.test(segment));
  return literals.map((literal) => literal.replaceAll('-', '_')).join('.') || camelCase(resource.name);
}

/** Resources that share a path are told apart by name. */
function toCollections(resources: Resource[], updateName?: (resource: Resource) => string): Collection[] {
  const names = resources.map(collectionName);
  return resources.map((resource, index) => {
    const name = names[index] ?? '';
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    return {
      name: isShared ? name + pascalCase(resource.name) : name,
      resource,
      routes: routesOf(resource, updateName?.(resource)),
    };
  });
}

export interface Api {
  /** May hold a variable for the region. */
  baseUrl: string;
  /** Its host is not Google's, so it gets no token. */
  isForeign?: boolean;
  collections: Collection[];
}

/** The API as the definition describes it, where every update method is called `update`. */
export const generatedApi = (product: Product): Api => ({
  baseUrl: product.baseUrl,
  isForeign: hasForeignHost(product),
  collections: toCollections(product.resources),
});

function atGoogleName(resource: Resource): Resource {
  const written = settingsOf(RESOURCE_KEYS, resource).google_name ?? '';
  const name = written.replace(
    /\w+(?=\}\})/g,
    (variable) => fieldNamed(resource.fields, variable)?.name ?? variable,
  );
  const moved = (method: Method, path: string) => ({
    ...method,
    url: path + method.url.slice(pathOf(method.url).length),
  });
  const { create, read, update, iam } = resource;
  const createsInPlace = variablesOf(pathOf(create.url)).includes(resource.identity.at(-1) ?? '');
  return {
    ...resource,
    create: moved(create, createsInPlace ? name : name.slice(0, name.lastIndexOf('/'))),
    read: moved(read, name),
    update: update && moved(update, name),
    delete: resource.delete && moved(resource.delete, name),
    iam: iam && {
      ...iam,
      get: moved(iam.get, `${name}:getIamPolicy`),
      set: moved(iam.set, `${name}:setIamPolicy`),
    },
  };
}

/** The part of Google's own descriptor that the override file points at, on the global host. */
export function googleApi(product: Product): Api {
  const version = /\w+$/.exec(googleDescriptorUrl(product) ?? '')?.[0] ?? '';
  return {
    baseUrl: `${new URL(fillEndpoint(product.baseUrl, {})).origin}/${version}/`,
    isForeign: hasForeignHost(product),
    collections: toCollections(
      product.resources.filter((resource) => hasGoogleMode(product, resource)).map(atGoogleName),
      (resource) => settingsOf(RESOURCE_KEYS, resource).google_update_method ?? 'patch',
    ),
  };
}

export const collectionOf = (api: Api, resource: Resource): Collection | undefined =>
  api.collections.find((collection) => collection.resource.name === resource.name);

/** A resource in the generated descriptor, and perhaps in Google's. */
export interface Placement {
  product: Product;
  resource: Resource;
  generated: Collection;
  google?: Collection;
}

/** Google's own types take a create method's parameters as properties. Values are URL templates. */
export function builtInParameters({ resource, routes }: Collection): [name: string, template: string][] {
  const parent = pathOf(resource.read.url).split('/').slice(0, -2).join('/');
  return [['parent', parent], ...(routes.find(({ action }) => action === 'create')?.query ?? [])];
}
