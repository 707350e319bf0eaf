// The sentences that every format shares.
import { counted } from '../../../compiler/diagnostics/report.js';
import { isBuiltIn } from '../../../targets/names.js';
import { targetNamed } from '../../../targets/registry.js';
import { isBlocking, type Change, type Cost, type DiffReport, type FileChange } from '../types.js';

export const titleOf = (target: string): string => (isBuiltIn(target) ? targetNamed(target).title : target);

export function verdictOf({ changes, files, notes, releases }: DiffReport): string {
  const open = changes.filter(isBlocking);
  const acknowledged = changes.filter(({ breaks }) => breaks.length > 0).length;
  const broken = releases
    .map(({ target }) => target)
    .filter((target) => open.some(({ breaks }) => breaks.includes(target)));
  const doubts = open.filter(({ uncertain }) => uncertain).length;
  const counts = [
    open.length > doubts && counted(open.length - doubts, 'breaking change'),
    doubts > 0 && `${counted(doubts, 'change')} that may break`,
  ];
  if (open.length > 0)
    return `${counts.filter(Boolean).join(' and ')}, for ${broken.map(titleOf).join(', ')}`;
  if (acknowledged > 0) return `${counted(acknowledged, 'breaking change')}, acknowledged`;
  if (notes.length > 0) return 'No breaking changes in what could be compared';
  return changes.length + files.length > 0 ? 'No breaking changes' : 'No changes';
}

export const verbOf = ({ uncertain }: Change): string => (uncertain ? 'may break' : 'breaks');

export const COSTS: Record<Cost, string> = {
  nothing: '',
  unknown: '',
  edit: 'users edit their files',
  state: 'state cannot be read',
  replace: 'the resource is replaced',
};

export const FIX_ADVICE = 'To spare users these breaks, or the worst of them, add:';

/** YAML to paste, each key under the place where it goes. */
export function fixesFor(changes: Change[]): string[] {
  const fixes = changes.filter(isBlocking).flatMap(({ fix }) => fix ?? []);
  const texts = fixes.map(
    ({ location, owner, yaml }) => `# ${location.file}:${location.line}, on ${owner}\n${yaml}`,
  );
  return [...new Set(texts)].flatMap((text) => text.split('\n'));
}

export function sizeOf(files: FileChange[]): string {
  const total = (key: 'added' | 'removed') => files.reduce((sum, file) => sum + file[key], 0);
  return `${counted(files.length, 'file')}, +${total('added')} -${total('removed')}`;
}

/** Control characters could rewrite a terminal, or start a line that is read as markup or as a workflow command. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\t]|[\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, ' ');
