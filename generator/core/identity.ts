import { withoutHost } from './names.js';
import type { Defaults, FieldSpec, Identity, ResourceSpec, Values } from './spec.js';
import { entry, escapeRegex, fieldAt, textOf, UNKNOWN } from './values.js';

/** `{{%x}}` may hold slashes. `{{*x}}`, which the generator writes in ids, may be empty. */
const VARIABLE = /\{\{([%*]?)(\w+)\}\}/g;

/** A name is here as often as the template has it. */
export const placesIn = (template: string): string[] =>
  [...template.matchAll(VARIABLE)].map((match) => match[2] ?? '');

/** Each name once, so that the last is the id also in `projects/{{project}}/accounts/{{id}}@{{project}}`. */
export const variablesOf = (template: string): string[] => [...new Set(placesIn(template))];

function substitute(
  template: string,
  identity: Identity,
  encode: (value: string, slashes: boolean) => string,
) {
  return template.replace(VARIABLE, (_match, slashes: string, name: string) => {
    const value = textOf(entry(identity, name));
    if (slashes === '*') return value;
    if (value === '') throw new Error(`${name} has no value, and ${template} needs one`);
    return encode(value, slashes !== '');
  });
}

/** Fills a template for an id or a name in a body. */
export function fillName(template: string, identity: Identity): string {
  return substitute(template, identity, (value) => value);
}

/** Names and ids are not escaped, so in them a variable with `allowSlashes` spans segments. */
export function spanningSlashes(owner: { fields?: FieldSpec[] }, template: string): string {
  return template.replace(VARIABLE, (whole, _slashes, name: string) =>
    fieldAt(owner, name)?.allowSlashes ? `{{%${name}}}` : whole,
  );
}

/** The template of the resource's whole name. */
export const namePath = (resource: ResourceSpec): string =>
  spanningSlashes(resource, resource.nesting?.namePath ?? resource.read.url.split('?')[0] ?? '');

/** The URL variable that tells a resource from its siblings. */
export const idNameOf = (resource: ResourceSpec): string => variablesOf(namePath(resource)).at(-1) ?? '';

// Clients resolve these two even when they are escaped, which would address another resource.
const isDots = (segment: string) => segment === '.' || segment === '..';

export const escapeText = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);

function escapeSegment(segment: string): string {
  if (isDots(segment)) throw new Error(`"${segment}" cannot be part of a name`);
  return escapeText(segment);
}

/** Fills a URL template. A query parameter whose variable has no value is left out. */
export function fillUrl(template: string, identity: Identity): string {
  const [path = '', query = ''] = template.split('?');
  const parameters = query
    .split('&')
    .filter((pair) => pair !== '' && variablesOf(pair).every((name) => entry(identity, name)));
  return substitute([path, parameters.join('&')].filter(Boolean).join('?'), identity, (value, slashes) =>
    // A path may hold an id whose own slashes are escaped already.
    slashes
      ? value
          .split(/(\/|%2F)/)
          .map((part, index) => (index % 2 ? part : escapeSegment(part)))
          .join('')
      : escapeSegment(value),
  );
}

/** The segment after `locations/` in the first variable, by name, that holds such a path. */
function locationInPaths(identity: Identity): string {
  const paths = Object.keys(identity)
    .sort()
    .map((name) => identity[name] ?? '');
  return paths.map((path) => /(?:^|\/)locations\/([^/]+)/.exec(path)?.[1]).find(Boolean) ?? '';
}

/** Fills a base URL's regional variable, from a parent's path if need be. Without a value the global host is used. */
export function fillEndpoint(endpoint: string, identity: Identity): string {
  return endpoint.replace(/\{\{(\w+)\}\}(-?)/g, (_match, name: string, hyphen: string) => {
    const value = textOf(entry(identity, name)) || locationInPaths(identity);
    if (value === '') return hyphen ? '' : 'global';
    // The value becomes part of a host name, where anything else could send the token to a stranger.
    if (!/^[a-z0-9-]+$/.test(value)) throw new Error(`${name} "${value}" is not a valid location`);
    return value + hyphen;
  });
}

/** Only its own pattern can tell where a path ends if another follows it. */
function patternOf(variable: string, fields: FieldSpec[]): string {
  if (!variable.startsWith('{{%')) return variable.startsWith('{{*') ? '([^/]*)' : '([^/]+)';
  const regex = fieldAt({ fields }, variable.slice(3, -2))?.validations?.[0]?.regex ?? '';
  return `(${/^\^([^(|]*)\$$/.exec(regex)?.[1] ?? '.+'})`;
}

export function matchTemplate(
  template: string,
  text: string,
  fields: FieldSpec[] = [],
): Identity | undefined {
  const pattern = template
    .split(/(\{\{[%*]?\w+\}\})/)
    .map((part, index) => (index % 2 === 0 ? escapeRegex(part) : patternOf(part, fields)))
    .join('');
  const match = new RegExp(`^${pattern}$`).exec(text);
  if (!match) return undefined;
  return Object.fromEntries(placesIn(template).map((name, index) => [name, match[index + 1] ?? '']));
}

function matchFirst(templates: string[], text: string, fields?: FieldSpec[]): Identity | undefined {
  return templates.map((template) => matchTemplate(template, withoutHost(text), fields)).find(Boolean);
}

function urlVariables(resource: ResourceSpec): string[] {
  const { create, read, update, operation, fields } = resource;
  const calls = [
    create,
    read,
    update,
    resource.delete,
    resource.list,
    operation,
    ...fields.map((field) => field.updateCall),
  ];
  const names = [
    ...resource.identity,
    ...variablesOf(resource.idFormat),
    ...calls.flatMap((call) => variablesOf(call?.url ?? '')),
  ];
  return [...new Set(names)].filter((name) => fieldAt(resource, name));
}

