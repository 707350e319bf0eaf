// Go literals, each on one line and laid out as gofmt would, so that the output needs no formatter.
import { byText } from '../../compiler/diagnostics/report.js';
import { upperFirst } from '../../compiler/model/names.js';
import { unicodeEscape } from '../kit/shared.js';

export function goString(text: string): string {
  const wellFormed = text.replace(/\p{Surrogate}/gu, '\uFFFD');
  const readsBetterRaw = /["\\]/.test(wellFormed) && /^[ -_a-~]*$/.test(wellFormed);
  if (readsBetterRaw) return `\`${wellFormed}\``;
  // Go refuses a byte-order mark inside a file, and the rest could hide or reorder what a reviewer sees.
  return JSON.stringify(wellFormed).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069\uFEFF]/g,
    unicodeEscape,
  );
}

const goFloat = (value: number): string => (/[.e]/.test(String(value)) ? String(value) : `${value}.0`);

const entriesOf = (value: unknown) => Object.entries(value as object).sort(([a], [b]) => byText(a, b));

/** A JSON value, as the runtime holds one. */
export function goValue(value: unknown): string {
  if (value === null || value === undefined) return 'nil';
  if (typeof value === 'string') return goString(value);
  if (typeof value === 'number') return goFloat(value);
  if (typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? sliceOf('any', goValue)(value) : mapOf('any', goValue)(value);
}

export type Writer = (value: unknown) => string;

/** A string, Boolean, whole number or list of strings. */
export const plain: Writer = (value) => {
  if (Array.isArray(value)) return sliceOf('string', plain)(value);
  return typeof value === 'string' ? goString(value) : JSON.stringify(value);
};

export const pointer: Writer = (value) => `new(${plain(value)})`;
export const floatPointer: Writer = (value) => `new(${goFloat(value as number)})`;

export const sliceOf =
  (type: string, item: Writer): Writer =>
  (value) =>
    `[]${type}{${(value as unknown[]).map(item).join(', ')}}`;

export const mapOf =
  (type: string, item: Writer): Writer =>
  (value) =>
    `map[string]${type}{${entriesOf(value)
      .map(([key, held]) => `${goString(key)}: ${item(held)}`)
      .join(', ')}}`;

/** The exported Go name of a key: `apiPath` is `APIPath`. */
const memberName = (key: string): string =>
  upperFirst(key).replace(/(Api|Url|Id|Iam)(?![a-z])/g, (word) => word.toUpperCase());

export type Member = [name: string, value: string];

export function membersOf(value: unknown, writers: Record<string, Writer> = {}): Member[] {
  return Object.entries(value as object)
    .filter(([, held]) => held !== undefined)
    .map(([key, held]) => [memberName(key), (writers[key] ?? plain)(held)]);
}

export const inline = (members: Member[]): string =>
  members.map(([name, value]) => `${name}: ${value}`).join(', ');

/** `type` is empty where Go can infer it. Keys without a writer are `plain`. */
export const struct =
  (type: string, writers: Record<string, Writer> = {}): Writer =>
  (value) =>
    `${type}{${inline(membersOf(value, writers))}}`;

/** One member a line, with the values in a column. */
export function aligned(members: Member[]): string[] {
  const width = Math.max(...members.map(([name]) => name.length)) + 1;
  return members.map(([name, value]) => `${`${name}:`.padEnd(width)} ${value},`);
}

/** Code that is already Go. */
export const verbatim: Writer = (value) => value as string;
