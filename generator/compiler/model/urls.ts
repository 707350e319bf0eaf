// A resource's URLs, with every variable resolved to a field's name.
import {
  lastSegment,
  spanningSlashes,
  variablesOf,
  type IamSpec,
  type Listing,
  type OperationSpec,
  type ResourceSpec,
} from '../../core/index.js';
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { listing } from './conventions.js';
import type { Field } from './types.js';
import { compact, fieldNamed } from './walk.js';

/** URL variables that a provider's settings can supply. */
export const FALLBACKS = new Map<string, Field['fallback']>([
  ['project', 'project'],
  ['region', 'region'],
  ['location', 'region'],
  ['zone', 'zone'],
]);

export const pathOf = (url: string): string => url.split('?')[0] ?? '';

export class UrlResolver {
  constructor(
    private readonly fields: Field[],
    private readonly diagnostics: Diagnostic[],
  ) {}

  /** `owner[key]` is where the template is written. `aliases` are variables that are not fields' names. */
  resolve(
    template: string,
    owner: object,
    key: string | number,
    aliases: Record<string, string> = {},
  ): string {
    const location = locate(owner, key);
    const resolved = template.replace(
      /\{\{\s*(%?)\s*(\w+)\s*\}\}/g,
      (whole, slashes: string, name: string) => {
        if (Object.hasOwn(aliases, name)) return aliases[name] ?? whole;
        const field = fieldNamed(this.fields, name);
        if (!field) {
          const suggestion = didYouMean(name, this.fields);
          this.diagnostics.push(diagnostic('unknown-url-variable', location, { name, suggestion }));
        } else if (field.item ?? field.fields) {
          this.diagnostics.push(diagnostic('invalid-url/variable', location, { name }));
        }
        return `{{${slashes}${field?.name ?? name}}}`;
      },
    );
    const fixed = resolved.replace(/\{\{%?\w+\}\}/g, 'x');
    if (/[^\w\-.~:/?&=,@*+%$]|^\/|:\/\/|(^|\/)\.\.?(\/|$)|\?.*\?/.test(fixed)) {
      this.diagnostics.push(diagnostic('invalid-url', location, { template }));
    }
    return resolved;
  }

  readonly asId = (format: string): string => spanningSlashes({ fields: this.fields }, format);
}

export const listVerb = ({ shaping, inBody }: Listing): 'GET' | 'POST' =>
  shaping?.body || inBody ? 'POST' : 'GET';

type Urls = Pick<ResourceSpec, 'create' | 'read' | 'update' | 'delete' | 'list' | 'operation' | 'idFormat'>;

function buildOperation({ async }: ResourceDefinition, resolver: UrlResolver): OperationSpec | undefined {
  if (!async) return undefined;
  const { style = 'done', base_url, ...keys } = async.operation ?? {};
  const url = base_url ?? (style === 'accepted' ? undefined : '{{op_id}}');
  return compact({
    style,
    url: url && resolver.resolve(url, async.operation ?? async, 'base_url', { op_id: '{{%op_id}}' }),
    idPath: style === 'accepted' && url ? (keys.id_field ?? 'id') : undefined,
    statusPath: keys.status_field,
    readyValues: keys.ready_values,
    failedValues: keys.failed_values,
    resultPath: keys.result_field,
    detailPaths: keys.detail_fields,
  });
}

