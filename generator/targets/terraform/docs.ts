// Pages in the layout of the Terraform Registry.
import { entry, textOf, variablesOf } from '../../core/index.js';
import { snakeCase, words } from '../../compiler/model/names.js';
import type { Field, Lookup, Product, Resource } from '../../compiler/model/types.js';
import { header } from '../kit/header.js';
import { limitsOf, sentences } from '../kit/pages/facts.js';
import type { GuidePage } from '../kit/pages/guides.js';
import { code, paragraphs, prose } from '../kit/pages/markdown.js';
import { exampleView, overviewOf, sampleId, shellWord } from '../kit/pages/overview.js';
import { referenceOf, type Entry } from '../kit/pages/reference.js';
import { scenesOf } from '../kit/pages/scenes.js';
import { yamlText } from '../kit/python/yaml.js';
import { isInIamPath } from '../kit/shared.js';
import type { Files, RenderContext } from '../kit/target.js';
import { configurationOf } from './examples.js';
import { computed, entriesOf, typeOf, voiceOf } from './field-docs.js';
import { hclBlock, hclString, type Attribute } from './hcl.js';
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

const argumentEntries = (all: Argument[], isChecked = true): Entry[] =>
  all.map(({ name, field }) => ({
    name,
    type: typeOf(field),
    required: !AMBIENT.includes(field.name) && field.defaultValue === undefined,
    text: sentences(
      prose(field.description),
      ...(isChecked ? limitsOf(field, { code, prose }) : []),
      field.defaultValue !== undefined && `Defaults to ${code(textOf(field.defaultValue))}.`,
    ).join(' '),
  }));

const parentEntries = (resource: Resource, all: Argument[]): Entry[] =>
  all.flatMap((one) =>
    argumentEntries([one], false).map((entry) =>
      isInIamPath(resource, one.field) ? { ...entry, required: false } : entry,
    ),
  );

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

const importView = (label: string, id: string, formats: string[], suffix = '') => ({
  label,
  importWord: shellWord(id),
  importId: hclString(id),
  importFormats: formats.map((format) => code(format.replace(/[%*]/g, '') + suffix)),
});

function resourcePage(product: Product, resource: Resource, prefix: string): Page {
  const [entries, overview] = [entriesOf(resource), overviewOf(resource, voiceOf(resource))];
  if (!entries.some(({ name }) => name === 'deletion_policy'))
    entries.push({
      name: 'deletion_policy',
      type: 'string',
      text: `What destroying does: \`DELETE\`, \`PREVENT\`, or \`ABANDON\`, which only forgets the resource. Defaults to the provider's setting, or else to \`${overview.deletionPolicy}\`.`,
    });
  entries.push(computed('id', `In the form ${code(resource.idFormat.replace(/[%*]/g, ''))}.`));
  const scenes = scenesOf(product, resource);
  const view = {
    ...overview,
    ...referenceOf(entries),
    ...importView(
      scenes[0]?.example.name ?? '',
      sampleId(resource, resource.idFormat),
      resource.importFormats,
    ),
    examples: scenes.map((scene) => exampleView(scene, configurationOf(scene, prefix), voiceOf)),
  };
  return { folder: 'resources', type: names.typeName(product, resource), template: 'resource', view };
}

function sourcePage(
  type: string,
  prefix: string,
  description: string,
  address: Attribute[],
  entries: Entry[],
  note = '',
): Page {
  const view = {
    description,
    code: block('data', `${prefix}_${type}`, address),
    ...referenceOf(entries),
    note,
  };
  return { folder: 'data-sources', type, template: 'data-source', view };
}

const ETAG = computed('etag', "The policy's version.");

function linkTo(product: Product, resource: Resource, prefix: string, folder = ''): string {
  const type = names.typeName(product, resource);
  return resource.policyOnly
    ? words(resource.name).join(' ')
    : `[\`${prefix}_${type}\`](${folder}${type}.md)`;
}

function sourcePages(product: Product, resource: Resource, prefix: string): Page[] {
  const type = names.typeName(product, resource);
  const link = linkTo(product, resource, prefix, '../resources/');
  const named = (fields: Field[]) =>
    fields.map((field) => ({ name: names.attributeName(resource, field), field }));
  const page = (name: string, description: string, all: Argument[], results: Entry[], note?: string) =>
    sourcePage(
      name,
      prefix,
      description,
      addressOf(resource, all),
      [...argumentEntries(all, false), ...results],
      note,
    );
  const identity = named(resource.fields.filter((field) => resource.identity.includes(field.name)));
  const everything = `every argument and attribute of ${link}`;
  const note = `It has ${everything}. Labels and annotations are all that the server holds.`;
  const pages = resource.policyOnly ? [] : [page(type, `Reads one ${link}.`, identity, [], note)];
  if (resource.list) {
    const list = names.listNames(product, resource);
    const items = computed(list.attribute, `Each has ${everything}.`, 'list of object');
    pages.push(
      page(list.type, `Lists every ${link}.`, named(names.listArguments(product, resource)), [items]),
    );
  }
  if (resource.iam) {
    const results = [computed('policy_data', 'The policy in JSON.'), ETAG];
    const parent = names.iamArguments(product, resource);
    pages.push(page(`${type}_iam_policy`, `Reads the IAM policy of a ${link}.`, parent, results));
  }
  return pages;
}

