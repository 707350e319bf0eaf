// The options that only some resources' modules have. They must agree with the runtime's modules.py.
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { allFields, childrenOf } from '../../compiler/model/walk.js';
import type { Values } from '../../core/index.js';
import { isOffered, optionName, roleOf } from './names.js';

export interface ExtraOptions {
  /** Kinds of map that can be purged. */
  roles: string[];
  hasSecrets: boolean;
  hasWriteOnly: boolean;
  /** The default of `deletion_policy`, if the module adds that option. */
  deletionPolicy?: string;
}

const offeredWithin = (owner: Resource | ModelShape): Field[] =>
  childrenOf(owner)
    .filter(isOffered)
    .flatMap((field) => [field, ...offeredWithin(field)]);

export const rolesIn = (owner: Resource | ModelShape): string[] =>
  [...new Set(offeredWithin(owner).flatMap((field) => roleOf(field) ?? []))].sort();

export const isWriteOnly = (field: Field): boolean =>
  field.returned === 'never' || (field.returned === 'unless_empty' && field.sensitive === true);

const ownPolicyField = ({ fields }: Resource) =>
  fields.find((field) => optionName(field) === 'deletion_policy');

/** The deletion policy, if by default it makes `state: absent` fail. */
function keepingPolicy(resource: Resource): string | undefined {
  const own = ownPolicyField(resource);
  if (!resource.delete || (own && !own.clientSide)) return undefined;
  const policy = own?.defaultValue ?? resource.deletionPolicyDefault;
  return policy === 'PREVENT' || policy === 'ABANDON' ? policy : undefined;
}

export const extraOptions = (resource: Resource): ExtraOptions => ({
  roles: rolesIn(resource),
  hasSecrets: allFields(resource).some((field) => field.sensitive),
  hasWriteOnly: offeredWithin(resource).some((field) => isWriteOnly(field) && !field.immutable),
  deletionPolicy: ownPolicyField(resource) ? undefined : keepingPolicy(resource),
});

/** What a task needs, beside the resource's name, to delete it. */
export const deletingOptions = (resource: Resource): Values => ({
  state: 'absent',
  ...Object.fromEntries(
    resource.fields
      .filter((field) => field.abandonWhen !== undefined && !field.hidden)
      .map((field) => [optionName(field), !field.abandonWhen]),
  ),
  ...(keepingPolicy(resource) && { deletion_policy: 'DELETE' }),
});
