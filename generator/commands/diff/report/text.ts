import { groupBy } from '../../../compiler/collections.js';
import { ACKNOWLEDGEMENTS_FILE, entriesFor } from '../acknowledgements.js';
import type { Change, DiffReport } from '../types.js';
import { COSTS, FIX_ADVICE, fixesFor, printable, sizeOf, verbOf, verdictOf } from './summary.js';

function changeLines(change: Change): string[] {
  const { rule, message, breaks, targets, acknowledged } = change;
  const harmless = targets.filter((target) => !breaks.includes(target));
  const effects = [
    ...[...groupBy(breaks, (target) => COSTS[change.costs[target] ?? 'unknown'])].map(
      ([cost, own]) => `${verbOf(change)} ${own.join(', ')}${cost && `: ${cost}`}`,
    ),
    harmless.length > 0 && `harmless in ${harmless.join(', ')}`,
  ];
  return [
    `[${rule}] ${message}`,
    `    ${effects.filter(Boolean).join('; ')}`,
    ...(acknowledged ? [`    acknowledged: ${acknowledged}`] : []),
  ];
}

export function formatText(report: DiffReport): string {
  const { changes, untested, releases, files, notes } = report;
  const titled = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines] : []);
  const versions = releases
    .filter(({ bump }) => bump !== 'none')
    .flatMap(({ target, current, next, bump, changelog }) => [
      `  ${target}: ${current} -> ${next} (${bump}); ${sizeOf(files.filter((file) => file.target === target))}`,
      ...changelog.map((line) => `    - ${line}`),
    ]);
  const sections = [
    [`${verdictOf(report)} (compared with ${report.base}).`, ...notes.map((note) => `Note: ${note}`)],
    changes.flatMap(changeLines),
    titled(
      'New fields that no example sets:',
      untested.map((path) => `  - ${path}`),
    ),
    titled('Next versions:', versions),
    titled(FIX_ADVICE, fixesFor(changes)),
    report.breaking
      ? [`If the breaks are intended, give the reasons in ${ACKNOWLEDGEMENTS_FILE}:`, ...entriesFor(changes)]
      : [],
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n')}\n`;
}