const needed = (name: string, text: string, type = 'string'): Entry => ({ name, type, text, required: true });
const ROLE = needed('role', 'The role, such as `roles/viewer`.');
const CONDITION: Entry = {
  name: 'condition',
  type: 'block',
  text: 'Limits when the role applies.',
  children: [
    needed('title', 'A short name for the condition.'),
    needed('expression', 'The condition, in Common Expression Language.'),
    { name: 'description', type: 'string', text: 'What the condition is for.' },
  ],
};
const MEMBER = 'user:ada@example.com';

/** `id` has the further words of an import's id, by what they stand for. */
const GRANTS: Record<
  (typeof names.IAM_KINDS)[number],
  { attributes: Attribute[]; entries: Entry[]; id: Record<string, string> }
> = {
  policy: {
    attributes: [
      ['policy_data', `jsonencode({ bindings = [{ role = "roles/viewer", members = ["${MEMBER}"] }] })`],
    ],
    entries: [
      needed(
        'policy_data',
        'The policy in JSON, such as [this data source](../data-sources/iam_policy.md) writes.',
      ),
    ],
    id: {},
  },
  binding: {
    attributes: [
      ['role', '"roles/viewer"'],
      ['members', `["${MEMBER}"]`],
    ],
    entries: [ROLE, needed('members', 'Everyone who has the role.', 'set of string'), CONDITION],
    id: { role: 'roles/viewer' },
  },
  member: {
    attributes: [
      ['role', '"roles/viewer"'],
      ['member', `"${MEMBER}"`],
    ],
    entries: [ROLE, needed('member', 'Who gets the role.'), CONDITION],
    id: { role: 'roles/viewer', member: MEMBER },
  },
};

function iamPages(product: Product, resource: Resource, prefix: string): Page[] {
  const { iam } = resource;
  if (!iam) return [];
  const [parent, all] = [names.typeName(product, resource), names.iamArguments(product, resource)];
  return names.IAM_KINDS.map((kind) => {
    const [type, { attributes, entries, id }] = [`${parent}_iam_${kind}`, GRANTS[kind]];
    const whole = [sampleId(resource, iam.idFormat), ...Object.values(id)].join(' ');
    const suffix = Object.keys(id).map((name) => ` {{${name}}}`);
    const view = {
      parent: linkTo(product, resource, prefix),
      isPolicy: kind === 'policy',
      isBinding: kind === 'binding',
      isMember: kind === 'member',
      code: block('resource', `${prefix}_${type}`, [...addressOf(resource, all), ...attributes]),
      ...referenceOf([
        ...parentEntries(resource, all),
        ...entries,
        ETAG,
        computed('id', 'What an import takes.'),
      ]),
      ...importView('example', whole, iam.importFormats, suffix.join('')),
    };
    return { folder: 'resources', type, template: 'iam', view };
  });
}

function lookupPage(product: Product, lookup: Lookup, prefix: string): Page {
  const variables = variablesOf(lookup.list.url);
  const entries = variables.map((name) => ({
    ...needed(name, `The ${name} to look in.`),
    required: !AMBIENT.includes(name),
  }));
  const address = entries
    .filter(({ required }) => required)
    .map(({ name }): Attribute => [name, `"my-${name}"`]);
  return sourcePage(names.lookupTypeName(product, lookup), prefix, paragraphs(lookup.description), address, [
    ...entries,
    computed(snakeCase(lookup.resultName), 'What was found.', 'list of string'),
  ]);
}

export const resourceDocs = (product: Product, resource: Resource, context: RenderContext): Files =>
  pageFiles(product, context, (prefix) => [
    ...(resource.policyOnly ? [] : [resourcePage(product, resource, prefix)]),
    ...sourcePages(product, resource, prefix),
    ...iamPages(product, resource, prefix),
  ]);

export const lookupDocs = (product: Product, context: RenderContext): Files =>
  pageFiles(product, context, (prefix) =>
    product.lookups.map((lookup) => lookupPage(product, lookup, prefix)),
  );

function pageFiles(
  product: Product,
  { settings, templates }: RenderContext,
  pagesOf: (prefix: string) => Page[],
): Files {
  const { prefix } = names.providerNames(settings);
  const common = {
    header: header('#', product.file),
    subcategory: JSON.stringify(product.displayName),
    prefix,
  };
  return new Map(
    pagesOf(prefix).map(({ folder, type, template, view }) => [
      `docs/${folder}/${type}.md`,
      {
        text: templates.render(`docs/${template}.md.hbs`, { ...common, name: `${prefix}_${type}`, ...view }),
      },
    ]),
  );
}

/** The Registry takes a guide's title and its place in the menu from front matter. */
export function guideDoc({ file, title, settings, body }: GuidePage): string {
  const lines = Object.entries({
    page_title: title,
    subcategory: settings.subcategory,
    description: settings.description,
  })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}: ${yamlText(textOf(value).replace(/\s+/g, ' ').trim())}\n`);
  return `---\n${header('#', file)}${lines.join('')}---\n\n${body}`;
}
