// Keeps text from definitions inert in GitHub's Markdown.
import { printable } from './summary.js';

const ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

/** GitHub finds mentions, issue numbers, emoji and links after unescaping, so a word joiner breaks those up. */
export function prose(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]|~$!]/g, '\\$&')
    .replace(/[<>&]/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(/[@#]|:(?=\S)|\bwww(?=\.)|\bGH(?=-\d)/gi, '$&\u2060');
}

/** A code span that also works in a table. Only a folder's name can hold what is replaced. */
export const code = (text: string): string => `\`${printable(text).replace(/[`|\\<]/g, '_')}\``;

export function fenced(language: string, lines: string[]): string {
  const text = lines.map(printable).join('\n');
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** GitHub counts characters, which are never more than bytes. */
export const lengthOf = (text: string): number => Buffer.byteLength(text);
