// A resource's URLs. Magic Modules pastes values into them, whereas we must know which values hold slashes.
import { FALLBACKS, pathOf as withoutQuery, withShorthands } from '../../../../compiler/model/urls.js';
import { lastSegment, variablesOf } from '../../../../core/index.js';
import { compact } from '../../../../compiler/model/walk.js';
import type { FieldDefinition } from '../../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { convertFields, draftNamed, type Draft } from './fields.js';

const VARIABLE = /\{\{\s*(%?)\s*(\w+)\s*\}\}/g;

const isAmbient = (name: string) => FALLBACKS.has(name);

/** The template with its variables' names taken out, for comparing one with another. */
export const outline = (template: string): string => template.replace(VARIABLE, '*').replace(/^\//, '');

/** A variable that no collection's name precedes stands for a whole path. */
const leadingVariable = (url: string | undefined) => /^\/?(?:v\d\w*\/)?\{\{%?(\w+)\}\}/.exec(url ?? '')?.[1];

const markedIn = (template = '') =>
  [...template.matchAll(VARIABLE)].flatMap(([, mark, name = '']) => (mark ? [name] : []));

export class Templates {
  /** Parameters for the variables that named no field. */
  readonly added: FieldDefinition[] = [];
  private readonly holdPaths = new Set<string>();
  private readonly escaped: string[];

  constructor(
    private readonly source: SourceResource,
    readonly drafts: Draft[],
    private readonly notes: Notes,
  ) {
    const { base_url, self_link, create_url, update_url, delete_url, import_format = [] } = source;
    const urls = [base_url, self_link, create_url, update_url, delete_url];
    // In a URL the mark escapes the value's slashes. In an import format it lets the value span segments.
    this.escaped = urls.flatMap(markedIn);
    const names = [
      ...urls.map(leadingVariable),
      ...import_format.flatMap(markedIn).filter((name) => this.mayHoldPath(name)),
    ].filter((name) => !this.escaped.includes(name ?? ''));
    for (const name of names) if (name && name !== 'project') this.holdPaths.add(this.nameOf(name));
  }

  /** Import formats often mark a variable that the URLs put after a collection, where only an id makes sense. */
  private mayHoldPath(name: string): boolean {
    const self = selfLinkOf(this.source);
    return self.endsWith(`{{${name}}}`) || !self.includes(`s/{{${name}}}`);
  }

  private nameOf(variable: string): string {
    return draftNamed(this.drafts, variable)?.name ?? variable;
  }

  allowSlashes(): void {
    for (const variable of this.escaped) {
      const field = draftNamed(this.drafts, variable)?.field;
      if (field) field.allow_slashes = true;
    }
  }

  /** An id as our loader reads it: nothing in it is escaped. */
  asId(template: string): string {
    const spans = this.escaped.map((variable) => this.nameOf(variable));
    return template.replace(VARIABLE, (whole, _mark, name: string) =>
      spans.includes(name) ? `{{%${name}}}` : whole,
    );
  }

  knows(variable: string): boolean {
    return variable === 'project' || draftNamed(this.drafts, variable) !== undefined;
  }

  /** Restates a template whose variables are all known. */
  restate(template: string): string {
    const [path = '', ...query] = template.replace(/\n/g, '').trim().replace(/^\//, '').split('?');
    const fill = (text: string, isPath: boolean) =>
      text.replace(VARIABLE, (_whole, _mark, variable: string) => {
        const name = this.nameOf(variable);
        return `{{${isPath && this.holdPaths.has(name) ? '%' : ''}${name}}}`;
      });
    return [fill(path, true), fill(query.join('&'), false)].filter(Boolean).join('?');
  }

  /** Restates a URL, and adds a parameter for each variable that names no field. */
  url(template: string): string {
    for (const [, , variable = ''] of template.matchAll(VARIABLE)) {
      if (!this.knows(variable) && variable !== 'op_id')
        this.addParameter(variable, withoutQuery(template).includes(variable));
    }
    const [path = '', query = ''] = this.restate(template).split('?');
    const pairs = query.split('&').filter((pair) => {
      const list = variablesOf(pair).find((name) => draftNamed(this.drafts, name)?.field.type === 'Array');
      if (list)
        this.notes.on({}, { field: list }).gap('url_variable', `A list cannot be sent in a URL: ${pair}`);
      return !list;
    });
    return [path, pairs.join('&')].filter(Boolean).join('?');
  }

  addParameter(variable: string, isInPath: boolean): void {
    const source = {
      name: variable,
      type: 'String',
      description: `The ${variable.replaceAll('_', ' ')} in the resource's URL.`,
      required: isInPath && !isAmbient(variable),
      url_param_only: true,
    };
    const { fields, drafts } = convertFields([source], this.notes);
    this.added.push(...fields);
    this.drafts.push(...drafts);
    drafts[0]?.notes.repair('url_variable', `{{${variable}}} named no field, so it is a new parameter.`);
  }
}

type Urls = Omit<ResourceDefinition, 'name'>;

export function selfLinkOf(source: SourceResource, hasName = true): string {
  const collection = withoutQuery(source.base_url || source.create_url || '').trim();
  return source.self_link || `${collection.replace(/\/$/, '')}${hasName ? '/{{name}}' : ''}`;
}

/** The ids that we accept beyond those which follow from the id itself. */
function importFormats(source: SourceResource, id: string, templates: Templates, notes: Notes): string[] {
  const identity = variablesOf(id);
  const formats = (source.import_format ?? []).flatMap((written) => {
    const format = templates.asId(templates.restate(written));
    const names = variablesOf(format);
    const isUsable =
      /^[\w\-.~:/@]+$/.test(outline(format).replaceAll('*', 'x')) &&
      names.every((name) => templates.knows(name)) &&
      identity.every((name) => names.includes(name) || isAmbient(name));
    if (!isUsable) notes.repair('import_format', `"${written}" is not a path with every part of the id.`);
    return isUsable ? [format] : [];
  });
  const implied = withShorthands([id], isAmbient);
  const [first = id] = formats;
  const derived = withShorthands([first, id], isAmbient);
  if (formats.every((format) => implied.includes(format))) return [];
  return [...new Set([first, ...formats.filter((format) => !derived.includes(format))])];
}

/** An id may add the variables that users must give anyway; any other would become required. */
function idFormat(source: SourceResource, self: string, templates: Templates, notes: Notes): string {
  if (!source.id_format) return withoutQuery(self);
  const id = templates.restate(source.id_format);
  const [ofId, ofSelf] = [variablesOf(id), variablesOf(self)];
  const isGiven = (name: string) => {
    const field = draftNamed(templates.drafts, name)?.field;
    return field
      ? field.required === true ||
          source.nested_query !== undefined ||
          field.default_value !== undefined ||
          isAmbient(name)
      : name === 'project';
  };
  const identifies = variablesOf(withoutQuery(self)).every((name) => ofId.includes(name) || isAmbient(name));
  if (identifies && ofId.every((name) => ofSelf.includes(name) || isGiven(name)) && !/\s/.test(id)) return id;
  notes.repair(
    'id_format',
    `"${source.id_format}" does not match the URL's variables, so the id is the URL.`,
  );
  return withoutQuery(self);
}

export function convertUrls(source: SourceResource, templates: Templates, notes: Notes): Urls {
  const self = templates.url(selfLinkOf(source, templates.knows('name')));
  const optional = (url: string | undefined) => (url ? templates.url(url) : undefined);
  const base = optional(source.base_url) ?? optional(source.create_url) ?? self;
  const createsInPlace = source.create_verb === 'PUT' || source.create_verb === 'PATCH';
  const unless = <T>(implied: T, value: T | undefined) => (value === implied ? undefined : value);
  const collection = lastSegment(withoutQuery(base));
  const update = optional(source.update_url);
  const id = idFormat(source, self, templates, notes);
  const formats = importFormats(source, templates.asId(id), templates, notes);
  return compact({
    base_url: base,
    self_link: unless(`${withoutQuery(base)}/{{name}}`, self),
    create_url: unless(createsInPlace ? self : base, optional(source.create_url)),
    create_verb: source.create_verb === 'POST' ? undefined : source.create_verb,
    read_verb: source.read_verb === 'GET' ? undefined : source.read_verb,
    read_query_params: source.read_query_params && `?${templates.url(source.read_query_params)}`,
    ...(source.immutable
      ? { immutable: true }
      : {
          // Magic Modules replaces a mask that the URL already has.
          update_url: unless(
            self,
            source.update_mask ? update?.replace(/[?&]updateMask=[^&]*$/, '') : update,
          ),
          update_verb: source.update_verb === 'PUT' ? undefined : source.update_verb,
          update_mask: source.update_mask,
          update_style:
            source.update_verb === 'PATCH' && !source.update_mask ? ('merge' as const) : undefined,
        }),
    ...(source.exclude_delete
      ? { exclude_delete: true }
      : {
          delete_url: unless(self, optional(source.delete_url)),
          delete_verb: source.delete_verb === 'DELETE' ? undefined : source.delete_verb,
        }),
    exclude_list:
      base !== self && (!source.base_url || !/^[a-z]\w*$/i.test(collection) || base.startsWith(self)),
    collection_url_key: unless(collection, source.collection_url_key),
    id_format: unless(withoutQuery(self), id),
    import_format: formats.length > 0 ? formats : undefined,
  });
}
