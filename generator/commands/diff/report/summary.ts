// The sentences that every format shares.
import { counted } from '../../../compiler/diagnostics/report.js';
import { targetNamed } from '../../../targets/registry.js';
import { isBlocking, type DiffReport, type FileChange } from '../types.js';

export const titleOf = (target: string): string => targetNamed(target).title;

export function verdictOf({ changes, files, notes, releases }: DiffReport): string {
  const open = changes.filter(isBlocking);
  const acknowledged = changes.filter((change) => change.acknowledged !== undefined).length;
  const broken = releases
    .map(({ target }) => target)
    .filter((target) => open.some(({ breaks }) => breaks.includes(target)));
  if (open.length > 0)
    return `${counted(open.length, 'breaking change')}, for ${broken.map(titleOf).join(', ')}`;
  if (acknowledged > 0) return `${counted(acknowledged, 'breaking change')}, acknowledged`;
  if (notes.length > 0) return 'No breaking changes in what could be compared';
  return changes.length + files.length > 0 ? 'No breaking changes' : 'No changes';
}

export function sizeOf(files: FileChange[]): string {
  const total = (key: 'added' | 'removed') => files.reduce((sum, file) => sum + file[key], 0);
  return `${counted(files.length, 'file')}, +${total('added')} -${total('removed')}`;
}

/** Control characters could rewrite a terminal, or start a line that is read as markup or as a workflow command. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\t]|[\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu, ' ');
