import { groupBy } from '../../compiler/collections.js';
import { describeLeft } from '../../live/ledger.js';
import { wasSkipped, type Check, type Verification } from './results.js';

const indented = (text: string) => text.replace(/^(?=.)/gm, '    ');
const titleOf = ({ target, resource, kind, name }: Check) => `${target}: ${resource}, ${kind} ${name}`;

function cell(checks: Check[]): string {
  if (checks.length === 0) return '-';
  const failedSteps = [...new Set(checks.flatMap((check) => check.failure?.step ?? []))];
  if (failedSteps.length > 0) return `FAILED (${failedSteps.join(', ')})`;
  const ran = checks.filter((check) => !wasSkipped(check)).length;
  return `${ran > 0 ? `ok (${ran})` : 'skipped'}${checks.some((check) => check.skipped.length > 0) ? '*' : ''}`;
}

function table(checks: Check[]): string {
  const targets = [...new Set(checks.map(({ target }) => target))];
  const rowOf = ({ resource, kind }: Check) => (kind === 'hook' ? `${resource} hooks` : resource);
  const rows = [...new Set(checks.map(rowOf))].sort().map((row) => {
    const inRow = checks.filter((check) => rowOf(check) === row);
    return [row, ...targets.map((target) => cell(inRow.filter((check) => check.target === target)))];
  });
  const lines = [['Resource', ...targets], ...rows];
  const widthOf = (column: number) => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  const padded = (line: string[]) => line.map((text, column) => text.padEnd(widthOf(column)));
  return lines.map((line) => padded(line).join('  ').trimEnd()).join('\n');
}

/** Checks with the same text are listed together, since one broken build fails them all. */
const grouped = (checks: Check[], textOf: (check: Check) => string) =>
  [...groupBy(checks, textOf)].filter(([text]) => text);

function failures(checks: Check[]): string[] {
  const details = ({ failure }: Check) =>
    [failure?.message, failure?.folder && `Files: ${failure.folder}`].filter(Boolean).join('\n');
  return grouped(checks, details).map(([text, group]) =>
    [...group.map((check) => `FAILED ${titleOf(check)}, at ${check.failure?.step}`), indented(text)].join(
      '\n',
    ),
  );
}

export const skipsOf = ({ skipped }: Check): string =>
  skipped.map(({ step, reason }) => `No ${step} step: ${reason}`).join('\n');

function skips(checks: Check[]): string[] {
  return grouped(checks, skipsOf).map(([text, group]) =>
    [...group.map((check) => `* ${titleOf(check)}`), indented(text)].join('\n'),
  );
}

export function formatVerification(verification: Verification): string {
  const { checks, traffic, folder, against = 'the emulator', left = [] } = verification;
  if (checks.length === 0) return 'There is nothing to upgrade: the base has none of these resources.';
  const failed = checks.filter((check) => check.failure).length;
  const skipped = checks.filter((check) => wasSkipped(check) && !check.failure).length;
  const summary = [
    ...Object.entries(traffic)
      .filter(([, { faults }]) => faults > 0)
      .map(
        ([target, { requests, faults }]) => `${target}: ${faults} of ${requests} requests were made to fail.`,
      ),
    `${checks.length - failed - skipped} passed, ${failed} failed, ${skipped} skipped, against ${against}.`,
    ...(left.length > 0 ? [describeLeft(left)] : []),
    ...(folder ? [`The working files are in ${folder}.`] : []),
  ];
  return [...failures(checks), ...skips(checks), table(checks), summary.join('\n')].join('\n\n');
}
