// The review comment. When it is too long, diffs give way first, then whatever only repeats the findings.
import { groupBy } from '../../../compiler/collections.js';
import { counted } from '../../../compiler/diagnostics/report.js';
import { ACKNOWLEDGEMENTS_FILE, entriesFor } from '../acknowledgements.js';
import type { Change, DiffReport } from '../types.js';
import { code, fenced, folded, lengthOf, prose } from './escape.js';
import { leastRoomFor, patchSections } from './patches.js';
import { notesOf } from './notes.js';
import { COSTS, FIX_ADVICE, fixesFor, titleOf, verbOf, verdictOf } from './summary.js';

export const COMMENT_LIMIT = 65_536;
/** By this line a workflow finds its own comment again. */
export const COMMENT_MARK = '<!-- modsmith diff -->';

const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
const table = (titles: string[], rows: string[][]) =>
  [row(titles), row(titles.map(() => '---')), ...rows.map(row)].join('\n');

function effectOn(change: Change, target: string): string {
  if (!change.breaks.includes(target)) return change.targets.includes(target) ? 'safe' : '–';
  const verb =
    change.acknowledged === undefined ? `**${verbOf(change)}**` : `${verbOf(change)}, acknowledged`;
  const cost = COSTS[change.costs[target] ?? 'unknown'];
  return cost ? `${verb}: ${cost}` : verb;
}

function changeTable({ changes, releases }: DiffReport): string[] {
  const targets = releases.map(({ target }) => target);
  const rows = changes.map((change) => {
    const reason = change.acknowledged === undefined ? '' : `<br>Reason: ${prose(change.acknowledged)}`;
    const what = `${code(change.path)} ${prose(change.message.slice(change.path.length).trim())}${reason}`;
    return [what, code(change.rule), ...targets.map((target) => effectOn(change, target))];
  });
  return rows.length > 0 ? [table(['Change', 'Rule', ...targets.map(titleOf)], rows)] : [];
}

/** Paths under their parents, so that a long list repeats nothing. */
function compactPaths(paths: string[]): string {
  const byParent = groupBy(new Set(paths), (path) => path.slice(0, path.lastIndexOf('.') + 1));
  return [...byParent]
    .map(([parent, own]) => ({ parent, names: own.map((path) => path.slice(parent.length)) }))
    .map(({ parent, names }) => code(parent + (names.length > 1 ? `{${names.join(',')}}` : names.join())))
    .join(' ');
}

/** Groups in which only the paths differ, breaks first. */
function groupsOf({ changes, untested }: DiffReport): [title: string, paths: string[]][] {
  const groups = new Map<string, string[]>();
  for (const change of changes) {
    const { rule, breaks, acknowledged, path } = change;
    const effect = breaks.length === 0 ? 'safe' : `**${verbOf(change)}** ${breaks.map(titleOf).join(', ')}`;
    const title = `${code(rule)}, ${effect}${acknowledged === undefined ? '' : ', acknowledged'}`;
    if (!groups.get(title)?.push(path)) groups.set(title, [path]);
  }
  return untested.length > 0 ? [...groups, ['New fields that no example sets', untested]] : [...groups];
}

/** Every group keeps its count, even if not all of its paths are listed. */
function compactFindings(report: DiffReport, mostPaths: number): string[] {
  let left = mostPaths;
  const lines = groupsOf(report).map(([title, paths]) => {
    const listed = paths.slice(0, left);
    left -= listed.length;
    const more = listed.length < paths.length ? ` and ${paths.length - listed.length} more` : '';
    return `- ${title} (${paths.length}): ${compactPaths(listed)}${more}`;
  });
  return ['There are too many changes for a table. `modsmith diff` prints each in full.', lines.join('\n')];
}

function untestedList({ untested }: DiffReport): string[] {
  return untested.length > 0
    ? ['### New fields that no example sets', untested.map((path) => `- ${code(path)}`).join('\n')]
    : [];
}

function remedy(report: DiffReport, withEntries: boolean): string[] {
  if (!report.breaking) return [];
  const advice = `If the breaks are intended, give the reasons in ${code(ACKNOWLEDGEMENTS_FILE)}`;
  if (!withEntries) return [`${advice}.`];
  const fixes = fixesFor(report.changes);
  return [
    ...(fixes.length > 0 ? [FIX_ADVICE, fenced('yaml', fixes)] : []),
    `${advice}:`,
    fenced('yaml', entriesFor(report.changes)),
  ];
}

function versions({ releases }: DiffReport, withChangelog: boolean): string[] {
  const due = releases.filter(({ bump }) => bump !== 'none');
  if (due.length === 0) return [];
  return [
    '### Next versions',
    table(
      ['Package', 'Now', 'Next', 'Kind'],
      due.map(({ target, current, next, bump }) => [titleOf(target), current, next, bump]),
    ),
    ...(withChangelog ? [folded('Release notes', fenced('markdown', notesOf(releases)))] : []),
  ];
}

const MOST_NOTES = 10;

function opening(report: DiffReport): string[] {
  const notes = [
    ...report.notes,
    ...report.warnings.map((found) => `${ACKNOWLEDGEMENTS_FILE}: ${found.message} (${found.code}).`),
  ];
  const shown = notes.slice(0, MOST_NOTES).map((note) => `> Note: ${prose(note.slice(0, 300))}`);
  return [
    `## ${verdictOf(report)}`,
    `Compared with ${code(report.base.slice(0, 200))}.`,
    ...shown,
    ...(notes.length > MOST_NOTES ? [`> And ${counted(notes.length - MOST_NOTES, 'more note')}.`] : []),
  ];
}

/** From the fullest form to the barest. */
function* forms(report: DiffReport): Generator<string[]> {
  const [changes, untested] = [changeTable(report), untestedList(report)];
  yield [...changes, ...remedy(report, true), ...untested, ...versions(report, true)];
  const ending = [...remedy(report, false), ...versions(report, false)];
  yield [...changes, ...remedy(report, false), ...untested, ...versions(report, false)];
  for (let paths = report.changes.length + report.untested.length; paths > 0; paths = Math.floor(paths * 0.9))
    yield [...compactFindings(report, paths), ...ending];
  yield [...compactFindings(report, 0), ...ending];
}

export function formatMarkdown(report: DiffReport): string {
  const join = (blocks: string[]) => `${[...blocks, COMMENT_MARK].join('\n\n')}\n`;
  const title = report.files.length > 0 ? ['### Generated files'] : [];
  let findings: string[] = [];
  for (const form of forms(report)) {
    findings = [...opening(report), ...form, ...title];
    if (lengthOf(join(findings)) + leastRoomFor(report.files) < COMMENT_LIMIT) break;
  }
  return join([...findings, ...patchSections(report.files, COMMENT_LIMIT - 1 - lengthOf(join(findings)))]);
}
