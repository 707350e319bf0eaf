// What a collection's operations take and give, or why they make no resource.
import type { OpenApiDocument, Operation } from '../../../formats/openapi/index.js';
import { propertiesOf, type Schema } from '../../../formats/schema.js';
import type { CollectionSummary } from '../draft/draft.js';
import { attempted, Unsupported } from '../draft/unsupported.js';
import { collectionsIn, type Collection } from './collections.js';
import { unwrapReply, unwrapRequest, type Unwrapped } from './envelopes.js';
import { itemsIn } from './listing.js';
import { Merger } from './merge.js';
import { namesOf } from './names.js';
import { singular, wordsOf } from './paths.js';
import { UrlFields } from './resource-id.js';

export interface Outline extends Collection {
  document: OpenApiDocument;
  create: Operation;
  read: Operation;
  /** An update that the document has and that cannot be sent. */
  unusableUpdate?: Operation;
  /** The API has no `read`, so that one stands for picking the resource from its list. */
  isOnlyListed: boolean;
  bodies: Record<'create' | 'update', Unwrapped>;
  replies: Record<'create' | 'update' | 'read', Unwrapped>;
  /** The create's, the update's and the read's together. */
  properties: Record<string, Schema>;
  urlFields: UrlFields;
}

const isObject = ({ $ref, type = 'object' }: Schema) => $ref !== undefined || type === 'object';

function checkCalls({ create, read }: Collection): [Operation, Operation] {
  if (!create) throw new Unsupported('nothing creates its resources');
  if (!read) throw new Unsupported('nothing reads one of its resources');
  if (!create.body && create.bodyTypes.length > 0)
    throw new Unsupported(`its create takes ${create.bodyTypes[0] ?? ''}, and not JSON`);
  if (create.body && !isObject(create.body)) throw new Unsupported('its create does not take an object');
  if (read.statuses.length > 0 && read.statuses.every((status) => status === 204))
    throw new Unsupported('its read returns nothing');
  if (read.reply && !isObject(read.reply)) throw new Unsupported('its read does not return an object');
  for (const { path } of [create, read])
    if (/[^\w\-.~:/,@*+%$=]/.test(path.replace(/\{[^{}]+\}/g, 'x')))
      throw new Unsupported(`it has the irregular path ${path}`);
  return [create, read];
}

/** A stand-in for the read of a resource that is listed just as its create returns it, and deleted by its id. */
function readFromList(
  document: OpenApiDocument,
  { path, create, delete: remove }: Collection,
): Operation | undefined {
  const made = unwrapReply(document, create?.reply, path).schema?.$ref;
  const list = document.operations.find((one) => one.verb === 'GET' && one.path === create?.path);
  if (!made || !list || !remove || itemsIn(document, path, made, list)?.items?.$ref !== made)
    return undefined;
  const parameters = [...list.parameters, ...remove.parameters.filter((one) => one.in === 'path')];
  return { ...list, path: remove.path, parameters, reply: { $ref: made } };
}

/** What the operations take and give. */
export function contentsOf(
  document: OpenApiDocument,
  { path, create, read, update }: Pick<Outline, 'path' | 'create' | 'read' | 'update'>,
): Pick<Outline, 'bodies' | 'replies' | 'properties'> {
  const ofRead = unwrapReply(document, read.reply, path);
  const request = (operation?: Operation): Unwrapped => {
    const inner = unwrapRequest(document, operation?.body);
    const isField =
      inner.key === undefined || Object.hasOwn(propertiesOf(document, ofRead.schema), inner.key);
    return isField ? { schema: operation?.body } : inner;
  };
  const reply = (operation?: Operation) => unwrapReply(document, operation?.reply, path);
  const bodies = { create: request(create), update: request(update) };
  const replies = { create: reply(create), update: reply(update), read: ofRead };
  // A request of no stated shape is taken to hold what a read gives.
  const sent = ({ schema }: Unwrapped) => schema && (schema.$ref === undefined ? ofRead.schema : schema);
  const sides = { create: sent(bodies.create), update: sent(bodies.update), read: ofRead.schema };
  const properties = new Merger(document, update !== undefined).properties(sides, true);
  if (Object.keys(properties).length === 0)
    throw new Unsupported('the document describes none of its fields');
  return { bodies, replies, properties };
}

export function outlineOf(document: OpenApiDocument, collection: Collection): Outline {
  const fromList = collection.read ? undefined : readFromList(document, collection);
  const [create, read] = checkCalls({ ...collection, read: collection.read ?? fromList });
  const canUpdate = collection.update?.body !== undefined && isObject(collection.update.body);
  const update = canUpdate ? collection.update : undefined;
  const contents = contentsOf(document, { path: collection.path, create, read, update });
  const { properties } = contents;
  const ofMetadata = Object.entries(propertiesOf(document, properties.metadata))
    .filter(([key]) => key === 'name')
    .map(([key, schema]) => [`metadata.${key}`, schema] as const);
  const noun = singular(wordsOf(collection.path).at(-1)) || 'resource';
  const urlFields = new UrlFields(
    create,
    read,
    noun,
    new Map([...Object.entries(properties), ...ofMetadata]),
  );
  const unusableUpdate = canUpdate ? undefined : collection.update;
  return {
    ...collection,
    document,
    create,
    read,
    update,
    unusableUpdate,
    isOnlyListed: fromList !== undefined,
    ...contents,
    urlFields,
  };
}

/** Each collection, with its resource's name and why it cannot be imported. */
export function survey(document: OpenApiDocument): Map<Collection, CollectionSummary> {
  const all = collectionsIn(document);
  const problems = new Map(
    all.map((collection) => [collection, attempted(() => outlineOf(document, collection)).problem]),
  );
  const rankOf = (collection: Collection) =>
    problems.get(collection) ? 2 : collection.create?.deprecated ? 1 : 0;
  const names = namesOf([0, 1, 2].map((rank) => all.filter((collection) => rankOf(collection) === rank)));
  const summaryOf = (collection: Collection) => ({
    name: collection.path,
    methods: (['create', 'read', 'update', 'delete'] as const).filter((step) => collection[step]),
    resource: names.get(collection) ?? '',
    problem: problems.get(collection),
  });
  return new Map(all.map((collection) => [collection, summaryOf(collection)]));
}
