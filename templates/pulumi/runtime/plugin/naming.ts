import { randomBytes } from 'node:crypto';
import { fieldAt, validate, type ResourceSpec } from '../../../../generator/core/index.js';

const SUFFIX_LENGTH = 7;
const DEFAULT_MAX_LENGTH = 255;

export interface Naming {
  logicalName: string;
  /** The same seed gives the same name, which update plans rely on. */
  seed: Uint8Array;
  /** From the stack's `pulumi:autonaming` setting. */
  proposal?: { name: string; mode: 'propose' | 'enforce' | 'disable' };
}

/** The logical name and a random suffix, in lower case if the field needs that. Nothing if auto-naming is off. */
export function generateName(
  resource: ResourceSpec,
  fieldName: string,
  { logicalName, seed, proposal }: Naming,
): string | undefined {
  if (proposal?.mode === 'disable') return undefined;
  if (proposal?.mode === 'enforce') return proposal.name;
  const suffix = Buffer.from(seed.length >= SUFFIX_LENGTH ? seed : randomBytes(SUFFIX_LENGTH))
    .toString('hex')
    .slice(0, SUFFIX_LENGTH);
  const name = proposal?.name ?? `${logicalName}-${suffix}`;
  const limits = (fieldAt(resource, fieldName)?.validations ?? []).map(
    ({ maxLength }) => maxLength ?? Infinity,
  );
  const limit = Number.isFinite(Math.min(...limits)) ? Math.min(...limits) : DEFAULT_MAX_LENGTH;
  if (name.length > limit)
    throw new Error(
      `the generated name "${name}" has more than ${limit} characters; shorten the resource's name, or set ${fieldName}`,
    );
  const isValid = (candidate: string) =>
    !validate(resource, { [fieldName]: candidate }).some(({ path }) => path[0] === fieldName);
  return (
    [name, name.toLowerCase(), name.replaceAll('-', '_'), name.toLowerCase().replaceAll('-', '_')].find(
      isValid,
    ) ?? name
  );
}
