// The provider's project, region and zone place a new resource. They never move one that exists.
import {
  equivalent,
  resolveIdentity,
  UNKNOWN,
  type Defaults,
  type Identity,
  type ResourceSpec,
} from '../../../../generator/core/index.js';
import type { Prior } from './handler.js';

/** The settings that would put a resource where it is. */
export function placesOf({ fields }: ResourceSpec, identity: Identity): Defaults {
  return Object.fromEntries(
    fields.flatMap(({ name, fallback }) => (fallback && identity[name] ? [[fallback, identity[name]]] : [])),
  );
}

/** Names may have changed since a memo was written, but the id still holds every URL variable, in its place. */
export function storedIdentity(
  resource: ResourceSpec,
  { memo: { identity } }: Prior,
  places: Defaults,
  readId: (defaults: Defaults) => Identity,
): Identity {
  if (!identity) return readId(places);
  if (resource.identity.every((name) => identity[name])) return identity;
  try {
    return readId({});
  } catch {
    // The id is from before the URL gained a variable, which then has its `default_value`.
    return resolveIdentity(resource, identity, {});
  }
}

/** A check is not shown where an existing resource is, and must not ask for it. */
export function placesForCheck(places: Defaults, isNew: boolean): Defaults {
  const { project = UNKNOWN, region = UNKNOWN, zone = UNKNOWN } = places;
  return isNew ? places : { project, region, zone };
}

/** Compares one part of two identities. A project's number may stand for any id. */
export const mayBeSame = (name: string, a: Identity, b: Identity): boolean =>
  equivalent({ kind: 'string', compare: name === 'project' ? name : undefined }, a[name], b[name]);
