// Writes Python expressions, laid out as `ruff format` would leave them. Text always stays text.
import { isExpression } from '../../../compiler/expressions/index.js';
import { snakeCase } from '../../../compiler/model/names.js';
import type { Expression } from '../../../core/index.js';
import { printExpression, type Dialect } from '../expressions.js';
import { joinedWithin, piecesOf, WIDTH } from '../lines.js';
import { unicodeEscape } from '../shared.js';

const INDENT = '    ';

/** Source that is written as it is, such as the name of a variable. */
export class PythonCode {
  constructor(readonly source: string) {}
}

export class PythonCall {
  constructor(
    readonly callee: string,
    readonly positional: PythonValue[],
    readonly keywords: Record<string, PythonValue | undefined> = {},
  ) {}
}

/** Undefined entries of a dictionary are left out. */
export type PythonValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | PythonCode
  | PythonCall
  | Expression
  | readonly PythonValue[]
  | { readonly [key: string]: PythonValue | undefined };

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code >= 0x100) return unicodeEscape(character);
  return ESCAPES[character] ?? `\\x${code.toString(16).padStart(2, '0')}`;
}

/** A one-line literal in ASCII alone. */
export function pythonString(text: string): string {
  const escaped = text.replace(/[^ -[\]-~]/gu, escapeCharacter);
  if (!text.includes('"')) return `"${escaped}"`;
  const quote = text.split('"').length > text.split("'").length ? "'" : '"';
  return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
}

export const PYTHON: Dialect = {
  language: 'python',
  indent: INDENT,
  comment: '#',
  functionName: snakeCase,
  text: pythonString,
  joinText: () => '',
  constant: (value) => onOneLine(value, Infinity) ?? '',
  int: (digits) => digits,
  lambda: (parameter) => `lambda ${parameter}: `,
};

function pythonNumber(value: number): string {
  return Number.isFinite(value) ? String(value).replace('e+', 'e') : `float("${value}")`;
}

interface Brackets {
  open: string;
  close: string;
  items: [prefix: string, value: PythonValue][];
}

function entriesOf(
  record: Readonly<Record<string, PythonValue | undefined>>,
  prefix: (key: string) => string,
) {
  const items: Brackets['items'] = [];
  for (const [key, item] of Object.entries(record)) if (item !== undefined) items.push([prefix(key), item]);
  return items;
}

const unnamed = (items: readonly PythonValue[]) => items.map<[string, PythonValue]>((item) => ['', item]);
const isList = (value: PythonValue): value is readonly PythonValue[] => Array.isArray(value);

function partsOf(value: PythonValue): Brackets | string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return pythonNumber(value);
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'string') return pythonString(value);
  if (value instanceof PythonCode) return value.source;
  if (isExpression(value)) return printExpression(value, PYTHON);
  if (value instanceof PythonCall) {
    const items = [...unnamed(value.positional), ...entriesOf(value.keywords, (key) => `${key}=`)];
    return { open: `${value.callee}(`, close: ')', items };
  }
  if (isList(value)) return { open: '[', close: ']', items: unnamed(value) };
  return {
    open: '{',
    close: '}',
    items: entriesOf(value as Record<string, PythonValue>, (key) => `${pythonString(key)}: `),
  };
}

/** Undefined if the items alone need more than `room`. */
function onOneLine(value: PythonValue, room: number, parts = partsOf(value)): string | undefined {
  if (typeof parts === 'string') return parts;
  const listed = joinedWithin(parts.items, room, onOneLine);
  return listed === undefined ? undefined : parts.open + listed + parts.close;
}

function layOut(value: PythonValue, indent: string, used: number): string {
  if (isExpression(value)) return printExpression(value, PYTHON, indent);
  const parts = partsOf(value);
  const line = onOneLine(value, WIDTH - used, parts);
  if (line !== undefined && used + line.length <= WIDTH && !line.includes('\n')) return line;
  const inner = indent + INDENT;
  if (typeof parts === 'string') {
    if (typeof value !== 'string') return parts;
    const pieces = inner.length + parts.length <= WIDTH ? [parts] : piecesOf(value, pythonString);
    return `(\n${pieces.map((piece) => `${inner}${piece}\n`).join('')}${indent})`;
  }
  return itemPerLine(parts, indent);
}

function itemPerLine({ open, close, items }: Brackets, indent: string): string {
  const inner = indent + INDENT;
  const lines = items.map(
    ([prefix, item]) => `${inner}${prefix}${layOut(item, inner, inner.length + prefix.length + 1)},\n`,
  );
  return items.length === 0 ? open + close : `${open}\n${lines.join('')}${indent}${close}`;
}

/** A list for the top level of a file, with each item on a line of its own. */
export const pythonList = (items: readonly PythonValue[]): string =>
  itemPerLine({ open: '[', close: ']', items: unnamed(items) }, '');

/** `name = value` at the top level of a file, over as many lines as it needs. */
export function pythonAssignment(name: string, value: PythonValue): string {
  return `${name} = ${layOut(value, '', name.length + 3)}`;
}
