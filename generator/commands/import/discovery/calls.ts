// The keys of a resource that say how to call the API: URLs, verbs, masks, operations and IAM.
import {
  methodUrl,
  collectionsOf,
  type Collection,
  type DiscoveryDocument,
  type DiscoveryMethod,
} from '../../../formats/discovery/index.js';
import { lastSegment, variablesOf } from '../../../core/index.js';
import { pathOf } from '../../../compiler/model/urls.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import { comment } from '../../../formats/yaml/write.js';
import { guess } from '../guess.js';
import { addGap } from '../incomplete.js';
import { maskOf, operationStyle, type Methods } from './methods.js';
import { propertiesOf } from '../../../formats/schema.js';
import type { ResourceId } from './resource-id.js';
import { queryParameters, type Routes } from './routes.js';
import { outline, unlessDefault } from '../draft/urls.js';

export interface Api {
  document: DiscoveryDocument;
  collection: Collection;
  methods: Methods;
  routes: Routes;
}

type Verb = ResourceDefinition['create_verb'];

const verbOf = (method: DiscoveryMethod, usual: Verb) => unlessDefault(method.httpMethod as Verb, usual);

export function addCreateAndRead(resource: ResourceDefinition, api: Api, id: ResourceId): void {
  const { methods, routes } = api;
  const { create, get } = methods;
  resource.self_link = routes.url(get);
  const sent = routes.url(
    create,
    id.parameter && !id.isBesideResource ? { [id.parameter]: id.field.name } : {},
  );
  const createsInPlace = create.httpMethod === 'PUT' || create.httpMethod === 'PATCH';
  resource.create_url = unlessDefault(sent, createsInPlace ? resource.self_link : resource.base_url);
  resource.create_verb = verbOf(create, 'POST');
  resource.read_verb = verbOf(get, 'GET');
  const view = queryParameters(get).find(([name]) => name === 'view')?.[1];
  const full = view?.enum?.find((value) => /(^|_)FULL$/.test(value));
  if (full) guess(resource, 'read_query_params', `?view=${full}`, 'the default view may leave fields out.');
}

export function addUpdateAndDelete(
  resource: ResourceDefinition,
  { document, collection, methods, routes }: Api,
): void {
  const { update } = methods;
  if (update) {
    resource.update_url = unlessDefault(routes.urlOfOne(update, methods.get), resource.self_link);
    resource.update_verb = verbOf(update, 'PUT');
    resource.update_mask = maskOf(document, update) && true;
    if (update.httpMethod === 'PATCH' && !resource.update_mask)
      comment(
        resource,
        'Guess: with no mask, the API may keep a field that an update leaves out.',
        'update_verb',
      );
  } else {
    resource.immutable = true;
    const [unused] = ['patch', 'update'].filter((name) => Object.hasOwn(collection.methods, name));
    if (unused)
      addGap(
        resource,
        'update',
        `Its ${unused} method does not take a ${methods.schemaName}, so any change would replace the resource.`,
      );
  }
  resource.delete_url =
    methods.delete && unlessDefault(routes.urlOfOne(methods.delete, methods.get), resource.self_link);
  resource.delete_verb = methods.delete && verbOf(methods.delete, 'DELETE');
  resource.exclude_delete = methods.delete ? undefined : true;
}

export function addListing(resource: ResourceDefinition, { document, methods }: Api): void {
  const { list, schemaName } = methods;
  const reply = Object.entries(propertiesOf(document, list?.response));
  const key = reply.find(([, schema]) => schema.items?.$ref === schemaName)?.[0];
  if (!list || !key) return void (resource.exclude_list = true);
  resource.collection_url_key = unlessDefault(key, lastSegment(pathOf(resource.base_url)));
  if (queryParameters(list).some(([name]) => name === 'continue'))
    guess(
      resource,
      'paging',
      { token_parameter: 'continue', next_token: 'metadata.continue' },
      'it pages as Kubernetes does.',
    );
}

/** Of the methods that read such an operation, the one whose URL shares most with the resource's. */
function operationUrl({ document, methods, routes }: Api, write: DiscoveryMethod): string | undefined {
  const own = outline(methodUrl(document, methods.get)).split('/');
  const overlap = (method: DiscoveryMethod) =>
    outline(methodUrl(document, method))
      .split('/')
      .findIndex((segment, index) => segment !== own[index]);
  return collectionsOf(document)
    .flatMap((collection) => collection.methods.get ?? [])
    .filter((method) => method.response?.$ref === write.response?.$ref && routes.serves(method))
    .sort((a, b) => overlap(b) - overlap(a))
    .map((method) => routes.path(method).replace(/\{\{\w+\}\}$/, '{{op_id}}'))
    .find((url) => variablesOf(url).every((name) => name === 'op_id' || routes.variables.includes(name)));
}

export function addOperations(resource: ResourceDefinition, api: Api): void {
  const { document, methods } = api;
  const offered = (['create', 'update', 'delete'] as const).filter((action) => methods[action]);
  const actions = offered.filter((action) => operationStyle(document, methods[action]));
  const write = actions[0] && methods[actions[0]];
  const unknown = offered.filter(
    (action) => !actions.includes(action) && /Operation$/.test(methods[action]?.response?.$ref ?? ''),
  );
  if (unknown.length > 0 && !methods.schemaName.endsWith('Operation'))
    addGap(
      resource,
      'async',
      `It is not known when the operation of its ${unknown.join(' and ')} is finished.`,
    );
  if (!write) return;
  resource.async = { type: 'OpAsync', actions: actions.length < offered.length ? actions : undefined };
  if (operationStyle(document, write) === 'done') return;
  const operation: NonNullable<ResourceDefinition['async']>['operation'] = { style: 'status' };
  const url = operationUrl(api, write);
  if (url) guess(operation, 'base_url', url, 'these are the operations nearest to the resource.');
  else addGap(resource, 'async', 'The document has no method that reads its operations.');
  resource.async.operation = operation;
}

export function addIam(resource: ResourceDefinition, { document, collection, routes }: Api): void {
  const { getIamPolicy: get, setIamPolicy: set } = collection.methods;
  if (!get || !set || !routes.serves(get) || !routes.serves(set)) return;
  const parts = (method: DiscoveryMethod) => /^(.*)([:/])(\w+)$/.exec(routes.path(method))?.slice(1) ?? [];
  const [[base, separator, getName], [setBase, , setName]] = [parts(get), parts(set)];
  if (base === undefined || base !== setBase) return;
  const version = queryParameters(get).find(([name]) => /requestedPolicyVersion$/i.test(name))?.[0];
  const asksInBody = Object.hasOwn(propertiesOf(document, get.request), 'options');
  resource.iam_policy = {
    base_url: unlessDefault(base, resource.self_link),
    method_name_separator: separator === '/' ? '/' : undefined,
    fetch_iam_policy_verb: verbOf(get, 'GET'),
    fetch_iam_policy_method: unlessDefault(getName, 'getIamPolicy'),
    set_iam_policy_verb: verbOf(set, 'POST'),
    set_iam_policy_method: unlessDefault(setName, 'setIamPolicy'),
    version_parameter: asksInBody
      ? undefined
      : unlessDefault(version ?? '', 'options.requestedPolicyVersion'),
    version_in_query: (get.httpMethod !== 'GET' && version !== undefined && !asksInBody) || undefined,
    wrapped_policy_obj: Object.hasOwn(propertiesOf(document, set.request), 'policy') ? undefined : false,
  };
}
