// What a collection's requests hold beside the resource: an envelope, the mask, and options of one call.
import { variablesOf } from '../../../core/index.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import { camelCase, snakeCase } from '../../../compiler/model/names.js';
import type { DiscoveryMethod } from '../../../formats/discovery/index.js';
import { comment } from '../../../formats/yaml/write.js';
import { addShaping, mapLiteral, namesAResource, selfField, takeFromQuery } from '../shaping.js';
import type { Api } from './calls.js';
import type { FieldConverter } from '../draft/fields.js';
import { bodyKeyOf, maskOf } from './methods.js';
import { propertiesOf } from '../../../formats/schema.js';
import { states, summary } from '../draft/prose.js';
import type { ResourceId } from './resource-id.js';
import { queryParameters } from './routes.js';

const DELETE_OPTIONS = ['force', 'allowMissing'];

const fieldsOf = ({ parameters = [], properties = [], virtual_fields: virtual = [] }: ResourceDefinition) => [
  ...parameters,
  ...properties,
  ...virtual,
];

const isTaken = (resource: ResourceDefinition, name: string) =>
  fieldsOf(resource).some((field) => snakeCase(field.name ?? '') === snakeCase(name));

function addOption(resource: ResourceDefinition, field: FieldDefinition, step: string): string {
  const name = field.name ?? '';
  const option = { ...field, name: isTaken(resource, name) ? camelCase(`${step} ${snakeCase(name)}`) : name };
  for (const key of ['api_name', 'immutable', 'ignore_read', 'default_from_api'] as const) delete option[key];
  resource.virtual_fields = [...(resource.virtual_fields ?? []), option];
  if (option.required)
    comment(option, `Guess: it is sent on ${step}, and a change to it alone sends nothing.`);
  return selfField(option.name);
}

function envelopeOf(
  resource: ResourceDefinition,
  { document, methods, routes }: Api,
  step: 'create' | 'update',
  method: DiscoveryMethod,
  known: Record<string, string>,
  converter: FieldConverter,
): string | undefined {
  const bodyKey = bodyKeyOf(document, method, methods.schemaName);
  if (!bodyKey) return undefined;
  const entries: [string, string][] = [[bodyKey, known[bodyKey] ?? 'body']];
  for (const [key, schema] of Object.entries(propertiesOf(document, method.request))) {
    const isInUrl = key === 'parent' || Object.hasOwn(method.parameters ?? {}, key);
    if (key === bodyKey) continue;
    if (Object.hasOwn(known, key)) entries.push([key, known[key] ?? '']);
    else if (isInUrl || !states(schema, 'required')) continue;
    else if (routes.variables.includes(key.replace(/Id$/, '')))
      entries.push([key, selfField(key.replace(/Id$/, ''))]);
    else
      for (const field of converter.fields({ [key]: schema }))
        entries.push([key, addOption(resource, field, step)]);
  }
  return mapLiteral(entries);
}

/** A parameter that only the create's query holds says how to create, unless it says what or where. */
function freeCreateOptions(resource: ResourceDefinition): void {
  const { base_url, self_link, update_url, delete_url, create_url = '' } = resource;
  const elsewhere = variablesOf(
    [base_url, self_link, update_url, delete_url, create_url.split('?')[0]].join(),
  );
  for (const field of resource.parameters ?? []) {
    const name = field.name ?? '';
    if (elsewhere.includes(name) || namesAResource(name) || !takeFromQuery(resource, 'create', name))
      continue;
    resource.parameters = resource.parameters?.filter((other) => other !== field);
    addOption(resource, field, 'create');
  }
}

export function addRequests(
  resource: ResourceDefinition,
  api: Api,
  id: ResourceId,
  converter: FieldConverter,
): void {
  const { document, methods } = api;
  const beside: Record<string, string> =
    id.isBesideResource && id.parameter ? { [id.parameter]: selfField(id.field.name) } : {};
  const bodyKey = bodyKeyOf(document, methods.create, methods.schemaName);
  // The id is then a property, so that it is read back, but the resource in the body has no place for it.
  if (id.address && bodyKey) beside[bodyKey] = `body.without([${JSON.stringify(id.field.name)}])`;
  addShaping(resource, 'create', {
    body: envelopeOf(resource, api, 'create', methods.create, beside, converter),
  });
  freeCreateOptions(resource);
  if (methods.update) {
    const { name = 'updateMask', isInBody } = maskOf(document, methods.update) ?? {};
    addShaping(resource, 'update', {
      query: isInBody || name === 'updateMask' ? undefined : { [name]: 'mask' },
      body: envelopeOf(
        resource,
        api,
        'update',
        methods.update,
        isInBody ? { [name]: 'mask' } : {},
        converter,
      ),
    });
  }
  for (const [name, { type, description }] of methods.delete ? queryParameters(methods.delete) : []) {
    if (!DELETE_OPTIONS.includes(name) || type !== 'boolean' || resource.delete_url?.includes(`${name}=`))
      continue;
    const option = addOption(
      resource,
      { name, type: 'Boolean', description: summary(description) },
      'delete',
    );
    addShaping(resource, 'delete', { query: { [name]: option } });
  }
}
