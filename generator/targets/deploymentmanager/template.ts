// One resource's Jinja template.
import { apiPathOf, variablesOf } from '../../core/index.js';
import type { Field, Resource } from '../../compiler/model/types.js';
import { allFields, innermost } from '../../compiler/model/walk.js';
import { header } from '../kit/header.js';
import type { Templates } from '../kit/target.js';
import { bodyLines } from './body.js';
import { defaultTemplate } from './defaults.js';
import { checkLines, refusal } from './refusals.js';
import {
  controlName,
  isOffered,
  isRequired,
  offeredFields,
  outputFields,
  propertyName,
  providerName,
  URL_PARAMETERS,
} from './names.js';
import { needsPython, stepModule } from './python-step.js';
import { builtInParameters, type Placement } from './routes.js';
import { wholePathField } from './schema.js';
import { builtInType, hostField } from './settings.js';
import {
  DOLLAR_RESOURCE,
  DOLLAR_VARIABLE,
  indented,
  jinjaPath,
  jinjaString,
  jinjaValue,
  printed,
  toYaml,
  yamlKey,
} from './text.js';

function urlFields({ resource, generated, google }: Placement): Field[] {
  const templates = [
    ...[...generated.routes, ...(google?.routes ?? []), resource.operation].map((call) => call?.url),
    ...allFields(resource).map((field) => defaultTemplate(field) ?? innermost(field).namePattern),
  ];
  const names = new Set([...resource.identity, ...variablesOf(templates.join())]);
  return resource.fields.filter((field) => names.has(field.name) && isOffered(field));
}

function identityEntry(resource: Resource, field: Field): string {
  const key = jinjaString(propertyName(field));
  const fallback = field.fallback === 'project' ? 'env["project"]' : jinjaValue(field.defaultValue ?? null);
  const value = isRequired(field) ? `properties[${key}]` : `properties.get(${key}, ${fallback})`;
  const unlessOmitted = !isRequired(field) && fallback === 'none' ? ` if ${key} in properties else none` : '';
  const id = field === wholePathField(resource) ? `short_name(${value})${unlessOmitted}` : value;
  return `${jinjaString(field.name)}: ${id},`;
}

function wholePathCheck({ resource, generated, google }: Placement): string[] {
  const id = wholePathField(resource);
  if (!id || !isRequired(id)) return [];
  // The template cannot know a part that the server assigns.
  const given = offeredFields(resource).filter((field) => resource.identity.includes(field.name));
  const isKnown = (template: string) =>
    variablesOf(template).every((name) => given.some((field) => field.name === name));
  const forms = [generated, google].map(
    (collection) => collection?.routes.find(({ action }) => action === 'get')?.parameter?.template,
  );
  const paths = [...new Set([resource.idFormat, ...forms])].flatMap((form) =>
    form && isKnown(form) ? jinjaPath(form) : [],
  );
  if (paths.length === 0) return [];
  const written = `properties[${jinjaString(propertyName(id))}]`;
  const message = jinjaString(
    `${propertyName(id)} must be a short id, or the path that the other properties give: `,
  );
  return [
    `{%- set whole_paths = [${paths.join(', ')}] %}`,
    refusal(`"/" in ${written}|string and ${written} not in whole_paths`, `${message} ~ whole_paths[0]`),
  ];
}

function providerLines({ product, resource, generated, google }: Placement): string[] {
  const host = hostField(product, resource);
  const own = jinjaPath(providerName(product, 'generated') + (host ? `-{{${host.name}}}` : ''));
  const either = (ofGoogle: string, ofOurs: string) =>
    google ? `${jinjaString(ofGoogle)} if provider.get("descriptor") == "google" else ${ofOurs}` : ofOurs;
  return [
    `{%- set provider = properties.get(${jinjaString(controlName(resource, 'typeProvider'))}, {}) %}`,
    `{%- set provider_name = provider.get("name", ${either(providerName(product, 'google'), own)}) %}`,
    `{%- set collection = ${either(google?.name ?? '', jinjaString(generated.name))} %}`,
  ];
}

/** The keys of the resource that Deployment Manager gets in the end. */
function resourceLines(placement: Placement): string[] {
  const { product, resource, generated } = placement;
  const builtIn = builtInType(product);
  const dependsOn = `properties.get(${jinjaString(controlName(resource, 'dependsOn'))}, [])`;
  const accessControl = jinjaString(controlName(resource, 'accessControl'));
  const parameters = builtIn
    ? builtInParameters(generated).map(
        ([name, template]) => `${yamlKey(name)}: ${printed(jinjaPath(template))}`,
      )
    : [`${URL_PARAMETERS}: ${printed('identity')}`];
  return [
    `name: ${printed('env["name"]')}`,
    `type: ${builtIn ? `${builtIn}:${generated.name}` : printed('(env["project"] ~ "/" ~ provider_name ~ ":" ~ collection)')}`,
    'metadata:',
    `  dependsOn: ${printed(builtIn ? dependsOn : `(${dependsOn} + ([] if provider.get("existing") else [provider_name]))`)}`,
    ...(resource.iam
      ? [
          `{%- if ${accessControl} in properties %}`,
          `accessControl: ${printed(`properties[${accessControl}]`)}`,
          '{%- endif %}',
        ]
      : []),
    'properties:',
    ...indented([...parameters, ...bodyLines(resource, builtIn !== undefined)]),
  ];
}

function throughPython({ product, resource }: Placement, lines: string[]): string[] {
  return [
    `name: ${printed('(env["name"] ~ "-hooks-and-rules")')}`,
    `type: ${stepModule(product, resource)}.py`,
    'properties:',
    ...indented([
      `values: ${printed('properties')}`,
      `identity: ${printed('identity')}`,
      'resource:',
      ...indented(lines),
    ]),
  ];
}

const asItem = ([first, ...rest]: string[]) => indented([`- ${first ?? ''}`, ...indented(rest)]);

export function renderTemplate(placement: Placement, templates: Templates): string {
  const { product, resource } = placement;
  const own = resourceLines(placement);
  const resources = asItem(needsPython(resource) ? throughPython(placement, own) : own);
  const setup = [
    '{%- set identity = {',
    ...indented(urlFields(placement).map((field) => identityEntry(resource, field))),
    '} %}',
    ...wholePathCheck(placement),
    ...checkLines(resource),
    ...(builtInType(product) ? [] : providerLines(placement)),
  ];
  const code = [...setup, ...resources].join('\n');
  if (code.includes(` ~ ${DOLLAR_VARIABLE} ~ `)) {
    const name = 'env["name"]|lower|replace("_", "-") ~ "-dollar-sign"';
    setup.unshift(`{%- set ${DOLLAR_VARIABLE} = "$(ref." ~ ${name} ~ ".description)" %}`);
    resources.push(
      ...asItem([`name: ${printed(`(${name})`)}`, ...toYaml(DOLLAR_RESOURCE).trimEnd().split('\n')]),
    );
  }
  const reference = (field: Field) => jinjaString(`.${field.readPath ?? apiPathOf(field)})`);
  return templates.render('resource.jinja.hbs', {
    header: header('#', product.file).trimEnd(),
    refuses: /\brefuse(_duplicates)?\(/.test(code),
    checksDuplicates: code.includes('refuse_duplicates('),
    shortensNames: code.includes('short_name('),
    completesNames: code.includes('full_name('),
    setup,
    resources,
    outputs: outputFields(resource).map((field) => ({
      name: yamlKey(propertyName(field)),
      value: printed(`("$(ref." ~ env["name"] ~ ${reference(field)})`),
    })),
  });
}
