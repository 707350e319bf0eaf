// Judges what a server answered: whether it holds what was asked for, and whose resource it shows.
import { isReservedKey } from './cloud.js';
import { apiPathOf, decode } from './convert.js';
import { equivalent } from './equivalence.js';
import { isEmptyReply, isServerEntry } from './ownership.js';
import { reconcile } from './reconcile.js';
import type { FieldSpec, Identity, ResourceSpec, Values } from './spec.js';
import { asList, asObject, entry, fieldAt, getPath, isZero, textOf, type Maybe } from './values.js';

export const MARKS_OF_A_RESOURCE = ['name', 'id', 'selfLink', 'kind', 'etag'];
const LISTS_OF_THE_UNREACHED = ['unreachable', 'unreachables', 'unreachableLocations', 'missingZones'];

export const holdsAny = (reply: Values, paths: string[]) =>
  paths.some((path) => getPath(reply, path) !== undefined);

export function holdsResource(resource: ResourceSpec, reply: Values): boolean {
  // Only a decoder knows what its replies look like.
  if (resource.decoder) return !isZero(reply);
  const paths = resource.fields.map((field) => field.readPath ?? apiPathOf(field));
  return holdsAny(reply, [...MARKS_OF_A_RESOURCE, ...paths]);
}

export const holdsOperation = (reply: Values): boolean => holdsAny(reply, ['name', 'done', 'status']);

/** Even a policy without grants has an etag. */
export const holdsPolicy = (reply: Values): boolean => holdsAny(reply, ['etag', 'bindings']);

/** The locations whose items a page of a list lacks. */
export const unreachedBy = (page: Values): string[] =>
  LISTS_OF_THE_UNREACHED.flatMap((key) => asList(entry(page, key)).map(textOf));

/** Finds what a plan would let be, but a create would not have made: others' labels, and settings off their defaults. */
function holdsOthersChoice(fields: FieldSpec[], config: Maybe, current: Maybe): boolean {
  return fields.some((field) => {
    const [wanted, held] = [entry(config, field.name), entry(current, field.name)];
    if (field.output || isEmptyReply(field, held)) return false;
    if (field.role)
      return Object.entries(asObject(held)).some(
        ([key, value]) =>
          entry(wanted, key) === undefined && !isReservedKey(key) && !isServerEntry(field, key, value),
      );
    if (field.serverDefault !== undefined)
      return isZero(wanted) && !equivalent(field, field.serverDefault, held);
    return (
      holdsOthersChoice(field.fields ?? [], wanted, held) ||
      asList(held).some((item, index) =>
        holdsOthersChoice(field.item?.fields ?? [], asList(wanted)[index], item),
      )
    );
  });
}

/** Whether the configuration gives any of the fields that find a resource in its list. */
export const hasKey = ({ findBy = [], list }: ResourceSpec, config: Values): boolean =>
  list !== undefined && findBy.some((path) => getPath(config, path) !== undefined);

/** Whether a listed resource has the configuration's values in those fields. */
export function hasSameKey(
  resource: ResourceSpec,
  config: Values,
  live: Values,
  identity: Identity,
): boolean {
  const held = decode(resource, live, identity);
  return (resource.findBy ?? []).every((path) => {
    const field = fieldAt(resource, path);
    if (!field || field.output || field.urlOnly || resource.identity.includes(path)) return true;
    return equivalent(field, getPath(config, path) ?? field.defaultValue, getPath(held, path));
  });
}

/** Whether `live` is just what creating `config` makes, before any toggle is set. */
export function isAsCreated(
  resource: ResourceSpec,
  config: Values,
  live: Values,
  identity: Identity,
): boolean {
  const current = decode(resource, live, identity);
  const versions = { config, previous: config, current, omitted: 'reset' as const };
  return (
    reconcile(resource, versions, identity).changes.every(({ path }) =>
      resource.fields.some((field) => field.name === path[0] && (field.toggle ?? field.updateOnly)),
    ) &&
    !resource.fields.some((field) => field.toggle && entry(current, field.name)) &&
    !holdsOthersChoice(resource.fields, config, current)
  );
}
