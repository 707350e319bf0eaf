import type { TargetView } from '../../build/project.js';
import type { Change, FileChange, Release } from './types.js';

/** Before 1.0.0 each kind of change moves one place to the right, which is how npm's `^` reads such versions. */
export function nextVersion(current: string, bump: Release['bump']): string {
  if (bump === 'none') return current;
  const [release = '', prerelease] = current.split(/-(.+)/);
  const parts = release.split('.').map(Number);
  const place = Math.min(2, ['major', 'minor', 'patch'].indexOf(bump) + Number(parts[0] === 0));
  // A prerelease of 2.0.0 may still break; one of 2.0.1 may not.
  if (prerelease && parts.slice(place + 1).every((part) => part === 0)) return release;
  return parts.map((part, index) => (index < place ? part : index === place ? part + 1 : 0)).join('.');
}

function changelogLine(change: Change, target: string): string {
  const label = change.breaks.includes(target) ? 'Breaking' : change.kind === 'feature' ? 'New' : 'Changed';
  const reason = label === 'Breaking' && change.acknowledged ? ` ${change.acknowledged}` : '';
  return `${label}: ${change.message.replace(/\.$/, '')}.${reason}`;
}

export function suggestRelease(
  { target, settings }: TargetView,
  changes: Change[],
  files: FileChange[],
): Release {
  const own = changes.filter(({ targets }) => targets.includes(target.name));
  const isRegenerated = files.some((file) => file.target === target.name);
  const bumps = [
    ['major', own.some(({ breaks }) => breaks.includes(target.name))],
    ['minor', own.some(({ kind }) => kind === 'feature')],
    ['patch', isRegenerated],
  ] as const;
  const bump = bumps.find(([, applies]) => applies)?.[0] ?? 'none';
  const lines = own.map((change) => changelogLine(change, target.name));
  return {
    target: target.name,
    bump,
    current: settings.version,
    next: nextVersion(settings.version, bump),
    changelog:
      bump === 'none' ? [] : lines.length > 0 ? lines : ['Changed: generated code or documentation.'],
  };
}
