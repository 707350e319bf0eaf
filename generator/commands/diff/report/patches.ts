// Each target's generated diff, folded, in whatever room the findings leave.
import { groupBy } from '../../../compiler/collections.js';
import { counted } from '../../../compiler/diagnostics/report.js';
import type { FileChange } from '../types.js';
import { fenced, folded, lengthOf } from './escape.js';
import { sizeOf, titleOf } from './summary.js';

const LONGEST_LINE = 400;
/** For the fold, the fence and the line that says what was cut. */
const FRAME_LENGTH = 250 + 2 * LONGEST_LINE;

/** Splits the room evenly. What a small part leaves goes to the larger ones. */
function shares(needs: number[], room: number): number[] {
  const given = needs.map(() => 0);
  const bySize = needs.map((need, index) => ({ need, index })).sort((a, b) => a.need - b.need);
  bySize.forEach(({ need, index }, position) => {
    given[index] = Math.min(need, Math.floor(room / (bySize.length - position)));
    room -= given[index];
  });
  return given;
}

const sizeOfLines = (lines: string[]) => lines.reduce((sum, line) => sum + lengthOf(line) + 1, 0);

function linesOf({ path, state, patch }: FileChange): string[] {
  return [
    `--- ${state === 'added' ? '/dev/null' : `a/${path}`}`,
    `+++ ${state === 'removed' ? '/dev/null' : `b/${path}`}`,
    ...(patch ?? ['@@ rewritten @@']),
  ].map((line) =>
    line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).replace(/\p{Cs}$/u, '')}…` : line,
  );
}

function firstLines(lines: string[], room: number): string[] {
  let left = room;
  const end = lines.findIndex((line) => (left -= lengthOf(line) + 1) < 0);
  return end < 0 ? lines : lines.slice(0, end);
}

/** A file gets at least this much or nothing, since a few lines of each of a thousand files tell nothing. */
const LEAST_OF_A_FILE = 1500;

function section(target: string, files: FileChange[], patches: string[][], room: number): string {
  let left = room;
  const chosen = patches.filter((lines) => {
    const least = Math.min(sizeOfLines(lines), LEAST_OF_A_FILE);
    return least <= left && (left -= least) >= 0;
  });
  const rooms = shares(chosen.map(sizeOfLines), room);
  const shown = chosen.flatMap((lines, index) => firstLines(lines, rooms[index] ?? 0));
  const cut = patches.reduce((sum, lines) => sum + lines.length, 0) - shown.length;
  const parts = [
    shown.length > 0 && fenced('diff', shown),
    cut > 0 && `${counted(cut, 'line')} cut to fit. The whole diff is in out/${target}/.`,
  ];
  return folded(`${titleOf(target)}: ${sizeOf(files)}`, parts.filter(Boolean).join('\n\n'));
}

export const leastRoomFor = (files: FileChange[]): number =>
  new Set(files.map(({ target }) => target)).size * FRAME_LENGTH;

export function patchSections(files: FileChange[], room: number): string[] {
  const byTarget = groupBy(files, ({ target }) => target);
  const groups = [...byTarget].map(([target, own]) => ({ target, own, patches: own.map(linesOf) }));
  const rooms = shares(
    groups.map(({ patches }) => sizeOfLines(patches.flat())),
    Math.max(0, room - leastRoomFor(files)),
  );
  return groups.map(({ target, own, patches }, index) => section(target, own, patches, rooms[index] ?? 0));
}
