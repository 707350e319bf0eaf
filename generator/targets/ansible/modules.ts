// The views of each resource's modules.
import { nonEmpty } from '../../compiler/collections.js';
import { mapValues, variablesOf, type Values } from '../../core/index.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Field, Link, Lookup, Product, Resource } from '../../compiler/model/types.js';
import { gapsOf, rulesOf } from '../kit/pages/facts.js';
import { safeUrl } from '../kit/pages/markdown.js';
import { exampleTasks, nounOf } from './examples.js';
import { deletingOptions, extraOptions, type ExtraOptions } from './extra-options.js';
import { iamModules } from './iam-modules.js';
import { code, described, paragraphs, plainText } from './markup.js';
import { iamParentOption, lookupModuleName, moduleName, optionName, topLevelOptions } from './names.js';
import { optionDoc, requiredFirst, VOICE, type OptionDoc } from './option-docs.js';
import { cannotBeCreated, idNameOf } from './references.js';
import { returnDocs } from './return-docs.js';
import type { Collection } from './settings.js';
import { namingOptions } from './task-options.js';
import { yamlBlock, yamlTasks, type Yaml } from '../kit/python/yaml.js';

export interface ModuleView {
  template: string;
  name: string;
  /** What it does, as plain text. */
  summary: string;
  /** The file under `module_utils/resources`. */
  declarations: string;
  /** YAML: the description and author, the module's own options, its examples and what it returns. */
  introduction: string;
  options: string;
  examples: string;
  returns: string;
  /** YAML: more items for the module's notes. */
  notes: string;
  /** Whether a field already documents the `project` option. */
  hasProject: boolean;
  extras?: ExtraOptions;
  /** For an IAM module: how its name ends, and whether it changes the policy. */
  kind?: string;
  grants?: boolean;
}

type Parts = Pick<
  ModuleView,
  'template' | 'name' | 'summary' | 'declarations' | 'extras' | 'kind' | 'grants'
> & {
  description: string[];
  options: [string, OptionDoc][];
  tasks: [title: string, options: Values, register?: string][];
  /** The tasks of the definition's examples, which come before the others. */
  examples?: string;
  returns?: string;
  notes?: string[];
  links?: Link[];
};

function view(
  { fullName, author }: Collection,
  { description, options, tasks, examples, notes = [], links = [], ...parts }: Parts,
  family: Parts[] = [],
): ModuleView {
  const seeAlso = [
    ...family
      .filter(({ name }) => name !== parts.name)
      .map(({ name }) => ({ module: `${fullName}.${name}` })),
    ...links.map(({ title, url }) => ({
      name: VOICE.prose(title) || 'Guide',
      description: "In the API's own documentation.",
      link: safeUrl(url),
    })),
  ];
  const others = tasks.map(([name, given, register]) => ({
    name,
    [`${fullName}.${parts.name}`]: given,
    register,
  }));
  const introduction: Yaml = {
    module: parts.name,
    short_description: plainText(parts.summary),
    description,
    // Ansible's checks want a handle, or this mark of there being none.
    author: [/\(@[\w-]+\)/.test(author) ? author : `${author} (!UNKNOWN)`],
    seealso: nonEmpty(seeAlso),
  };
  return {
    returns: '',
    ...parts,
    introduction: yamlBlock(introduction),
    options: yamlBlock(Object.fromEntries(options), '  '),
    examples: [examples, yamlTasks(others)].filter(Boolean).join('\n'),
    notes: yamlBlock(notes, '  '),
    hasProject: options.some(([name]) => name === 'project'),
  };
}

const titleOf = (product: Product, owner: { name: string }) =>
  `${product.displayName.replace(/\s+/g, ' ').trim()} ${nounOf(owner)}`;

function caveats(resource: Resource): string[] {
  return [
    ...(resource.deprecation ? paragraphs(`Deprecated. ${resource.deprecation}`) : []),
    ...gapsOf(resource).flatMap((gap) => paragraphs(`The definition is incomplete. It lacks: ${gap}.`)),
  ];
}

