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

const LABELS = { deprecation: 'Deprecated', feature: 'New', notice: 'Changed' };

const wordingsIn = (change: Change, target: string) => change.wordings.filter((one) => one.target === target);

function changelogLines(change: Change, target: string): string[] {
  const label = change.breaks.includes(target) ? 'Breaking' : LABELS[change.kind];
  const reason = label === 'Breaking' && change.acknowledged ? ` ${change.acknowledged}` : '';
  return wordingsIn(change, target).map(({ note }) => `${label}: ${note}${reason}`);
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
    ['minor', own.some(({ kind }) => kind !== 'notice')],
    ['patch', isRegenerated],
  ] as const;
  const bump = bumps.find(([, applies]) => applies)?.[0] ?? 'none';
  const isBreak = (change: Change) => Number(change.breaks.includes(target.name));
  const breaksFirst = own.toSorted((a, b) => isBreak(b) - isBreak(a));
  const lines = [...new Set(breaksFirst.flatMap((change) => changelogLines(change, target.name)))];
  const steps = breaksFirst.flatMap((change) =>
    wordingsIn(change, target.name).flatMap(({ step }) => step ?? []),
  );
  return {
    target: target.name,
    bump,
    current: settings.version,
    next: nextVersion(settings.version, bump),
    changelog:
      bump === 'none' ? [] : lines.length > 0 ? lines : ['Changed: generated code or documentation.'],
    upgrade: [...new Set(steps)],
  };
}
