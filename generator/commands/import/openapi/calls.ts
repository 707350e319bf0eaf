// The keys of a resource that say how to call the API.
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import type { Step } from '../../../compiler/keys/resource/requests.js';
import { camelCase } from '../../../compiler/model/names.js';
import { pathOf } from '../../../compiler/model/urls.js';
import { lastSegment, variablesOf } from '../../../core/index.js';
import type { Operation, Parameter } from '../../../formats/openapi/index.js';
import { propertiesOf } from '../../../formats/schema.js';
import { comment } from '../../../formats/yaml/write.js';
import { summary } from '../draft/prose.js';
import { scalarShape } from '../draft/shapes.js';
import { unlessDefault } from '../draft/urls.js';
import { guess } from '../guess.js';
import { addGap } from '../incomplete.js';
import { addShaping, mapLiteral } from '../shaping.js';
import { listingOf, pagingOf } from './listing.js';
import type { Outline } from './outline.js';
import { fromBase, isItem } from './paths.js';

/** The runtimes set these, and a document that lists them is to be ignored. */
const SET_HEADERS = /^(accept|content-type|content-length|authorization|host|user-agent)$/i;

function constantOf({ schema: { enum: values, facts = {} } }: Parameter): string | undefined {
  const choices = values ?? facts.choices;
  const value = choices?.length === 1 ? choices[0] : facts.default;
  return typeof value === 'object' || value === undefined ? undefined : String(value);
}

