// Prints data as TypeScript, already laid out: a formatter would cost more than all the rest.
import { rememberedLately } from '../../../compiler/collections.js';
import { isExpression } from '../../../compiler/expressions/index.js';
import { printExpression, type Dialect } from '../../kit/expressions.js';
import { joinedWithin, LONGEST_LINE, piecesOf, WIDTH } from '../../kit/lines.js';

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

const TYPESCRIPT: Dialect = {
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

const key = rememberedLately((name) => {
  // Unless computed, this key would set the prototype.
  if (name === '__proto__') return `[${quote(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : quote(name);
});

type Item = [prefix: string, value: unknown];

function itemsOf(value: object): Item[] {
  if (Array.isArray(value)) return value.map((item) => ['', item]);
  const items: Item[] = [];
  for (const [name, item] of Object.entries(value))
    if (item !== undefined) items.push([`${key(name)}: `, item]);
  return items;
}

const isAtom = (value: unknown) => typeof value !== 'object' || value === null || value instanceof Code;

function atomText(value: unknown): string {
  return typeof value === 'string' ? quote(value) : value instanceof Code ? value.text : String(value);
}

/** Undefined if the items alone need more than `room`. */
function inline(value: unknown, room: number): string | undefined {
  if (isAtom(value)) return atomText(value);
  if (isExpression(value)) return printExpression(value, TYPESCRIPT);
  const listed = joinedWithin(itemsOf(value as object), room, inline);
  if (listed === undefined) return undefined;
  return Array.isArray(value) ? `[${listed}]` : listed ? `{ ${listed} }` : '{}';
}

/** An example's lines stand behind ` * `. */
export const COMMENT_MARGIN = 3;

/** `used` is how much of the first line is taken, beyond the indent. */
export function literal(value: unknown, used = 0, indent = '', width = WIDTH): string {
  if (isAtom(value)) return atomText(value);
  if (isExpression(value)) return printExpression(value, TYPESCRIPT, indent);
  const room = width - indent.length - used;
  const isTable = Array.isArray(value) && value.length > 1 && value.every((item) => typeof item === 'object');
  const short = isTable ? undefined : inline(value, room);
  if (short && (short.length <= 2 || short.length < room)) return short;
  const inner = `${indent}  `;
  const line = ([prefix, item]: Item) => {
    const text = literal(item, prefix.length, inner, width);
    if (
      typeof item !== 'string' ||
      inner.length + prefix.length + text.length < LONGEST_LINE - COMMENT_MARGIN
    )
      return `${inner}${prefix}${text},\n`;
    const pieces = piecesOf(item, quote).join(` +\n${inner}  `);
    return `${inner}${prefix && `${prefix.trimEnd()}\n${inner}  `}${pieces},\n`;
  };
  const lines = itemsOf(value as object)
    .map(line)
    .join('');
  return Array.isArray(value) ? `[\n${lines}${indent}]` : `{\n${lines}${indent}}`;
}