export function buildUrls(definition: ResourceDefinition, resolver: UrlResolver): Urls {
  type UrlKey = 'self_link' | 'create_url' | 'update_url' | 'delete_url' | 'list_url' | 'id_format';
  const written = (key: UrlKey) => definition[key] && resolver.resolve(definition[key], definition, key);
  const base = resolver.resolve(definition.base_url, definition, 'base_url');
  const collection = pathOf(base).replace(/\/$/, '');
  const self =
    written('self_link') || `${collection}/${resolver.resolve('{{name}}', definition, 'base_url')}`;
  const { async, create_verb: createVerb = 'POST' } = definition;
  const isAsync = (action: 'create' | 'update' | 'delete') =>
    async !== undefined && async.operation?.style !== 'accepted' && (async.actions?.includes(action) ?? true);
  const createsInPlace = createVerb === 'PUT' || createVerb === 'PATCH';
  const query = resolver.resolve(
    definition.read_query_params?.replace(/^[?&]/, '') ?? '',
    definition,
    'read_query_params',
  );
  const listUrl =
    written('list_url') ||
    (base.includes('?') && variablesOf(base.slice(base.indexOf('?'))).length > 0 ? pathOf(base) : base);
  const { update_style: style, update_mask: mask } = definition;
  return compact({
    create: compact({
      verb: createVerb,
      url: written('create_url') || (createsInPlace ? self : base),
      async: isAsync('create'),
    }),
    read: {
      verb: definition.read_verb ?? 'GET',
      url: query ? `${self}${self.includes('?') ? '&' : '?'}${query}` : self,
    },
    update: definition.immutable
      ? undefined
      : compact({
          verb: definition.update_verb ?? 'PUT',
          url: written('update_url') || self,
          async: isAsync('update'),
          mask,
          updateStyle: mask || style === 'replace' ? undefined : style,
        }),
    delete: definition.exclude_delete
      ? undefined
      : compact({
          verb: definition.delete_verb ?? 'DELETE',
          url: written('delete_url') || self,
          async: isAsync('delete'),
        }),
    list:
      definition.exclude_list || listUrl === self
        ? undefined
        : compact({
            ...listing(listUrl, definition.collection_url_key ?? lastSegment(collection), definition.paging),
            missingIfEmpty: definition.empty_list_is_missing,
          }),
    operation: buildOperation(definition, resolver),
    idFormat: written('id_format') || pathOf(self),
  });
}

/** The formats, then their variables alone, then without the project, then the id alone if the rest have fallbacks. */
export function withShorthands(
  formats: string[],
  hasFallback: (name: string) => boolean,
  asId = (format: string) => format,
): string[] {
  const [first = ''] = formats;
  const names = variablesOf(first);
  const shorthands = [
    names,
    names.filter((name) => name !== 'project'),
    names.filter((name, index) => index === names.length - 1 || !hasFallback(name)),
  ].map((kept) => kept.map((name) => `{{${name}}}`).join('/'));
  // With slashes in a value, counting segments cannot tell one shorthand from another.
  const distinct = first.includes('{{%') ? [] : asId(first) === first ? shorthands : shorthands.slice(-1);
  return [...new Set([...formats, ...distinct].map(asId))].filter(Boolean);
}

export function buildIam(
  policy: NonNullable<ResourceDefinition['iam_policy']>,
  self: string,
  resolver: UrlResolver,
): IamSpec {
  const idName = variablesOf(self).at(-1) ?? '';
  const parentArgument = policy.parent_resource_attribute ?? idName;
  const aliases = parentArgument === idName ? {} : { [parentArgument]: `{{${idName}}}` };
  const base = policy.base_url ? resolver.resolve(policy.base_url, policy, 'base_url', aliases) : self;
  const declared = (policy.import_format ?? []).map((format, index) =>
    resolver.resolve(format, policy.import_format ?? [], index, aliases),
  );
  const url = (method: string) => `${base}${policy.method_name_separator ?? ':'}${method}`;
  return compact({
    get: {
      verb: policy.fetch_iam_policy_verb ?? 'GET',
      url: url(policy.fetch_iam_policy_method ?? 'getIamPolicy'),
    },
    set: {
      verb: policy.set_iam_policy_verb ?? 'POST',
      url: url(policy.set_iam_policy_method ?? 'setIamPolicy'),
    },
    policyVersion: policy.iam_policy_version === 1 ? 1 : undefined,
    versionInQuery: policy.version_in_query,
    namesMask: policy.update_mask,
    barePolicy: policy.wrapped_policy_obj === false,
    versionParameter: (policy.version_parameter ?? 'options.requestedPolicyVersion') || undefined,
    parentArgument,
    idFormat: resolver.asId(declared[0] ?? base),
    importFormats: withShorthands([...declared, base], (name) => FALLBACKS.has(name), resolver.asId),
  });
}
