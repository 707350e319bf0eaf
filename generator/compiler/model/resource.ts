import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import type { FieldDefinition } from '../keys/field.js';
import { lower } from '../keys/lower.js';
import { resourceSchema, type ResourceDefinition } from '../keys/resource.js';
import { apiPathOf, fieldsByApiPath, variablesOf } from '../../core/index.js';
import { markZeros } from './conventions.js';
import { buildPageParts } from './examples.js';
import { compileFieldKeys, compileReplies, compileRetries } from './expressions.js';
import { buildFields, definitionOf, TOP_LEVEL, type FieldBuilder } from './field.js';
import { freeOptionalParts, markOptional, nest } from './nesting.js';
import { ReferenceResolver } from './references.js';
import { compileCalls } from './calls.js';
import { compileRequests } from './requests.js';
import type { Field, Resource } from './types.js';
import { buildIam, buildUrls, FALLBACKS, pathOf, UrlResolver, withShorthands } from './urls.js';
import { allFields, compact, fieldNamed, innermost } from './walk.js';

const DEFAULT_TIMEOUT_MINUTES = 20;
const PLACES = ['region', 'zone'];
const LASTING_OUTPUTS = ['name', 'id', 'uid', 'selfLink', 'createTime', 'creationTimestamp'];

export function topLevelFields(
  definition: ResourceDefinition,
  versions: { base_url: string }[],
  builder: FieldBuilder,
): Field[] {
  const marked = (fields: FieldDefinition[] | undefined, mark: FieldDefinition) =>
    (fields ?? []).map((field) => derivedFrom({ ...mark, ...field }, field));
  const body = builder.types.expand(
    derivedFrom(
      { type: 'NestedObject', include: definition.include, properties: definition.properties },
      definition,
    ),
  );
  const declared = [
    ...marked(definition.parameters, { url_param_only: true }),
    ...(body?.properties ?? []),
    ...marked(definition.virtual_fields, { client_side: true }),
  ];
  const { base_url, self_link, create_url, id_format, import_format = [], async, iam_policy } = definition;
  const urls = [
    base_url,
    self_link,
    create_url,
    id_format,
    ...import_format,
    async?.operation?.base_url,
    iam_policy?.base_url,
    ...versions.map((version) => version.base_url),
  ];
  const impliesProject =
    definition.implies_project !== false &&
    /\{\{\s*project\s*\}\}/.test(urls.join()) &&
    !declared.some((field) => field.name === 'project');
  const project = derivedFrom(
    {
      name: 'project',
      type: 'String',
      description: 'The project that holds the resource. Defaults to the configured project.',
      url_param_only: true,
    },
    derivedFrom({}, definition.parameters ?? definition),
  );
  return buildFields(impliesProject ? [project, ...declared] : declared, TOP_LEVEL, builder);
}

/** What follows from a field's place in the URLs. */
function settleUrlFields(resource: Resource, hasFallbacks: boolean): void {
  const laterOnly = [resource.update, resource.delete].flatMap((method) => variablesOf(method?.url ?? ''));
  const ofCreate = variablesOf(resource.create.url);
  const inCreatePath = variablesOf(pathOf(resource.create.url));
  for (const field of resource.fields) {
    const identifies = resource.identity.includes(field.name);
    if (field.createOnly) field.immutable = true;
    if (field.urlOnly && !identifies && !ofCreate.includes(field.name) && laterOnly.includes(field.name)) {
      delete field.urlOnly;
      field.clientSide = true;
    }
    if (field.output || !(identifies || field.urlOnly)) continue;
    field.immutable = true;
    const fallback = hasFallbacks ? FALLBACKS.get(field.name) : undefined;
    if (field.required || field.defaultValue !== undefined) continue;
    if (fallback) field.fallback = fallback;
    // Such a path can be taken from a later part of the id that is written whole.
    else if (field.whenOmitted === 'keep' && resource.read.url.startsWith(`{{%${field.name}}}/`)) continue;
    else if (field.whenOmitted === 'keep' && !inCreatePath.includes(field.name)) continue;
    else if (identifies || (!hasFallbacks && inCreatePath.includes(field.name))) field.required = true;
    if (field.required && field.whenOmitted === 'keep') delete field.whenOmitted;
  }
}

function markStableOutputs(resource: Resource): void {
  for (const field of resource.fields) {
    const lasts = resource.identity.includes(field.name) || LASTING_OUTPUTS.includes(apiPathOf(field));
    if (field.output && lasts && definitionOf(field).stable !== false) field.stable = true;
  }
}

function resolveFieldUrls(resource: Resource, resolver: UrlResolver, hasFallbacks: boolean): void {
  for (const field of allFields(resource)) {
    const { toggle, updateCall } = field;
    if (toggle) {
      toggle.trueUrl = resolver.resolve(toggle.trueUrl, field, 'toggle');
      toggle.falseUrl = resolver.resolve(toggle.falseUrl, field, 'toggle');
    }
    if (updateCall) updateCall.url = resolver.resolve(updateCall.url, field, 'update_url');
    const shape = innermost(field);
    if (shape.namePattern) {
      const last = variablesOf(shape.namePattern).at(-1) ?? '';
      const [, origin = '', path = ''] = /^(https:\/\/[\w.-]+\/)?(.*)$/s.exec(shape.namePattern) ?? [];
      const places = variablesOf(path)
        .slice(0, -1)
        .filter((name) => hasFallbacks && PLACES.includes(name) && !resource.identity.includes(name));
      if (places.length > 0) resource.places = [...new Set([...(resource.places ?? []), ...places])].sort();
      const aliases = [...places, last].map(
        (name) => [name, `{{${path.includes(`%${name}}`) ? '%' : ''}${name}}}`] as const,
      );
      shape.namePattern = origin + resolver.resolve(path, field, 'name_pattern', Object.fromEntries(aliases));
      shape.nameFormat ??= 'full';
      shape.compare ??= 'name';
    } else if (shape.nameFormat && shape.nameFormat !== 'short' && !shape.references) {
      shape.namePattern = pathOf(resource.read.url);
    }
  }
}

