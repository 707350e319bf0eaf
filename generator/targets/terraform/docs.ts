// Pages in the layout of the Terraform Registry.
import { entry, textOf, variablesOf } from '../../core/index.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Field, Lookup, Product, Resource } from '../../compiler/model/types.js';
import { header } from '../kit/header.js';
import type { Files, RenderContext } from '../kit/target.js';
import { prose, sectionsOf } from './field-docs.js';
import { hclBlock, hclResource, hclString, type Attribute } from './hcl.js';
import * as names from './names.js';

interface Page {
  folder: 'resources' | 'data-sources';
  type: string;
  template: string;
  view: object;
}

const AMBIENT = ['project', 'location', 'region', 'zone'];

interface Argument {
  name: string;
  field: Field;
}

const argumentEntries = (all: Argument[]) =>
  all.map(({ name, field }) => ({
    name,
    traits: AMBIENT.includes(field.name) || field.defaultValue !== undefined ? 'Optional' : 'Required',
    text: prose(field.description),
  }));

/** The arguments that address the first example. */
function addressOf(resource: Resource, all: Argument[]): Attribute[] {
  return all.flatMap(({ name, field }): Attribute[] => {
    const value = entry(resource.examples[0]?.values, field.name);
    return value === undefined && AMBIENT.includes(field.name)
      ? []
      : [[name, hclString(textOf(value ?? `my-${name}`))]];
  });
}

const block = (kind: string, type: string, attributes: Attribute[]) =>
  hclBlock(`${kind} "${type}" "example"`, attributes).join('\n');

function resourcePage(product: Product, resource: Resource, prefix: string): Page {
  const type = names.typeName(product, resource);
  const [top, ...nested] = sectionsOf(resource);
  const updates = resource.update ?? resource.fields.find((field) => field.updateCall ?? field.toggle);
  const view = {
    description: prose(resource.description),
    deprecation: prose(resource.deprecation ?? ''),
    gaps: resource.incomplete.map(({ kind, field, detail }) =>
      prose([kind, field, detail].filter(Boolean).join(': ')),
    ),
    examples: resource.examples.map(({ name, description, values }) => ({
      description: prose(description),
      code: hclResource(`${prefix}_${type}`, name, resource, values),
    })),
    top,
    nested,
    addsDeletionPolicy: !resource.fields.some(
      (field) => names.attributeName(resource, field) === 'deletion_policy',
    ),
    deletionPolicy: resource.deletionPolicyDefault ?? 'DELETE',
    rules: (resource.rules ?? []).map(({ message }) => prose(message)),
    timeouts: Object.entries(resource.timeoutMinutes)
      .filter(([step]) => step !== 'update' || updates)
      .map(([step, minutes]) => ({ step, minutes })),
    idFormat: resource.idFormat.replaceAll('%', ''),
    importFormats: resource.importFormats.map((format) => format.replaceAll('%', '')),
  };
  return { folder: 'resources', type, template: 'resource', view };
}

function sourcePage(
  type: string,
  prefix: string,
  description: string,
  address: Attribute[],
  entries: object[],
  result: string,
): Page {
  const view = { description, code: block('data', `${prefix}_${type}`, address), entries, result };
  return { folder: 'data-sources', type, template: 'data-source', view };
}

function sourcePages(product: Product, resource: Resource, prefix: string): Page[] {
  const type = names.typeName(product, resource);
  const link = `[\`${prefix}_${type}\`](../resources/${type}.md)`;
  const named = (fields: Field[]) =>
    fields.map((field) => ({ name: names.attributeName(resource, field), field }));
  const page = (name: string, description: string, all: Argument[], result: string) =>
    sourcePage(name, prefix, description, addressOf(resource, all), argumentEntries(all), result);
  const identity = named(resource.fields.filter((field) => resource.identity.includes(field.name)));
  const list = names.listNames(product, resource);
  return [
    page(
      type,
      `Reads one ${link}.`,
      identity,
      'It has every attribute of the resource. Labels and annotations are all that the server holds.',
    ),
    ...(resource.list
      ? [
          page(
            list.type,
            `Lists every ${link}.`,
            named(names.listArguments(product, resource)),
            `\`${list.attribute}\` is a list, whose items have every attribute of the resource.`,
          ),
        ]
      : []),
    ...(resource.iam
      ? [
          page(
            `${type}_iam_policy`,
            `Reads the IAM policy of a ${link}.`,
            names.iamArguments(product, resource),
            '`policy_data` is the policy in JSON, and `etag` its version.',
          ),
        ]
      : []),
  ];
}

const GRANTS: Record<(typeof names.IAM_KINDS)[number], { attributes: Attribute[]; importSuffix: string }> = {
  policy: {
    attributes: [
      [
        'policy_data',
        'jsonencode({ bindings = [{ role = "roles/viewer", members = ["user:ada@example.com"] }] })',
      ],
    ],
    importSuffix: '',
  },
  binding: {
    attributes: [
      ['role', '"roles/viewer"'],
      ['members', '["user:ada@example.com"]'],
    ],
    importSuffix: ' roles/viewer',
  },
  member: {
    attributes: [
      ['role', '"roles/viewer"'],
      ['member', '"user:ada@example.com"'],
    ],
    importSuffix: ' roles/viewer user:ada@example.com',
  },
};

function iamPages(product: Product, resource: Resource, prefix: string): Page[] {
  const { iam } = resource;
  if (!iam) return [];
  const [parent, all] = [names.typeName(product, resource), names.iamArguments(product, resource)];
  return names.IAM_KINDS.map((kind) => {
    const type = `${parent}_iam_${kind}`;
    const view = {
      parent,
      isPolicy: kind === 'policy',
      isBinding: kind === 'binding',
      isMember: kind === 'member',
      code: block('resource', `${prefix}_${type}`, [...addressOf(resource, all), ...GRANTS[kind].attributes]),
      entries: argumentEntries(all),
      importId: iam.idFormat.replaceAll('%', '') + GRANTS[kind].importSuffix,
    };
    return { folder: 'resources', type, template: 'iam', view };
  });
}

function lookupPage(product: Product, lookup: Lookup, prefix: string): Page {
  const variables = variablesOf(lookup.list.url);
  const entries = variables.map((name) => ({
    name,
    traits: AMBIENT.includes(name) ? 'Optional' : 'Required',
    text: `The ${name} to look in.`,
  }));
  const address = variables
    .filter((name) => !AMBIENT.includes(name))
    .map((name): Attribute => [name, `"my-${name}"`]);
  const result = `\`${snakeCase(lookup.resultName)}\` is a list of strings.`;
  return sourcePage(
    names.lookupTypeName(product, lookup),
    prefix,
    prose(lookup.description),
    address,
    entries,
    result,
  );
}

export function productDocs(product: Product, { settings, templates }: RenderContext): Files {
  const { prefix } = names.providerNames(settings);
  const pages = [
    ...product.resources.flatMap((resource) => [
      resourcePage(product, resource, prefix),
      ...sourcePages(product, resource, prefix),
      ...iamPages(product, resource, prefix),
    ]),
    ...product.lookups.map((lookup) => lookupPage(product, lookup, prefix)),
  ];
  const common = {
    header: header('#', product.file),
    subcategory: JSON.stringify(product.displayName),
    prefix,
  };
  return new Map(
    pages.map(({ folder, type, template, view }) => [
      `docs/${folder}/${type}.md`,
      {
        text: templates.render(`docs/${template}.md.hbs`, { ...common, name: `${prefix}_${type}`, ...view }),
      },
    ]),
  );
}
