// Each package's release notes and upgrade guide, in Markdown.
import type { DiffReport, Release } from '../types.js';
import { printable, titleOf } from './summary.js';

export function notesOf(releases: Release[]): string[] {
  return releases
    .filter(({ bump }) => bump !== 'none')
    .flatMap(({ target, current, changelog, upgrade }) => [
      '',
      `## ${titleOf(target)}`,
      '',
      ...changelog.map((line) => `- ${line}`),
      ...(upgrade.length > 0 ? ['', `### Upgrading from ${current}`, ''] : []),
      ...upgrade.map((step, index) => `${index + 1}. ${step}`),
    ])
    .slice(1);
}

export const formatNotes = ({ releases }: DiffReport): string =>
  `${notesOf(releases).map(printable).join('\n') || 'No package has changed.'}\n`;
