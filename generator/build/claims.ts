import { diagnostic, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import type { NameClaim } from '../targets/kit/target.js';

/** Names that two owners want in one target's package. */
export function clashes(target: string, claims: NameClaim[]): Diagnostic[] {
  const owners = new Map<string, NameClaim>();
  return claims.flatMap((claim) => {
    const key = `${claim.scope} ${claim.name}`;
    const other = owners.get(key);
    owners.set(key, other ?? claim);
    if (!other) return [];
    const { scope, name, owner: first, location } = claim;
    return diagnostic('name-collision/target', location, { target, scope, name, first, second: other.owner });
  });
}
