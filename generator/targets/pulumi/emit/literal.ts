// Prints data as TypeScript, already laid out: a formatter would cost more than all the rest.
import { isExpression } from '../../../compiler/expressions/index.js';
import { printExpression, type Dialect } from '../../kit/expressions.js';
import { LONGEST_LINE, piecesOf, WIDTH } from '../../kit/lines.js';

/** An expression that stands as it is written. */
export class Code {
  constructor(readonly text: string) {}
}

export function quote(text: string): string {
  if (/^[\w ./:{}%@,*?=&+-]*$/.test(text)) return `'${text}'`;
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|['\u2028\u2029]/g, (match) => ESCAPES[match] ?? match);
  return `'${escaped}'`;
}

const ESCAPES: Record<string, string> = { '\\"': '"', "'": "\\'", '\u2028': '\\u2028', '\u2029': '\\u2029' };

export const TYPESCRIPT: Dialect = {
  language: 'typescript',
  indent: '  ',
  comment: '//',
  functionName: (name) => name,
  text: quote,
  joinText: () => ' +',
  constant: String,
  int: (digits) => `${digits}n`,
  lambda: (parameter) => `(${parameter}) => `,
};

function key(name: string): string {
  // Unless computed, this key would set the prototype.
  if (name === '__proto__') return `[${quote(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : quote(name);
}

const entriesOf = (value: object) => Object.entries(value).filter(([, item]) => item !== undefined);

function inline(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Code) return value.text;
  if (isExpression(value)) return printExpression(value, TYPESCRIPT);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  const entries = entriesOf(value).map(([name, item]) => `${key(name)}: ${inline(item)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** An example's lines stand behind ` * `. */
export const COMMENT_MARGIN = 3;

/** `used` is how much of the first line is taken, beyond the indent. */
export function literal(value: unknown, used = 0, indent = '', width = WIDTH): string {
  if (isExpression(value)) return printExpression(value, TYPESCRIPT, indent);
  const short = inline(value);
  if (typeof value !== 'object' || value === null || value instanceof Code || short.length <= 2) return short;
  const isTable = Array.isArray(value) && value.length > 1 && value.every((item) => typeof item === 'object');
  if (!isTable && !short.includes('\n') && indent.length + used + short.length < width) return short;
  const inner = `${indent}  `;
  const line = (prefix: string, item: unknown) => {
    const text = literal(item, prefix.length, inner, width);
    if (
      typeof item !== 'string' ||
      inner.length + prefix.length + text.length < LONGEST_LINE - COMMENT_MARGIN
    )
      return `${inner}${prefix}${text},\n`;
    const pieces = piecesOf(item, quote).join(` +\n${inner}  `);
    return `${inner}${prefix && `${prefix.trimEnd()}\n${inner}  `}${pieces},\n`;
  };
  if (Array.isArray(value)) return `[\n${value.map((item) => line('', item)).join('')}${indent}]`;
  return `{\n${entriesOf(value)
    .map(([name, item]) => line(`${key(name)}: `, item))
    .join('')}${indent}}`;
}