export function resourceModules(collection: Collection, product: Product, resource: Resource): ModuleView[] {
  const name = moduleName(product, resource);
  const [title, noun, idName] = [titleOf(product, resource), nounOf(resource), idNameOf(resource)];
  const sample = resource.examples[0]?.values ?? {};
  const identifying = resource.fields.filter((field) => resource.identity.includes(field.name));
  const id = identifying.find((field) => field.name === idName);
  const withId = namingOptions(
    resource,
    { ...(id?.output && { [idName]: 'id-from-the-server' }), ...sample },
    false,
  );
  const withoutId = mapValues(withId, (value, option) =>
    id && option === optionName(id) ? undefined : value,
  );
  const formerNamesOf = ({ name }: Field) =>
    resource.fields.filter(({ movedTo, hidden }) => movedTo === name && !hidden);
  const option = (field: Field, required?: boolean): [string, OptionDoc] => [
    optionName(field),
    optionDoc(resource, field, required && formerNamesOf(field).length === 0),
  ];
  const [returns, extras] = [returnDocs(resource), extraOptions(resource)];

  const manage: Parts = {
    template: 'resource',
    name,
    declarations: name,
    summary: `Manage ${title} resources`,
    description: [...described(resource), ...caveats(resource)],
    options: requiredFirst(topLevelOptions(resource)).map((field) =>
      option(field, field.required && identifying.includes(field)),
    ),
    examples: exampleTasks(collection, product, resource),
    tasks: [],
    notes: rulesOf(resource, VOICE),
    links: resource.links,
    returns,
    extras,
  };
  if (resource.delete) manage.tasks.push([`Delete the ${noun}`, { ...withId, ...deletingOptions(resource) }]);
  else
    manage.description.push(`The API cannot delete one, so ${code('state: absent')} fails while it exists.`);
  if (cannotBeCreated(resource))
    manage.description.push(
      'It cannot create one, since the server assigns the id and a later run would not find it.',
    );

  const listed = variablesOf(resource.list?.url ?? '');
  const lists =
    resource.list && id ? `Returns them all, following pages, unless ${code(optionName(id))} names one.` : '';
  const info: Parts = {
    template: 'info',
    name: `${name}_info`,
    declarations: name,
    summary: `Read ${title} resources`,
    description: [lists || 'Returns the resource, if it exists.', ...described(resource)],
    options: resource.fields
      .filter((field) => identifying.includes(field) || listed.includes(field.name))
      .flatMap((field) => [
        option(field, field === id ? !resource.list && (field.required ?? field.output) : field.required),
        ...formerNamesOf(field).map((former) => option(former)),
      ]),
    tasks: [[`Read one ${noun}`, withId, 'one']],
    returns: returns.replace(/^(?=.)/gm, '    '),
    extras,
  };
  if (lists) info.tasks.push(['Read them all', withoutId, 'every']);
  if (!resource.iam) return [manage, info].map((parts, _at, family) => view(collection, parts, family));

  const parent = iamParentOption(product, resource);
  const formerNames = identifying.flatMap(formerNamesOf).filter((field) => optionName(field) !== parent);
  const parentDoc = {
    description: [
      `The ${noun}: its id${resource.policyOnly ? ' or its whole path' : ', its whole path, or the registered result of its task'}.`,
    ],
    type: 'raw',
    required:
      id?.fallback !== undefined || formerNames.some(({ movedTo }) => movedTo === idName) ? undefined : true,
  };
  const address: Values = { ...withoutId, ...(id && { [parent]: withId[optionName(id)] ?? null }) };
  const addressOptions = [...identifying, ...formerNames].map((field): [string, OptionDoc] =>
    field === id ? [parent, parentDoc] : option(field),
  );
  const iam = iamModules(title, address).map(({ options, ...parts }): Parts => ({
    ...parts,
    template: 'iam',
    name: `${name}_${parts.kind}`,
    declarations: name,
    options: [...addressOptions, ...options],
  }));
  return (resource.policyOnly ? iam : [manage, info, ...iam]).map((parts, _at, family) =>
    view(collection, parts, family),
  );
}

export function lookupModule(collection: Collection, product: Product, lookup: Lookup): ModuleView {
  const name = lookupModuleName(product, lookup);
  const description = described(lookup);
  return view(collection, {
    template: 'lookup',
    name,
    declarations: name,
    summary: `List ${titleOf(product, lookup)}`,
    description,
    options: [],
    tasks: [[`List the ${nounOf(lookup)}`, { project: 'my-project' }, 'found']],
    returns: yamlBlock({
      [snakeCase(lookup.resultName)]: { description, returned: 'success', type: 'list', elements: 'str' },
    }),
  });
}
