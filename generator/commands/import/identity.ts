// Ansible keeps no state, so it finds a resource whose id the server assigns by other fields. It then updates or
// deletes what it finds, so only a field that names the resource will do.
import { camelCase, words } from '../../compiler/model/names.js';
import { pathOf } from '../../compiler/model/urls.js';
import type { FieldDefinition } from '../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../compiler/keys/resource.js';
import { variablesOf } from '../../core/index.js';
import { guess } from './guess.js';

const NAMES = ['shortName', 'name', 'displayName', 'title'];
const NOT_UNIQUE =
  /\b(?:not|n't)(?: (?:have to|need to|required to|necessarily|guaranteed to))?(?: be)? unique|non-?unique/i;

const isComparable = ({ type, output, ignore_read, sensitive, default_value }: FieldDefinition) =>
  type === 'String' && !output && !ignore_read && !sensitive && default_value === undefined;

/** Whether users can choose the id all the same, as with `widgetId`. Two ids may then share a name. */
function takesId({ name, parameters = [], properties = [] }: ResourceDefinition): boolean {
  const ids = words(name).map((_word, index, all) => camelCase(`${all.slice(index).join(' ')} id`));
  return [...parameters, ...properties].some(
    (field) => !field.output && ids.includes(camelCase(field.name ?? '')),
  );
}

/** `names` are those of the fields that could name it, best first. `isOwner` tells the fields that hold a parent. */
export function proposeIdentity(
  resource: ResourceDefinition,
  names = NAMES,
  isOwner = (_field: FieldDefinition) => false,
): void {
  const {
    base_url: base,
    self_link: self = `${pathOf(base)}/{{name}}`,
    parameters = [],
    properties = [],
  } = resource;
  const named = (name: string) => properties.find((field) => camelCase(field.name ?? '') === camelCase(name));
  const inUrl = variablesOf(pathOf(self));
  // The URL of an item in a list is its parent's.
  const ofItem = variablesOf(resource.id_format ?? '').filter((name) => !inUrl.includes(name));
  const isAssigned = (resource.nested_query ? ofItem : inUrl).some((name) => named(name)?.output);
  const isSettled = resource.nested_query ? resource.identity : base === self;
  if (!isAssigned || isSettled || resource.exclude_list || takesId(resource)) return;
  // A name is unique only within its parent, which the list's URL may not hold.
  const listed = variablesOf(pathOf(resource.list_url ?? base));
  if (parameters.some(({ name = '', required }) => required && !listed.includes(name))) return;
  const parent = listed.includes('parent') ? undefined : named('parent');
  const scope = parent && !parent.output ? [parent] : [];
  const key = names
    .flatMap((name) => named(name) ?? [])
    .find((field) => isComparable(field) && !NOT_UNIQUE.test(field.description ?? ''));
  if (!key || !scope.every((field) => isComparable(field) && key.required)) return;
  const identity = [...scope, ...properties.filter(isOwner), key].map(({ name = '' }) => name);
  const reason = `the server assigns the id, so the resource with this ${identity.join(' and ')} counts as ours.`;
  guess(resource, 'identity', identity, reason);
}