/** The name is needed before a create, and for a delete, which knows only the id. */
function resolveMutex(resource: Resource, resolver: UrlResolver, diagnostics: Diagnostic[]): void {
  if (!resource.mutex) return;
  resource.mutex = resolver.resolve(resource.mutex, resource, 'mutex');
  for (const name of variablesOf(resource.mutex)) {
    const field = fieldNamed(resource.fields, name);
    if (field && (field.output || !resource.identity.includes(name)))
      diagnostics.push(diagnostic('invalid-url/mutex', locate(resource, 'mutex'), { name }));
  }
}

/** What tells the resource's status is the server's, also where no field says so. */
function neverSent(
  { never_sent = [], ready, gone_when, failed_when }: ResourceDefinition,
  fields: Field[],
): string[] | undefined {
  const status = [
    ready?.condition ?? ready?.status_field,
    ready?.generation,
    ready?.observed_generation,
    ready?.ever_ready,
    ready?.reconciling,
    failed_when?.field,
    gone_when?.field,
  ].flatMap((path) => (path ? path.replace(/\[.*/, '') : []));
  const outputs = status.length > 0 ? fieldsByApiPath(fields).filter(([, field]) => field.output) : [];
  const isOutput = (path: string) => outputs.some(([place]) => `${path}.`.startsWith(`${place}.`));
  const paths = [...never_sent, ...status.filter((path) => !isOutput(path))];
  return paths.length > 0 ? paths : undefined;
}

/** `versions` are the product's, whose hosts may hold variables. */
export function buildResource(
  definition: ResourceDefinition,
  versions: { base_url: string }[],
  builder: FieldBuilder,
): Resource {
  const { diagnostics } = builder;
  const fields = topLevelFields(definition, versions, builder);
  const resolver = new UrlResolver(fields, diagnostics);
  const urls = buildUrls(definition, resolver);
  // A parent's path can tell the host's location, so no field need hold it.
  const needsField = (name: string) =>
    fieldNamed(fields, name) !== undefined || !urls.read.url.includes('{{%');
  const ofHost = versions.flatMap((version) =>
    variablesOf(version.base_url)
      .filter(needsField)
      .map((name) => resolver.resolve(`{{${name}}}`, version, 'base_url')),
  );
  const ofRead = variablesOf(urls.read.url);
  const others = variablesOf([...ofHost, urls.idFormat].join()).filter((name) => !ofRead.includes(name));
  const { timeouts } = definition;
  const fingerprint = fields.find((field) => field.type === 'Fingerprint');
  const resource: Resource = derivedFrom(
    compact({
      ...lower(definition, resourceSchema, true),
      name: definition.name,
      description: definition.description?.trim() ?? '',
      excluded: definition.exclude,
      policyOnly: definition.exclude_resource || undefined,
      formerNames: definition.former_names,
      deprecation: definition.deprecation_message?.trim(),
      minVersion: definition.min_version ?? 'ga',
      location: locate(definition),
      fields,
      identity: [...new Set([...others, ...ofRead])],
      ...urls,
      ...(definition.exclude_resource && { update: undefined, delete: undefined, list: undefined }),
      importFormats: [],
      iam: definition.iam_policy && buildIam(definition.iam_policy, pathOf(urls.read.url), resolver),
      timeoutMinutes: {
        create: timeouts?.insert_minutes || DEFAULT_TIMEOUT_MINUTES,
        update: timeouts?.update_minutes || DEFAULT_TIMEOUT_MINUTES,
        delete: timeouts?.delete_minutes || DEFAULT_TIMEOUT_MINUTES,
      },
      concurrencyToken: definition.concurrency_token ?? (fingerprint && apiPathOf(fingerprint)),
      retryOn: compileRetries(definition, diagnostics),
      replies: compileReplies(definition, diagnostics),
      neverSent: neverSent(definition, fields),
      examples: [],
      omitted: definition.omitted ?? [],
      undocumented: definition.undocumented ?? [],
      incomplete: definition.incomplete ?? [],
    }),
    definition,
  );
  const optional = definition.nested_query ? freeOptionalParts(resource) : [];
  settleUrlFields(resource, definition.implies_project !== false);
  markZeros(allFields(resource), definition.absent_is_zero !== false);
  const declared = (definition.import_format ?? []).map((format, index) =>
    resolver.resolve(format, definition.import_format ?? [], index),
  );
  resource.idFormat = markOptional(resolver.asId(urls.idFormat), optional);
  resource.importFormats = withShorthands(
    [...declared, urls.idFormat],
    (name) => fields.some((field) => field.name === name && field.fallback),
    resolver.asId,
  ).map((format) => markOptional(format, optional));
  resolveMutex(resource, resolver, diagnostics);
  markStableOutputs(resource);
  resolveFieldUrls(resource, resolver, definition.implies_project !== false);
  const references = new ReferenceResolver(resource, diagnostics);
  references.resolveFields();
  compileFieldKeys(resource, diagnostics);
  compileRequests(resource, definition, diagnostics);
  compileCalls(resource, definition, resolver, diagnostics);
  if (definition.identity) resource.findBy = references.findBy(definition.identity);
  nest(resource, definition, diagnostics);
  if (definition.rules) resource.rules = references.rules(definition.rules);
  return Object.assign(resource, buildPageParts(resource, definition));
}
