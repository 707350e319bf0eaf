import { dump } from 'js-yaml';
import type { Project, Settings } from '../../build/project.js';
import { displayPath } from '../../compiler/diagnostics/report.js';
import { loadDefinition } from '../../compiler/load/definition.js';
import { definitionOf } from '../../compiler/model/field.js';
import { hooksOf } from '../../compiler/model/hooks.js';
import type { Field, Lookup, ModelShape, Product, Resource } from '../../compiler/model/types.js';
import { allFields, compact, followPath } from '../../compiler/model/walk.js';
import type { Surface } from '../../targets/kit/surface.js';
import { lifeCycleOf, requestsWith, type Row } from './requests.js';

export interface Subject {
  project: Project;
  /** With every API version's fields, and no overrides. */
  product: Product;
}

const section = (title: string, body: string) =>
  body && `${title}\n${body.trimEnd().replace(/^(?=.)/gm, '  ')}`;

function table(rows: Row[]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `${label.padEnd(width)}  ${text}`).join('\n');
}

const yaml = (keys: object, leftOut: string[]) =>
  dump(Object.fromEntries(Object.entries(keys).filter(([key]) => !leftOut.includes(key))), {
    lineWidth: 100,
    noRefs: true,
    skipInvalid: true,
  });

function page(
  { project, product }: Subject,
  names: string[],
  { location }: Pick<Field, 'location'>,
  ...sections: string[]
): string {
  const title = `${[product.id, ...names].join('.')}  (${displayPath(project.root, location.file)}:${location.line})`;
  // A definition is anyone's text, and control characters could rewrite the terminal.
  return [title, ...sections.filter(Boolean)].join('\n\n').replace(/[^\P{Cc}\n]/gu, ' ');
}

type Namer = (surface: Surface, product: Product, settings: Settings) => string | undefined;

/** Each target names what it sees, after its overrides and at its API version. */
async function names({ project }: Subject, nameIn: Namer): Promise<string> {
  const rows = project.views.map(async ({ target, settings, products: [product] }): Promise<Row> => {
    const name = product && nameIn(await target.loadSurface(), product, settings);
    return [target.title, name ?? '(not in this package)'];
  });
  return section('Names', table(await Promise.all(rows)));
}

function requests({ product }: Subject, rows: Row[]): string {
  const { ga, beta } = product.baseUrls;
  const base = ga && beta && ga !== beta ? `${ga} (beta: ${beta})` : product.baseUrl;
  return section(`Requests, below ${base}`, table(rows));
}

/** Those of the resource itself, or of the field at `path`. */
function hooks({ project }: Subject, name: string, path?: string): string {
  const rows = project.views.flatMap(({ target, products }) =>
    products
      .flatMap(hooksOf)
      .filter(({ resource, field }) => resource.name === name && field?.path === path)
      .map(({ kind, hook }): Row => [target.title, `${kind}: ${hook.function} in ${hook.file}`]),
  );
  return section('Hooks', table(rows));
}

const typeOf = ({ type, item }: ModelShape): string =>
  item && !type.startsWith('KeyValue') ? `${type} of ${typeOf(item)}` : type;

/** With its named type's keys, and with what follows from its place in the resource. */
function resolved(field: Field): Record<string, unknown> {
  const { required, output, immutable, stable, compare, namePattern, apiPath, minVersion } = field;
  const { item_type, value_type, ...written } = definitionOf(field);
  const item = field.item && !field.item.fields && (item_type ?? value_type) && definitionOf(field.item);
  return compact({
    ...written,
    type: typeOf(field),
    [item_type ? 'item_type' : 'value_type']: item && Object.keys(item).length > 1 ? item : undefined,
    ...{ required, output, immutable, stable, compare, name_pattern: namePattern, api_name: apiPath },
    description: field.description || undefined,
    min_version: minVersion === 'beta' ? minVersion : undefined,
  });
}

function fields(owner: Resource | Field): string {
  const rows = allFields(owner).map((field): Row => {
    const flags = Object.entries(resolved(field)).flatMap(([key, value]) =>
      /^(default_value|min_version)$/.test(key)
        ? `${key}: ${JSON.stringify(value)}`
        : value === true
          ? key
          : [],
    );
    return [field.path, [typeOf(field), ...flags].join(', ')];
  });
  return section('Fields', table(rows));
}

export function describeProduct(subject: Subject): string {
  const { product } = subject;
  const rows = [...product.resources, ...product.lookups].map(({ name, description }): Row => [
    `${product.id}.${name}`,
    description.replace(/\s+/g, ' '),
  ]);
  return page(subject, [], product, product.description, section('Resources', table(rows)));
}

export async function describeLookup(subject: Subject, lookup: Lookup): Promise<string> {
  const nameIn: Namer = (surface, product, settings) => surface.lookupName(product, lookup, settings);
  const { list, valuePath } = lookup;
  const rows: Row[] = [['list', `GET ${list.url}  (the ${valuePath} of each item in ${list.itemsPath})`]];
  return page(
    subject,
    [lookup.name],
    lookup,
    lookup.description,
    await names(subject, nameIn),
    requests(subject, rows),
  );
}

const FIELD_LISTS = ['parameters', 'properties', 'virtual_fields', 'include', 'omit'];

export async function describeResource(subject: Subject, resource: Resource): Promise<string> {
  const { name, idFormat, importFormats, timeoutMinutes: minutes, rules, examples } = resource;
  const written = loadDefinition(subject.project.root, subject.product.id, [])?.resources.find(
    (other) => other.name === name,
  );
  const definition = {
    ...written,
    description: resource.description || undefined,
    id_format: idFormat,
    import_format: importFormats,
    timeouts: {
      insert_minutes: minutes.create,
      update_minutes: minutes.update,
      delete_minutes: minutes.delete,
    },
    rules: rules && Object.fromEntries(rules.map((rule) => [rule.name, rule.message])),
    examples: examples.map((example) => example.name),
  };
  const nameIn: Namer = (surface, product, settings) => {
    const seen = product.resources.find((other) => other.name === name);
    return seen && surface.resourceName(product, seen, settings);
  };
  return page(
    subject,
    [name],
    resource,
    section('Definition', yaml(definition, ['name', ...FIELD_LISTS])),
    await names(subject, nameIn),
    hooks(subject, name),
    requests(subject, lifeCycleOf(resource)),
    fields(resource),
  );
}

/** `trail` leads from the resource down to the field. */
export async function describeField(subject: Subject, resource: Resource, trail: Field[]): Promise<string> {
  const field = trail.at(-1) as Field;
  const nameIn: Namer = (surface, product, settings) => {
    const owner = product.resources.find((other) => other.name === resource.name);
    const { trail: seen, missing } = followPath(owner ?? {}, field.path);
    if (!owner || missing !== undefined || seen.some((step) => step.hidden || !surface.shows(step)))
      return undefined;
    const path = seen.map(surface.fieldNames(product, owner)).join('.');
    return `${path} of ${surface.resourceName(product, owner, settings)}`;
  };
  return page(
    subject,
    [resource.name, field.path],
    field,
    section('Definition', yaml(resolved(field), ['name', ...FIELD_LISTS])),
    await names(subject, nameIn),
    hooks(subject, resource.name, field.path),
    requests(subject, requestsWith(resource, trail)),
    fields(field),
  );
}
