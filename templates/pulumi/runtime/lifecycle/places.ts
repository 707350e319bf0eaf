// The provider's project, region and zone place a new resource. They never move one that exists.
import {
  equivalent,
  UNKNOWN,
  type Defaults,
  type Identity,
  type ResourceSpec,
} from '../../../../generator/core/index.js';

/** The settings that would put a resource where it is. */
export function placesOf({ fields }: ResourceSpec, identity: Identity): Defaults {
  return Object.fromEntries(
    fields.flatMap(({ name, fallback }) => (fallback && identity[name] ? [[fallback, identity[name]]] : [])),
  );
}

/** A check is not shown where an existing resource is, and must not ask for it. */
export function placesForCheck(places: Defaults, isNew: boolean): Defaults {
  const { project = UNKNOWN, region = UNKNOWN, zone = UNKNOWN } = places;
  return isNew ? places : { project, region, zone };
}

/** Compares one part of two identities. A project's number may stand for any id. */
export const mayBeSame = (name: string, a: Identity, b: Identity): boolean =>
  equivalent({ kind: 'string', compare: name === 'project' ? name : undefined }, a[name], b[name]);
