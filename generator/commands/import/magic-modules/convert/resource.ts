import { nonEmpty } from '../../../../compiler/collections.js';
import { asObject, entry, variablesOf, type Maybe } from '../../../../core/index.js';
import { snakeCase } from '../../../../compiler/model/names.js';
import { pathOf as withoutQuery } from '../../../../compiler/model/urls.js';
import { compact } from '../../../../compiler/model/walk.js';
import { WEB_ADDRESS } from '../../../../compiler/keys/pages.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import {
  RESOURCE,
  type Source,
  type SourceField,
  type SourceResource,
} from '../../../../formats/magic-modules/source.js';
import { convertConstraints } from './constraints.js';
import { convertFieldHooks } from './field-hooks.js';
import { convertFieldUpdates } from './field-updates.js';
import { allDrafts, convertFields, draftNamed, prose, type Draft } from './fields.js';
import { convertIamPolicy } from './iam.js';
import { convertNesting, withItemUrls } from './nesting.js';
import type { Neighbours } from './references.js';
import { freeOptions } from './requests.js';
import { convertResourceHooks } from './resource-hooks.js';
import { convertUrls, Templates } from './urls.js';
import { convertWaiting } from './waiting.js';
import { withSpeltOutName } from './whole-names.js';

export interface ProductScope {
  product: Source['product'];
  /** The base URL of each version that is imported. */
  endpoints: string[];
  neighbours: Neighbours;
  /** The notes for each part of the result, so that later steps can report on it. */
  places: Map<object, Notes>;
}

const SELF_LINK: SourceField = {
  name: 'selfLink',
  type: 'String',
  description: "The resource's URL.",
  output: true,
};

function describe({ description, docs }: SourceResource, notes: Notes): string | undefined {
  notes.leftovers(docs ?? {}, { properties: { warning: true, note: true } }, 'docs.');
  const labelled = (label: string, text: string | undefined) =>
    prose(text) && `${label}: ${prose(text) ?? ''}`;
  const parts = [prose(description), labelled('Warning', docs?.warning), labelled('Note', docs?.note)];
  return parts.filter(Boolean).join('\n\n') || undefined;
}

/** A link that leads to no web page is left out, since a resource works without it. */
function convertLinks({ references }: SourceResource): ResourceDefinition['references'] {
  const addressIn = (written: Maybe) =>
    typeof written === 'string' ? new RegExp(WEB_ADDRESS).exec(written.trim())?.[0] : undefined;
  const guides = Object.entries(asObject(entry(references as Maybe, 'guides'))).flatMap(([title, url]) => {
    const address = addressIn(url);
    return address ? [[title, address] as const] : [];
  });
  const api = addressIn(entry(references as Maybe, 'api'));
  return api || guides.length > 0
    ? compact({ guides: guides.length > 0 ? Object.fromEntries(guides) : undefined, api })
    : undefined;
}

function convertVirtualFields(source: SourceResource, notes: Notes): ReturnType<typeof convertFields> {
  const converted = convertFields(source.virtual_fields ?? [], notes);
  for (const { field, notes: own } of converted.drafts) {
    if (field.type === 'Boolean' && /^delet(e|ion)_protection$/.test(snakeCase(field.name ?? '')))
      field.blocks_delete = true;
    if (field.output) own.gap('virtual_field', 'A hook computes it, so it was left out.');
    // A change to a parameter replaces the resource, whether or not a URL holds it.
    if (field.immutable) field.url_param_only = true;
    for (const key of ['client_side', 'ignore_read'] as const) Reflect.deleteProperty(field, key);
  }
  return {
    fields: converted.fields.filter((field) => !field.output),
    drafts: converted.drafts.filter(({ field }) => !field.output),
  };
}

/** An optional part of the id is the server's to assign, unless the create's own path needs it. */
function settleOptionalIds(identity: string[], createPath: string, drafts: Draft[]): void {
  for (const { field, name, isOutput, notes } of drafts.filter((draft) => identity.includes(draft.name))) {
    const isSupplied = isOutput || 'default_value' in field || /^(project|region|location|zone)$/.test(name);
    if (field.required || isSupplied) continue;
    if (name === identity.at(-1) && !variablesOf(createPath).includes(name)) {
      field.default_from_api = true;
      continue;
    }
    field.required = true;
    delete field.default_from_api;
    notes.repair('required_id', 'It was optional, but the URL needs it, so it is required.');
  }
}

