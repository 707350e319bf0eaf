import { error, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import type { NameClaim } from '../targets/kit/target.js';

/** Names that two owners want in one target's package. */
export function clashes(target: string, claims: NameClaim[]): Diagnostic[] {
  const owners = new Map<string, NameClaim>();
  return claims.flatMap((claim) => {
    const key = `${claim.scope} ${claim.name}`;
    const other = owners.get(key);
    owners.set(key, other ?? claim);
    if (!other) return [];
    const message = `In ${target}, ${claim.owner} and ${other.owner} would both have the ${claim.scope} "${claim.name}"`;
    return [
      error('name-collision', claim.location, message, `Rename one, here or in its ${target}.yaml override.`),
    ];
  });
}