/** Whether the server gives this URL variable its value, always or when users give none. */
export function isAssignable(resource: ResourceSpec, name: string): boolean {
  const field = fieldAt(resource, name);
  const isNeeded = variablesOf(resource.create.url.split('?')[0] ?? '').includes(name);
  return field?.output === true || (field?.whenOmitted === 'keep' && !field.fallback && !isNeeded);
}

/** What the provider's settings give a URL variable that is not set. */
export function fallbackOf({ fallback, allowZone }: FieldSpec, defaults: Defaults): string {
  const setting = (fallback && defaults[fallback]) ?? '';
  if (setting !== '' || fallback !== 'region') return setting;
  return allowZone ? (defaults.zone ?? '') : (defaults.zone ?? '').replace(/-[a-z]$/, '');
}

/** A create's URL may lack the id, and would then make a resource that no later request can reach. */
function addressable(resource: ResourceSpec, identity: Identity): Identity {
  for (const name of resource.identity) {
    const value = identity[name] ?? '';
    if ((resource.read.url.includes(`{{%${name}}}`) ? value.split('/') : [value]).some(isDots))
      throw new Error(
        `${name} "${value}" cannot be put in a URL, so choose another. If state already holds it, forget it with \`pulumi state delete\``,
      );
  }
  return identity;
}

function withFallbacks(resource: ResourceSpec, found: Identity, defaults: Defaults): Identity {
  const [identity, zone] = [{ ...found }, found.zone ?? ''];
  const tellsRegion = zone === UNKNOWN || /-[a-z]$/.test(zone);
  for (const name of urlVariables(resource)) {
    const field = fieldAt(resource, name);
    const settings = name === 'region' && tellsRegion ? { zone } : defaults;
    const value =
      textOf(entry(found, name)) || (field && fallbackOf(field, settings)) || textOf(field?.defaultValue);
    if (value) identity[name] = value;
  }
  return identity;
}

/** The templates of the path that ends in a variable, and of each end of that path. */
function pathsOfParent(resource: ResourceSpec, name: string): string[] {
  const segments = namePath(resource).split('/');
  const own = segments.slice(0, segments.indexOf(`{{${name}}}`) + 1);
  return own.slice(0, -1).map((_segment, start) => own.slice(start).join('/'));
}

/** The parts of a whole path that was written where a short id goes. A parent's id may be other text too. */
function partsOfWholeName(resource: ResourceSpec, name: string, value: string): Identity {
  // Where the query holds the id, the whole path is the parent's.
  const isParent = name !== idNameOf(resource) || resource.read.url.includes('={{');
  const formats = isParent
    ? pathsOfParent(resource, name)
    : [...resource.importFormats, ...(resource.iam?.importFormats ?? [])];
  const parts = matchFirst(
    formats.filter((format) => /(^|\/)[^{/]/.test(format)),
    value,
  );
  if (parts || isParent || resource.read.url.includes(`{{%${name}}}`)) return parts ?? {};
  throw new Error(`${name} "${value}" is neither a short id nor a path like ${resource.idFormat}`);
}

/**
 * The URL variables of a configuration. The id, or a parent's, may be a whole
 * path, whose parts must then agree with the other fields. An id that the server assigns may be absent.
 */
export function resolveIdentity(resource: ResourceSpec, config: Values, defaults: Defaults): Identity {
  const found: Identity = {};
  for (const name of urlVariables(resource)) {
    const value = textOf(entry(config, name));
    if (value !== '') found[name] = value;
  }
  for (const idName of variablesOf(namePath(resource))) {
    const id = found[idName];
    if (!id?.includes('/') || fieldAt(resource, idName)?.allowSlashes) continue;
    for (const [name, part] of Object.entries(partsOfWholeName(resource, idName, id))) {
      const given = name === idName ? undefined : found[name];
      const agrees =
        given === undefined ||
        given === UNKNOWN ||
        given === part ||
        (name === 'project' && /^\d+$/.test(part));
      if (!agrees) throw new Error(`${idName} "${id}" is in ${name} "${part}", but ${name} is "${given}"`);
      found[name] = given ?? part;
    }
  }
  const identity = withFallbacks(resource, found, defaults);
  for (const name of resource.identity) {
    const field = fieldAt(resource, name);
    if (identity[name] || isAssignable(resource, name)) continue;
    throw new Error(
      `${name} is not set${field?.fallback ? `, and there is no default ${field.fallback}` : ''}`,
    );
  }
  for (const name of resource.places ?? []) {
    const given = textOf(entry(config, name)).split('/').at(-1);
    const place = given || placeByDefault(name, identity.zone ? { zone: identity.zone } : defaults);
    if (place) identity[name] = place;
  }
  return addressable(resource, identity);
}

const placeByDefault = (name: string, defaults: Defaults) =>
  fallbackOf({ name, kind: 'string', fallback: name === 'zone' ? 'zone' : 'region' }, defaults);

/** Reads an import id. Pass `formats` to read the id of an IAM resource's parent. */
export function parseImportId(
  resource: ResourceSpec,
  id: string,
  defaults: Defaults,
  formats = resource.importFormats,
): Identity {
  const parts = matchFirst(formats, id, resource.fields);
  const identity = withFallbacks(resource, parts ?? {}, defaults);
  if (parts && resource.identity.every((name) => identity[name])) return addressable(resource, identity);
  throw new Error(`"${id}" does not identify a ${resource.name}; use ${formats.join(' or ')}`);
}
