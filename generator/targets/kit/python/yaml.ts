// Writes YAML that is clean as it stands, reads the same in YAML 1.1, and can sit in a raw Python string.
import { dump } from 'js-yaml';
import { rememberedLately } from '../../../compiler/collections.js';
import type { Value } from '../../../core/index.js';
import { unicodeEscape } from '../shared.js';

export type Yaml = Value | readonly Yaml[] | { readonly [key: string]: Yaml | undefined };

const WIDTH = 108;
// Ansible's checks refuse typographic quotes, and linters refuse invisible characters and spaces at a line's end.
const ESCAPED = /[^\n -~\p{L}\p{N}]/gu;
const NEEDS_QUOTES = /[^ -~\p{L}\p{N}]|"""| {2}|^ | $/u;
const TEMPLATE_SYNTAX = /\{[{%#]/;
/** A line break stands for one space, so only a lone space can become one. */
const QUOTED_WORDS = /(.{30,90}|.{30,}?)(?:(?<![ \\]) (?! )|$)/gy;
/** Text that no version of YAML reads as anything else: its keywords are shorter, and its numbers start otherwise. */
const PLAIN = /^[A-Za-z](?:[!"$-9;-~]| (?=[!-~])|:(?=[!-~])){5,}$/;
/** However deep a text stands, it gets this many columns. */
const NARROWEST = 40;

/** js-yaml knows which scalars need quotes. */
const dumped = (value: Yaml): string => dump(value, { lineWidth: -1, quoteStyle: 'double' }).trimEnd();

/** On one line. */
export const yamlText = rememberedLately((text) => {
  if (NEEDS_QUOTES.test(text)) return JSON.stringify(text).replace(ESCAPED, unicodeEscape);
  return PLAIN.test(text) ? text : dumped(text);
});

function foldedLines(text: string, width: number): string[] {
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > width) {
    const before = text.lastIndexOf(' ', start + width);
    const end = before > start ? before : text.indexOf(' ', start + width);
    if (end < 0) break;
    lines.push(text.slice(start, end));
    start = end + 1;
  }
  return [...lines, text.slice(start)];
}

const isList = (value: Yaml): value is readonly Yaml[] => Array.isArray(value);

/** Lays out blocks itself, since js-yaml takes several times as long over thousands of pages of docs. */
class Writer {
  constructor(
    private readonly margin: string,
    private readonly isTask: boolean,
  ) {}

  /** Each line but the first starts with the margin and the indent. Empty for an empty collection. */
  block(value: Yaml & object, indent: string): string {
    const [inner, separator] = [`${indent}  `, `\n${this.margin}${indent}`];
    if (isList(value)) return value.map((item) => `-${this.value(item, '-', inner)}`).join(separator);
    let text = '';
    for (const [name, item] of Object.entries(value)) {
      if (item === undefined) continue;
      const key = `${this.tag(name)}${yamlText(name)}:`;
      text += `${text && separator}${key}${this.value(item, key, inner)}`;
    }
    return text;
  }

  private tag(text: string): string {
    return this.isTask && TEMPLATE_SYNTAX.test(text) ? '!unsafe ' : '';
  }

  /** What follows a key or a dash. */
  private value(value: Yaml, lead: string, indent: string): string {
    if (typeof value === 'string') return ` ${this.tag(value)}${this.text(value, lead, indent)}`;
    if (typeof value === 'boolean' || Number.isSafeInteger(value)) return ` ${JSON.stringify(value)}`;
    if (typeof value !== 'object' || value === null) return ` ${dumped(value)}`;
    const block = this.block(value, indent);
    if (!block) return isList(value) ? ' []' : ' {}';
    return lead === '-' ? ` ${block}` : `\n${this.margin}${indent}${block}`;
  }

  private text(text: string, lead: string, indent: string): string {
    const start = `\n${this.margin}${indent}`;
    const width = Math.max(NARROWEST, WIDTH - indent.length);
    if (text.length > width && text.includes(' ') && !NEEDS_QUOTES.test(text))
      return `>-${start}${foldedLines(text, width).join(start)}`;
    const line = yamlText(text);
    if (!line.startsWith('"') || indent.length + lead.length + line.length <= WIDTH + 1) return line;
    const taken = lead === '-' ? '' : '.'.repeat(lead.length + 1);
    return (taken + line).replace(QUOTED_WORDS, `$1${start}`).slice(taken.length).trimEnd();
  }
}

/** The lines of a mapping or list. Undefined entries are left out. */
export function yamlBlock(value: Yaml & object, indent = ''): string {
  const text = new Writer(indent, false).block(value, '');
  return text && `${indent}${text}\n`;
}

/** Tasks or plays, in which text that looks like a Jinja template is marked as not being one. */
export const yamlTasks = (tasks: readonly Yaml[]): string =>
  tasks.map((task) => `${new Writer('', true).block([task], '')}\n`).join('\n');

/** Comment lines, or nothing for no text. */
export const yamlComment = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(ESCAPED, unicodeEscape)
    .replaceAll('"""', '\\"\\"\\"')
    .replace(/(.{1,100}|\S+)(?: |$)/gy, '# $1\n');
