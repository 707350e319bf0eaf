// Writes definitions as a person would lay them out. The YAML library cannot emit comments or blank lines.
import { DUMP_SCHEMA, strTag } from 'js-yaml';

const WIDTH = 110;
const INDENT = '  ';
/** Top-level lists whose items are set apart by blank lines. */
const SECTIONS = new Set(['types', 'resources', 'lookups']);
const UNPRINTABLE = /[^\n\P{C}]|[\u2028\u2029]/u;

const comments = new WeakMap<object, Map<string | undefined, string[]>>();

/** Puts a comment above `owner[key]`, or above the owner itself. A copy of the owner does not keep it. */
export function comment<T extends object>(owner: T, text: string, key?: keyof T & string): T {
  const byKey = comments.get(owner) ?? new Map<string | undefined, string[]>();
  comments.set(owner, byKey.set(key, [...(byKey.get(key) ?? []), text]));
  return owner;
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last === undefined || last.length + word.length >= width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

const roomAfter = (indent: string) => Math.max(60, WIDTH - indent.length);

function commentLines(owner: unknown, key: string | undefined, indent: string): string[] {
  const texts = isCollection(owner) ? (comments.get(owner)?.get(key) ?? []) : [];
  return texts
    .flatMap((text) => wrap(text.replace(/[\s\p{C}]+/gu, ' ').trim(), roomAfter(indent)))
    .map((line) => `${indent}# ${line}`);
}

const isCollection = (value: unknown): value is object => typeof value === 'object' && value !== null;
const entriesOf = (mapping: object) =>
  Object.entries(mapping as Record<string, unknown>).filter(([, value]) => value !== undefined);

function quoted(text: string): string {
  if (!UNPRINTABLE.test(text) && !text.includes('\n')) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function inlineScalar(value: unknown, inFlow: boolean): string {
  if (typeof value !== 'string') {
    const text = JSON.stringify(value) ?? 'null';
    // YAML 1.1 readers take an exponent for a number only after a decimal point.
    return typeof value === 'number' ? text.replace(/^(-?\d+)e/, '$1.0e') : text;
  }
  const isPlain =
    /^[\p{L}\d_/(]/u.test(value) &&
    !/:( |$)| #| $|\n/.test(value) &&
    !(inFlow && /[,[\]{}?]/.test(value)) &&
    !UNPRINTABLE.test(value) &&
    DUMP_SCHEMA.checkImplicitScalarTag(value).tagName === strTag.tagName;
  return isPlain ? value : quoted(value);
}

/** The header and lines of a block scalar, for text that is long or has several lines. */
function blockScalar(text: string, indent: string): string[] | undefined {
  if (UNPRINTABLE.test(text) || text.trim() !== text.replace(/\n$/, '') || text === '\n') return undefined;
  const indented = (lines: string[]) => lines.map((line) => line && indent + line);
  if (text.includes('\n'))
    return [text.endsWith('\n') ? '|' : '|-', ...indented(text.replace(/\n$/, '').split('\n'))];
  const lines = text.includes('  ') ? [] : wrap(text, roomAfter(indent));
  return lines.length > 1 ? ['>-', ...indented(lines)] : undefined;
}

/** A collection on one line. Lists of scalars go there, and mappings of scalars that describe no field. */
function flow(value: object): string | undefined {
  const children = Array.isArray(value) ? (value as unknown[]) : entriesOf(value).map(([, child]) => child);
  if (children.length === 0) return Array.isArray(value) ? '[]' : '{}';
  if (children.some(isCollection) || comments.has(value)) return undefined;
  if (Array.isArray(value)) return `[${children.map((item) => inlineScalar(item, true)).join(', ')}]`;
  if ('name' in value || 'type' in value) return undefined;
  const pairs = entriesOf(value).map(
    ([key, child]) => `${inlineScalar(key, true)}: ${inlineScalar(child, true)}`,
  );
  return `{ ${pairs.join(', ')} }`;
}

/** `lead` is what the value's first line starts with: the indent, then a key or a dash. */
function writeValue(lines: string[], lead: string, value: unknown, indent: string, spaced = false): void {
  if (!isCollection(value)) {
    const [header, ...block] = (typeof value === 'string' && blockScalar(value, indent)) || [];
    lines.push(`${lead} ${header ?? inlineScalar(value, false)}`);
    for (const line of block) lines.push(line);
    return;
  }
  const inline = flow(value);
  if (inline && (inline.length === 2 || lead.length + inline.length < WIDTH)) {
    lines.push(`${lead} ${inline}`);
  } else if (Array.isArray(value)) {
    lines.push(lead, ...commentLines(value, undefined, indent));
    writeList(lines, value, indent, spaced);
  } else if (lead.endsWith('-')) {
    writeMapping(lines, value, indent, `${lead} `);
  } else {
    lines.push(lead, ...commentLines(value, undefined, indent));
    writeMapping(lines, value, indent);
  }
}

function writeList(lines: string[], items: unknown[], indent: string, spaced: boolean): void {
  items.forEach((item, index) => {
    if (spaced && index > 0) lines.push('');
    if (!Array.isArray(item)) lines.push(...commentLines(item, undefined, indent));
    writeValue(lines, `${indent}-`, item, indent + INDENT);
  });
}

function writeMapping(lines: string[], mapping: object, indent: string, firstLead = indent): void {
  entriesOf(mapping).forEach(([key, value], index) => {
    const lead = index === 0 ? firstLead : indent;
    const isSection = indent === '' && SECTIONS.has(key);
    if (isSection && index > 0) lines.push('');
    lines.push(...commentLines(mapping, key, lead.replace(/- $/, '')));
    writeValue(lines, `${lead}${inlineScalar(key, false)}:`, value, indent + INDENT, isSection);
  });
}

/**
 * A mapping or list as block YAML, with keys in their own order and undefined values left out.
 * `indent` is in spaces, for text that is spliced into an existing file.
 */
export function toYaml(value: object, indent = 0): string {
  const margin = ' '.repeat(indent);
  const lines = commentLines(value, undefined, margin);
  if (entriesOf(value).length === 0) lines.push(margin + (Array.isArray(value) ? '[]' : '{}'));
  else if (Array.isArray(value)) writeList(lines, value, margin, false);
  else writeMapping(lines, value, margin);
  return `${lines.join('\n')}\n`;
}
