// Go literals, laid out as gofmt would leave them, so that the output needs no formatter.
import { remembered, rememberedLately } from '../../compiler/collections.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { isExpression, type CheckedExpression } from '../../compiler/expressions/index.js';
import { upperFirst } from '../../compiler/model/names.js';
import { printExpression, type Dialect } from '../kit/expressions.js';
import { LONGEST_LINE, piecesOf, WIDTH } from '../kit/lines.js';
import { unicodeEscape } from '../kit/shared.js';

export function goString(text: string): string {
  if (/^[ !#-[\]-~]*$/.test(text)) return `"${text}"`;
  const wellFormed = text.replace(/\p{Surrogate}/gu, '\uFFFD');
  const readsBetterRaw = /["\\]/.test(wellFormed) && /^[ -_a-~]*$/.test(wellFormed);
  if (readsBetterRaw) return `\`${wellFormed}\``;
  // Go refuses a byte-order mark inside a file, and the rest could hide or reorder what a reviewer sees.
  return JSON.stringify(wellFormed).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF]/g,
    unicodeEscape,
  );
}

export const GO: Dialect = {
  language: 'go',
  indent: '\t',
  comment: '//',
  functionName: upperFirst,
  text: goString,
  joinText: (inList) => (inList ? '+' : ' +'),
  constant: (value) => String(value ?? 'nil'),
  int: (digits) => `int64(${digits})`,
  lambda: (parameter) => `func(${parameter} any) any {`,
  block: ['return ', '}'],
};

const goFloat = (value: number): string => (/[.e]/.test(String(value)) ? String(value) : `${value}.0`);

const entriesOf = (value: unknown) => Object.entries(value as object).sort(([a], [b]) => byText(a, b));

/** Source that stands as it is, a string, an expression, or items between brackets. */
export type Code =
  string | { text: string } | CheckedExpression | { open: string; items: Member[]; close: string };
/** The key is empty in a list. */
export type Member = [key: string, value: Code];
export type Writer = (value: unknown) => Code;

const braces = (type: string, items: Member[]): Code => ({ open: `${type}{`, items, close: '}' });

/** A JSON value, as the runtime holds one. */
export function goValue(value: unknown): Code {
  if (value === null || value === undefined) return 'nil';
  if (typeof value === 'number') return goFloat(value);
  if (typeof value !== 'object') return plain(value);
  return (Array.isArray(value) ? sliceOf : mapOf)('any', goValue)(value);
}

/** A string, Boolean, whole number, expression or list of strings. */
export const plain: Writer = (value) => {
  if (isExpression(value)) return value;
  if (Array.isArray(value)) return sliceOf('string', plain)(value);
  return typeof value === 'string' ? { text: value } : JSON.stringify(value);
};

export const pointer: Writer = (value) => ({ open: 'new(', items: [['', plain(value)]], close: ')' });
export const floatPointer: Writer = (value) => `new(${goFloat(value as number)})`;

/** Code that is already Go. */
export const verbatim: Writer = (value) => value as Code;

export const sliceOf =
  (type: string, item: Writer): Writer =>
  (value) =>
    braces(
      `[]${type}`,
      (value as unknown[]).map((held) => ['', item(held)]),
    );

export const mapOf =
  (type: string, item: Writer): Writer =>
  (value) =>
    braces(
      `map[string]${type}`,
      entriesOf(value).map(([key, held]) => [goString(key), item(held)]),
    );

/** The exported Go name of a key: `apiPath` is `APIPath`. */
export const memberName = remembered((key: string) =>
  upperFirst(key).replace(/(Api|Url|Id|Iam)(?![a-z])/g, (word) => word.toUpperCase()),
);

export function membersOf(value: unknown, writers: Record<string, Writer> = {}): Member[] {
  return Object.entries(value as object)
    .filter(([, held]) => held !== undefined)
    .map(([key, held]) => [memberName(key), (writers[key] ?? plain)(held)]);
}

/** `type` is empty where Go can infer it. Keys without a writer are `plain`. */
export const struct =
  (type: string, writers: Record<string, Writer> = {}): Writer =>
  (value) =>
    braces(type, membersOf(value, writers));

const TAB = 4;
/** gofmt aligns keys up to this many bytes, and longer ones by a rule that a blank line avoids. */
const ALIGNED_KEY = 40;

const widthOf = rememberedLately((key) => (Buffer.byteLength(key) > ALIGNED_KEY ? 0 : [...key].length));

const listed = (items: Member[]) =>
  items.map(([key, value]) => `${key && `${key}: `}${inline(value)}`).join(', ');

export function inline(code: Code): string {
  if (typeof code === 'string') return code;
  if ('tree' in code) return printExpression(code, GO);
  return 'text' in code ? goString(code.text) : code.open + listed(code.items) + code.close;
}

/** `used` is how much of the line the key and the punctuation take. */
function layOut(code: Code, depth: number, used: number): string {
  const line = inline(code);
  const length = depth * TAB + used + line.length;
  const fits = (width: number) => length <= width && !line.includes('\n');
  if (typeof code === 'string' || fits('text' in code ? LONGEST_LINE : WIDTH)) return line;
  const indent = '\t'.repeat(depth);
  if ('tree' in code) return printExpression(code, GO, indent);
  if ('text' in code) return piecesOf(code.text, goString).join(` +\n${indent}\t`);
  const lines = aligned(code.items, depth + 1).map((item) => `${item && `${indent}\t`}${item}\n`);
  // Moving a lone item to a line of its own would separate no traits.
  const gainsNothing = length <= LONGEST_LINE && lines.join('').split('\n').length === 2;
  return gainsNothing || lines.length === 0 ? line : `${code.open}\n${lines.join('')}${indent}${code.close}`;
}

/** One member a line. Values stand in a column, which a value of several lines interrupts. */
export function aligned(members: Member[], depth = 1): string[] {
  const widest = Math.max(...members.map(([key]) => widthOf(key)));
  const runs: { key: string; text: string; standsAlone: boolean }[][] = [];
  for (const [key, value] of members) {
    const text = layOut(value, depth, key ? Math.max(widest, key.length) + 4 : 1);
    const item = { key, text, standsAlone: text.includes('\n') || widthOf(key) === 0 };
    if (item.standsAlone || (runs.at(-1)?.[0]?.standsAlone ?? true)) runs.push([]);
    runs.at(-1)?.push(item);
  }
  const hasLongKey = members.some(([key]) => key && widthOf(key) === 0);
  return runs.flatMap((run, index) => {
    const column = Math.max(...run.map(({ key }) => widthOf(key)));
    const lines = run.map(
      ({ key, text }) => `${key && `${key}: ${' '.repeat(column - widthOf(key))}`}${text},`,
    );
    return hasLongKey && index > 0 ? ['', ...lines] : lines;
  });
}

const HEADING = ['Name', 'Attribute', 'Kind'];

/** An item of a table. Its last member is prose, and always has a line of its own. */
export function row(members: Member[]): string {
  const traits = members.slice(0, -1);
  let [first, line] = [traits, listed(traits)];
  const fits = () => TAB + `{${line},`.length <= WIDTH && !line.includes('\n');
  if (!fits()) line = listed((first = traits.filter(([key]) => HEADING.includes(key))));
  if (!fits()) line = listed((first = traits.slice(0, 1)));
  const rest = aligned(
    members.filter((member) => !first.includes(member)),
    2,
  );
  return `{${line},\n\t\t${rest.join('\n\t\t').slice(0, -1)}},`;
}
