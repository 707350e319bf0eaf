// Links to other resources, of which users may write any end.
import { fillName, variablesOf } from './identity.js';
import { withoutHost } from './names.js';
import type { Identity } from './spec.js';

const SCOPES = ['global', 'regions', 'zones'];

/** Puts in front of a path the part of the pattern that comes before its first segment. */
export function completeLink(pattern: string, written: string, identity: Identity): string {
  const path = pattern.startsWith('https://') ? written : withoutHost(written);
  if (/^(https?:)?\/\//.test(path)) return path;
  const [first = '', segments] = [path.split('/')[0], pattern.split('/')];
  const start = segments.findIndex(
    (one) => one === first || (SCOPES.includes(one) && SCOPES.includes(first)),
  );
  if (start >= 0)
    return (
      fillName(
        segments
          .slice(0, start)
          .map((one) => `${one}/`)
          .join(''),
        identity,
      ) + path
    );
  const last = variablesOf(pattern).at(-1) ?? '';
  return pattern.endsWith(`{{%${last}}}`) ? fillName(pattern, { ...identity, [last]: path }) : path;
}
