// Writes an entry's keys into a converted resource.
import type { FieldDefinition } from '../../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import { lowerFirst } from '../../../../compiler/model/names.js';
import { isMapping, type Mapping } from '../../../../formats/magic-modules/folder.js';
import type { Entry } from './entries.js';

/** Stands for the resource's name in camelCase. */
const OWN_NAME = '<resource>';
const FIELD_LISTS = ['parameters', 'virtual_fields', 'properties'] as const;
const GROWING_LISTS = new Set<string>([...FIELD_LISTS, 'rules', 'retry_on', 'server_added', 'never_sent']);

/** Mappings merge and null removes. A list replaces another, unless several hooks may each add to it. */
export function merge(target: Mapping, patch: Mapping): Mapping {
  for (const [key, value] of Object.entries(patch)) {
    const held = target[key];
    if (value === null) Reflect.deleteProperty(target, key);
    else if (Array.isArray(value) && Array.isArray(held) && GROWING_LISTS.has(key))
      held.push(...(value as []));
    else if (!isMapping(value)) target[key] = value;
    else if (typeof held === 'string' && /^(item|value)_type$/.test(key))
      target[key] = merge({ type: held }, value);
    else target[key] = merge(isMapping(held) ? held : {}, value);
  }
  return target;
}

function propertiesOf(field: FieldDefinition | string | undefined): FieldDefinition[] {
  if (typeof field !== 'object') return [];
  return field.properties ?? propertiesOf(field.item_type ?? field.value_type);
}

interface Place {
  field: FieldDefinition;
  list: FieldDefinition[];
}

/** A path does not name the flattened objects that it passes through. */
function placesIn(list: FieldDefinition[]): Place[] {
  return list.flatMap((field) => [
    { field, list },
    ...(field.flatten_object ? placesIn(propertiesOf(field)) : []),
  ]);
}

export function findField(resource: ResourceDefinition, path: string): Place | undefined {
  let candidates = FIELD_LISTS.flatMap((key) => placesIn(resource[key] ?? []));
  let found: Place | undefined;
  for (const name of path.split('.')) {
    found = candidates.findLast(({ field }) => field.name === name);
    candidates = placesIn(propertiesOf(found?.field));
  }
  return found;
}

/** `gapFields` are the paths of the fields that have the entry's gaps. Returns why the entry does not fit, if so. */
export function applyEntry(
  resource: ResourceDefinition,
  entry: Entry,
  gapFields: string[],
): string | undefined {
  const own = <T>(patch: T) =>
    JSON.parse(JSON.stringify(patch).replaceAll(OWN_NAME, lowerFirst(resource.name))) as T;
  const patches: [string, Mapping | null][] = [
    ...(entry.field === undefined ? [] : [...new Set(gapFields)]).map((path): [string, Mapping | null] => [
      path,
      entry.field ?? null,
    ]),
    ...Object.entries(entry.fields ?? {}),
  ];
  for (const [path, patch] of patches) {
    const place = findField(resource, path);
    if (!place) return `It has no field ${path}`;
    if (patch) merge(place.field as Mapping, own(patch));
    else place.list.splice(place.list.indexOf(place.field), 1);
  }
  merge(resource, own(entry.resource ?? {}));
  for (const key of FIELD_LISTS) if (resource[key]?.length === 0) Reflect.deleteProperty(resource, key);
  return undefined;
}