/** A filter such as `state`, which shows only what is open unless it is `all`. */
const hidesSome = ({ name, in: place, schema }: Parameter) =>
  place === 'query' &&
  /^(state|status)$/.test(name) &&
  !schema.required &&
  (schema.enum?.includes('all') ?? /(\band|\bor|,) ["'`]?all\b(?! \w)/.test(schema.description ?? ''));

const inReply = (key: string) =>
  /^[a-z_]\w*$/i.test(key) && !/^(in|true|false|null)$/.test(key)
    ? `reply.${key}`
    : `reply[${JSON.stringify(key)}]`;

export class Calls {
  /** Required query parameters that users must give, by our names for them. */
  readonly queryFields = new Map<string, FieldDefinition>();

  constructor(
    private readonly resource: ResourceDefinition,
    private readonly outline: Outline,
    private readonly baseUrl: string,
    /** The header or query parameter that carries the credential, in lower case. */
    private readonly credentials: string[],
  ) {}

  private path(path: string): string {
    const { document, urlFields } = this.outline;
    return fromBase(this.baseUrl, document, urlFields.template(path) ?? path);
  }

  private required({ parameters }: Operation): Parameter[] {
    return parameters.filter(
      (one) =>
        one.schema.required &&
        one.in !== 'path' &&
        !SET_HEADERS.test(one.name) &&
        !this.credentials.includes(one.name.toLowerCase()),
    );
  }

  /** A product has one base URL, so such a request would take its credential to the wrong place. */
  private checkServer(step: Step, { servers }: Operation): void {
    const bare = (url: string) => url.replace(/\/+$/, '');
    const usual = [this.outline.document.server, this.baseUrl].map(bare);
    if (servers[0] !== undefined && !servers.some((server) => usual.includes(bare(server))))
      addGap(
        this.resource,
        'server',
        `Its ${step} is served at ${servers[0]}, and not where the rest of the API is.`,
      );
  }

  private url(step: Step, operation: Operation): string {
    this.checkServer(step, operation);
    const query = this.required(operation).flatMap((parameter) => {
      const { name, schema } = parameter;
      const constant = constantOf(parameter);
      const field = camelCase(name);
      const isPlain = parameter.in === 'query' && /^[\w.$-]+$/.test(name);
      if (isPlain && constant !== undefined && /^[\w.~-]+$/.test(constant)) return `${name}=${constant}`;
      if (constant !== undefined && parameter.in !== 'cookie') {
        const key = parameter.in === 'query' ? 'query' : 'headers';
        addShaping(this.resource, step, { [key]: { [name]: JSON.stringify(constant) } });
      } else if (
        isPlain &&
        /^[a-z]/.test(field) &&
        schema.type !== 'array' &&
        schema.type !== 'object' &&
        !schema.$ref
      ) {
        const shape = scalarShape({ ...schema, type: schema.type ?? 'string' }, name);
        this.queryFields.set(field, {
          name: field,
          ...shape,
          description: summary(schema.description),
          required: true,
        });
        return `${name}={{${field}}}`;
      } else
        addGap(this.resource, 'parameter', `Its ${step} requires the ${parameter.in} parameter ${name}.`);
      return [];
    });
    return [this.path(operation.path), query.join('&')].filter(Boolean).join('?');
  }

  addUrls(): void {
    const { resource, outline } = this;
    const { create, read, update, unusableUpdate, isOnlyListed } = outline;
    resource.base_url = this.path(outline.path);
    const [self = '', query] = this.url('read', isOnlyListed ? { ...read, path: outline.path } : read).split(
      '?',
    );
    resource.self_link = self;
    resource.read_query_params = query && `?${query}`;
    resource.create_url = unlessDefault(
      this.url('create', create),
      create.verb === 'PUT' ? self : resource.base_url,
    );
    resource.create_verb = unlessDefault(create.verb, 'POST');
    resource.update_url = update && unlessDefault(this.url('update', update), self);
    resource.update_verb = update && unlessDefault(update.verb, 'PUT');
    const isMergePatch = update?.bodyTypes.some((type) => type.includes('merge-patch+json'));
    if (isMergePatch && !update?.bodyTypes.includes('application/json'))
      resource.update_style = 'merge_patch';
    resource.immutable = update ? undefined : true;
    if (unusableUpdate)
      addGap(
        resource,
        'update',
        `${unusableUpdate.verb} ${unusableUpdate.path} does not take a JSON object, so any change would replace the resource.`,
      );
    resource.delete_url = outline.delete && unlessDefault(this.url('delete', outline.delete), self);
    resource.exclude_delete = outline.delete ? undefined : true;
    const needed = Object.entries(propertiesOf(outline.document, outline.delete?.body)).filter(
      ([, { required }]) => required,
    );
    if (needed.length > 0)
      addGap(
        resource,
        'delete',
        `Its delete requires a body with ${needed.map(([key]) => key).join(' and ')}.`,
      );
    const collection = resource.base_url.replace(/\/$/, '');
    // An import must learn the parent too, although a read does not need it.
    const lacksParent = variablesOf(collection).some((name) => !variablesOf(self).includes(name));
    if (isOnlyListed || (lacksParent && !isItem(create.path)))
      resource.id_format = `${collection}/{{${outline.urlFields.id.name}}}`;
  }

  /** The paging parameter that cannot be followed, if the list has one. */
  addListing(): string | undefined {
    const { resource, outline } = this;
    const listing = listingOf(outline);
    const isOpen = (parameter: Parameter) =>
      constantOf(parameter) === undefined && !this.queryFields.has(camelCase(parameter.name));
    if (!listing || this.required(listing.operation).some(isOpen)) return void (resource.exclude_list = true);
    const { operation, itemsPath } = listing;
    resource.list_url = unlessDefault(this.url('list', operation), resource.base_url);
    const filter = operation.parameters.find(hidesSome)?.name;
    const key = outline.isOnlyListed ? 'read_query_params' : 'list_url';
    const url = resource[key] ?? (outline.isOnlyListed ? '' : resource.base_url);
    if (filter)
      guess(
        resource,
        key,
        `${url}${url.includes('?') ? '&' : '?'}${filter}=all`,
        'the default may leave some out.',
      );
    if (outline.isOnlyListed) resource.nested_query = { keys: itemsPath?.split('.') ?? ['items'] };
    else
      resource.collection_url_key =
        itemsPath && unlessDefault(itemsPath, lastSegment(pathOf(resource.base_url)));
    if (operation.verb === 'POST') addShaping(resource, 'list', { body: '{}' });
    const paging = pagingOf(outline.document, operation);
    if (typeof paging !== 'object') return paging;
    return void guess(resource, 'paging', paging, "the names of the list's parameters suggest this.");
  }

  addEnvelopes(): void {
    const { resource, outline } = this;
    for (const step of ['create', 'read', 'update'] as const) {
      const [body, reply] = [
        step === 'read' ? undefined : outline.bodies[step].key,
        outline.replies[step].key,
      ];
      addShaping(resource, step, {
        body: body && mapLiteral([[body, 'body']]),
        reply: reply && inReply(reply),
      });
    }
    if (Object.values({ ...outline.bodies, ...outline.replies }).some(({ key }) => key))
      comment(resource, 'Guess: the object around the resource is only an envelope.', 'requests');
  }

  /** A 202 needs no key if it says where to poll, or holds the resource. */
  checkAccepted(): void {
    const { create, replies, urlFields, document } = this.outline;
    const isLater = create.statuses.length > 0 && create.statuses.every((status) => status === 202);
    const isFollowed = create.replyHeaders.some((name) => name.endsWith('location'));
    const holdsResource =
      replies.create.key === replies.read.key &&
      Object.keys(propertiesOf(document, replies.create.schema)).every((key) =>
        Object.hasOwn(this.outline.properties, key),
      );
    if (isLater && !isFollowed && urlFields.id.isAssigned && !(holdsResource && replies.create.schema?.$ref))
      addGap(
        this.resource,
        'async',
        'Its create answers 202 without the resource or a Location, so `async` must say how to wait.',
      );
  }
}
