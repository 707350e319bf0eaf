import type { DiffReport } from '../types.js';
import { formatMarkdown } from './markdown.js';
import { formatText } from './text.js';

export type DiffFormat = 'text' | 'markdown' | 'json';

function formatJson({ files, ...report }: DiffReport): string {
  const summaries = files.map(({ patch, ...file }) => file);
  return `${JSON.stringify({ version: 1, ...report, files: summaries }, undefined, 2)}\n`;
}

export function formatDiff(report: DiffReport, format: DiffFormat): string {
  return { text: formatText, markdown: formatMarkdown, json: formatJson }[format](report);
}
