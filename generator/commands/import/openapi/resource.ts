// One collection as a resource definition, still without an example.
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import { snakeCase } from '../../../compiler/model/names.js';
import { innermostSchema, resolveSchema, type Schema, type SchemaSet } from '../../../formats/schema.js';
import { comment } from '../../../formats/yaml/write.js';
import type { Draft, DraftOptions } from '../draft/draft.js';
import { FieldConverter, takesName, without } from '../draft/fields.js';
import { isOutput, summary } from '../draft/prose.js';
import { guess } from '../guess.js';
import { proposeIdentity } from '../identity.js';
import { addGap, lacksRequired } from '../incomplete.js';
import { Calls } from './calls.js';
import type { Outline } from './outline.js';
import { isItem } from './paths.js';
import type { UrlField } from './resource-id.js';

/** Best first. */
const NATURAL_KEYS =
  'name username slug key displayName title label email hostname domain tag tagName namePattern pattern url'.split(
    ' ',
  );

/** A name is often unique only within what such a field refers to. */
const isOwner = ({ name = '', type, required, ignore_read }: FieldDefinition) =>
  Boolean(required && !ignore_read) &&
  (type === 'String' || type === 'Integer') &&
  /_(uu)?id$/.test(snakeCase(name));

const isInBody = ({ property, schema, isAssigned }: UrlField) =>
  property !== undefined && (isAssigned || !schema.readOnly);

function urlField(source: UrlField, { document, update, bodies }: Outline): FieldDefinition {
  const { name, schema, property = name, isAssigned, doubt } = source;
  const isNumber = schema.type === 'integer' || schema.type === 'number';
  const field: FieldDefinition = {
    name,
    type: isNumber ? 'Integer' : schema.enum?.length && !isAssigned ? 'Enum' : 'String',
    description: summary(schema.description),
    api_name: isInBody(source) && property !== name ? property : undefined,
  };
  if (field.type === 'Enum') field.enum_values = [...new Set(schema.enum)];
  field[isAssigned ? 'output' : 'required'] = true;
  if (isInBody(source)) {
    const inUpdate = resolveSchema(document, bodies.update.schema ?? {}).properties?.[property];
    const isOnlyInBody = update && !isItem(update.path);
    if (inUpdate && (isOnlyInBody || (inUpdate.required && !inUpdate.readOnly))) field.send_unchanged = true;
    else if (!isAssigned && schema.facts?.sentIn === 'create') field.create_only = true;
  }
  return doubt ? comment(field, `Guess: ${doubt}`) : field;
}

/** The required properties inside a field's value that get no field. `seen` ends the walk of a recursive schema. */
function lostInside(document: SchemaSet, owner: Schema, path: string, seen: Set<Schema>): string[] {
  const { schema } = innermostSchema(document, owner);
  if (isOutput(owner) || seen.size === seen.add(schema).size) return [];
  const taken = new Set<string>();
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => {
    if (takesName(key, taken)) return lostInside(document, inner, `${path}.${key}`, seen);
    return inner.required && !isOutput(inner) ? `${path}.${key}` : [];
  });
}

function addFields(
  resource: ResourceDefinition,
  outline: Outline,
  ofQuery: FieldDefinition[],
  options: DraftOptions,
): FieldDefinition[] {
  const { document, urlFields } = outline;
  const inUrls = urlFields.all;
  const body = inUrls.reduce((left, { property }) => without(document, left, property), outline.properties);
  const inPaths = inUrls.map(({ name }) => snakeCase(name));
  const taken = new Set(inPaths);
  const parameters = [
    ...inUrls.filter((field) => !isInBody(field)).map((field) => urlField(field, outline)),
    ...ofQuery.filter(({ name = '' }) => !taken.has(snakeCase(name))),
  ];
  for (const { name = '' } of ofQuery) taken.add(snakeCase(name));
  const converter = new FieldConverter(
    document,
    { properties: body },
    { ...options, isGoogle: false, prefix: resource.name },
  );
  const fields = converter.fields(body, taken);
  resource.parameters = parameters.length > 0 ? parameters : undefined;
  resource.properties = [...inUrls.filter(isInBody).map((field) => urlField(field, outline)), ...fields];
  const kept = new Set(resource.properties.map((field) => field.api_name ?? field.name));
  const omitted = Object.keys(outline.properties).filter(
    (key) => !kept.has(key) && !inUrls.some(({ name }) => name === key),
  );
  if (omitted.length > 0)
    guess(resource, 'omitted', omitted, 'these repeat a part of the URL, or another name.');
  const seen = new Set<Schema>();
  for (const [key, schema] of Object.entries(body)) {
    if (!omitted.includes(key))
      lostInside(document, schema, key, seen).forEach((path) => lacksRequired(resource, path));
    else if (schema.required && !isOutput(schema) && !inPaths.includes(snakeCase(key)))
      lacksRequired(resource, key);
  }
  const { property, isAssigned } = urlFields.id;
  if (isAssigned && property === 'id' && !Object.hasOwn(outline.properties, property))
    resource.undocumented = [property];
  return converter.types;
}

export function draftResource(outline: Outline, options: DraftOptions): Draft {
  const { document, replies } = outline;
  const resource: ResourceDefinition = {
    name: options.name,
    description: summary(resolveSchema(document, replies.read.schema ?? {}).description),
    base_url: '',
  };
  const credentials = document.securitySchemes.flatMap(({ name }) => name?.toLowerCase() ?? []);
  const calls = new Calls(resource, outline, options.baseUrl, credentials);
  calls.addUrls();
  const unfollowed = calls.addListing();
  // Keeps the key's place in the file, above the fields.
  resource.identity = undefined;
  calls.addEnvelopes();
  calls.checkAccepted();
  const types = addFields(resource, outline, [...calls.queryFields.values()], options);
  proposeIdentity(resource, NATURAL_KEYS, isOwner);
  if (outline.urlFields.id.isAssigned && !resource.identity)
    comment(
      resource,
      'Guess: no field in a list tells this resource from others. Without `identity`, Ansible cannot create it.',
      'self_link',
    );
  if (unfollowed && (resource.identity ?? resource.nested_query))
    addGap(
      resource,
      'paging',
      `Its list takes ${unfollowed}, and the document does not show where a reply holds the next value.`,
    );
  return { resource, types };
}
