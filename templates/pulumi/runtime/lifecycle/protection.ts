// What a resource's own arguments say about deleting it.
import {
  entry,
  fieldAt,
  type FieldSpec,
  type ResourceSpec,
  type Values,
} from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';

export const DELETION_POLICY = 'deletionPolicy';

/** The argument that forbids a delete, and the value that would allow it. */
export interface Guard {
  name: string;
  lifted: string;
}

export function fateOf(
  resource: ResourceSpec,
  values: Values,
  settings: Settings,
): 'DELETE' | 'ABANDON' | Guard {
  const field = fieldAt(resource, DELETION_POLICY);
  const policy =
    field?.clientSide && (entry(values, field.name) ?? settings.text(DELETION_POLICY) ?? field.defaultValue);
  if (policy === 'ABANDON') return policy;
  if (policy === 'PREVENT') return { name: DELETION_POLICY, lifted: 'DELETE' };
  const isOn = ({ name, defaultValue }: FieldSpec) => (entry(values, name) ?? defaultValue) === true;
  if (resource.fields.some((one) => one.abandonWhen === isOn(one))) return 'ABANDON';
  const guard = resource.fields.find((one) => one.blocksDelete && isOn(one));
  return guard ? { name: guard.name, lifted: 'false' } : 'DELETE';
}

/** Claimed for each resource of the program: its fate, or an empty text if it is protected. */
export const fateKey = (urn: string): string => `fate of ${urn}`;
