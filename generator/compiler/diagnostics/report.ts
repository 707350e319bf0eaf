import { join, relative } from 'node:path';
import type { Diagnostic } from './diagnostic.js';

export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Sorted by place, each once: a mistake in a named type is found again at every use. */
export function tidy(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map(
    diagnostics.map((found) => [JSON.stringify([found.location, found.code, found.message]), found]),
  );
  return [...unique.values()].sort(
    ({ location: a }, { location: b }) => byText(a.file, b.file) || a.line - b.line || a.column - b.column,
  );
}

/** A path from the root as the user can open it from the current folder. */
export function displayPath(root: string, file: string): string {
  const path = relative(process.cwd(), join(root, file));
  return path.startsWith('..') ? join(root, file) : path;
}

const EXCERPT_WIDTH = 160;

// Control characters in a source line could rewrite the terminal.
const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ');

function excerpt(sourceLine: string, line: number, column: number): string[] {
  const from = Math.max(0, column - EXCERPT_WIDTH + 20);
  const gutter = ' '.repeat(String(line).length);
  return [
    `  ${line} | ${printable(sourceLine.slice(from, from + EXCERPT_WIDTH))}`,
    `  ${gutter} | ${' '.repeat(Math.max(0, column - 1 - from))}^`,
  ];
}

export function formatDiagnostic(diagnostic: Diagnostic, root: string): string {
  const { location, severity, code, message, suggestion, sourceLine } = diagnostic;
  return [
    `${displayPath(root, location.file)}:${location.line}:${location.column}: ${severity} [${code}] ${printable(message)}`,
    ...(sourceLine === undefined ? [] : excerpt(sourceLine, location.line, location.column)),
    ...(suggestion ? [`  ${printable(suggestion)}`] : []),
  ].join('\n');
}

const escapeData = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Also a breaking change, which has its rule for a code. */
export type Annotation = Omit<Diagnostic, 'code'> & { code: string };

/** A workflow command that GitHub shows beside the line. */
export function formatAnnotation(diagnostic: Annotation, root: string): string {
  const { location, severity, code, message, suggestion } = diagnostic;
  const place = `file=${escapeProperty(displayPath(root, location.file))},line=${location.line},col=${location.column}`;
  return `::${severity} ${place},title=${escapeProperty(code)}::${escapeData([message, suggestion].filter(Boolean).join(' '))}`;
}