/** The other values belong to hand-written code. Where that might spare the resource, a delete is refused. */
function defaultDeletionPolicy({ deletion_policy_default: policy }: SourceResource, notes: Notes) {
  if (policy === undefined || policy === 'DELETE') return undefined;
  if (policy === 'PREVENT' || policy === 'ABANDON') return policy;
  notes.gap('deletion_policy_default', policy);
  return policy === 'DEFAULT' || policy === 'FORCE' ? undefined : 'PREVENT';
}

/** A mutex can hold only those variables of the id that users give. */
function convertMutex({ mutex }: SourceResource, id: string, templates: Templates, notes: Notes) {
  if (!mutex) return undefined;
  const name = templates.restate(mutex);
  const isGiven = (variable: string) =>
    variablesOf(id).includes(variable) && !draftNamed(templates.drafts, variable)?.isOutput;
  if (/^[\w\-/{}%]+$/.test(name) && variablesOf(name).every(isGiven)) return name;
  notes.gap('mutex', mutex);
  return undefined;
}

export function convertResource(
  source: SourceResource,
  scope: ProductScope,
  notes: Notes,
): ResourceDefinition {
  const { product, endpoints, neighbours, places } = scope;
  const [endpoint = ''] = endpoints;
  notes.leftovers(source, RESOURCE);
  const written = [...(source.parameters ?? []), ...(source.properties ?? [])];
  const addsSelfLink =
    source.has_self_link && !written.some(({ name = '' }) => snakeCase(name) === 'self_link');
  const body = convertFields(addsSelfLink ? [...written, SELF_LINK] : written, notes);
  const virtual = convertVirtualFields(source, notes);
  const drafts = [...body.drafts, ...virtual.drafts];
  const addressed = withSpeltOutName(withItemUrls(source, drafts), drafts, notes);
  const templates = new Templates(addressed, drafts, notes);
  const urls = convertUrls(addressed, templates, notes);
  const readUrl = urls.self_link ?? `${withoutQuery(urls.base_url)}/{{name}}`;
  const selfLink = withoutQuery(readUrl);
  const idFormat = urls.id_format ?? selfLink;
  // A parent's path tells the host its location.
  for (const name of selfLink.includes('{{%') ? [] : new Set(endpoints.flatMap(variablesOf)))
    if (!draftNamed(drafts, name)) templates.addParameter(name, true);
  convertFieldUpdates(source, templates);
  const hookScope = { owner: product.name.replace(/\W/g, '') + source.name, selfLink, idFormat, neighbours };
  for (const draft of new Set(allDrafts(drafts).flatMap((one) => [...one.liftedFrom, one]))) {
    convertFieldHooks(draft, hookScope);
    places.set(draft.field, draft.notes);
  }
  convertConstraints(drafts);
  templates.allowSlashes();
  const createUrl =
    urls.create_url ?? (/^P(UT|ATCH)$/.test(urls.create_verb ?? '') ? readUrl : urls.base_url);
  settleOptionalIds(
    variablesOf(readUrl + (source.nested_query ? '' : idFormat)),
    withoutQuery(createUrl),
    drafts,
  );
  const parameters = [
    ...templates.added,
    ...[...body.fields, ...virtual.fields].filter((field) => field.url_param_only),
  ];
  const virtualFields = virtual.fields.filter((field) => !field.url_param_only);
  const properties = body.fields.filter((field) => !field.url_param_only);
  const mutable = source.immutable ? [] : parameters.filter((field) => !field.immutable);
  for (const parameter of parameters) {
    for (const key of ['url_param_only', 'immutable', 'ignore_read'] as const)
      Reflect.deleteProperty(parameter, key);
  }
  const resource: ResourceDefinition = compact({
    name: source.name,
    description: describe(source, notes),
    references: convertLinks(source),
    min_version: source.min_version === 'beta' ? ('beta' as const) : undefined,
    deprecation_message: prose(source.deprecation_message),
    ...urls,
    exclude_attribution_label: source.exclude_attribution_label,
    deletion_policy_default: defaultDeletionPolicy(source, notes),
    mutex: convertMutex(source, readUrl + idFormat, templates, notes),
    ...convertWaiting(source, { product, resources: neighbours.imported, endpoint, templates, notes }),
    iam_policy: convertIamPolicy(source, selfLink, templates, notes),
    parameters: nonEmpty(parameters),
    virtual_fields: nonEmpty(virtualFields),
    properties: nonEmpty(properties),
  });
  convertNesting(source, resource, drafts, notes);
  convertResourceHooks(source, { selfLink, endpoint, notes });
  freeOptions(resource, mutable);
  places.set(resource, notes);
  return resource;
}
