import type { DiffReport } from '../types.js';
import { formatMarkdown } from './markdown.js';
import { formatNotes } from './notes.js';
import { formatText } from './text.js';

export type DiffFormat = 'text' | 'markdown' | 'json' | 'notes';

function formatJson({ files, ...report }: DiffReport): string {
  const summaries = files.map(({ patch, ...file }) => file);
  const changes = report.changes.map(({ wordings, ...change }) => change);
  return `${JSON.stringify({ version: 1, ...report, changes, files: summaries }, undefined, 2)}\n`;
}

export function formatDiff(report: DiffReport, format: DiffFormat): string {
  return { text: formatText, markdown: formatMarkdown, json: formatJson, notes: formatNotes }[format](report);
}
