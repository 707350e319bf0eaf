// Names the grants that a step takes away without the program's diff showing it.
import { messageOf } from '../../../../generator/core/failures.js';
import { containsUnknown, type Identity, type ResourceSpec } from '../../../../generator/core/index.js';
import { PREVIEW_MINUTES, type Context } from './handler.js';
import { grantsOf, readPolicy, type Grant } from './policy.js';

export const describeGrants = (grants: Grant[]): string =>
  grants
    .map(({ role, member, condition }) => `${role} for ${member}${condition ? ' (with a condition)' : ''}`)
    .join(', ');

/** Warns with `sentence` of the grants that `isLost` picks, or of a policy that cannot be read. */
export async function warnOfGrants(
  context: Context,
  parent: ResourceSpec,
  identity: Identity,
  isLost: (grant: Grant) => boolean,
  sentence: (grants: string) => string,
): Promise<void> {
  if (containsUnknown(identity)) return;
  const lost = await readPolicy(context.connect(identity, PREVIEW_MINUTES), parent, identity).then(
    (policy) => describeGrants(grantsOf(policy).filter(isLost)),
    (cause: unknown) => `whichever it has, which cannot be read (${messageOf(cause)})`,
  );
  if (lost) await context.log('warning', sentence(lost));
}
