// Writes YAML that is clean as it stands, reads the same in YAML 1.1, and can sit in a raw Python string.
import type { Value } from '../../../core/index.js';
import { unicodeEscape } from '../shared.js';

export type Yaml = Value | readonly Yaml[] | { readonly [key: string]: Yaml | undefined };

const WIDTH = 112;
const NARROWEST_TEXT = 40;
const PLAIN = /^[A-Za-z/_][ -!#-[\]-~]*$/;
const NOT_PLAIN = /: | #| {2}|[: ]$|^(y|n|yes|no|on|off|true|false|null)$/i;
// Ansible's checks refuse typographic quotes, and linters refuse invisible characters.
const ESCAPED = /[^ -~\p{L}\p{N}]/gu;
const TEMPLATE_SYNTAX = /\{[{%#]/;

export function yamlText(text: string): string {
  if (PLAIN.test(text) && !NOT_PLAIN.test(text)) return text;
  return JSON.stringify(text).replace(ESCAPED, unicodeEscape);
}

/** A line break stands for one space, so only a lone space can become one. */
function folded(scalar: string, indent: string, used: number): string {
  if (used + scalar.length <= WIDTH) return scalar;
  const room = Math.max(WIDTH - indent.length, NARROWEST_TEXT);
  const [first = '', ...rest] = scalar.split(/(?<=[^ \\]) (?=[^ ])/);
  let [text, length] = [first, used - indent.length + first.length];
  for (const word of rest) {
    const fits = length + 1 + word.length <= room;
    text += fits ? ` ${word}` : `\n${indent}${word}`;
    length = fits ? length + 1 + word.length : word.length;
  }
  return text;
}

function yamlNumber(value: number): string {
  // YAML 1.1 reads an exponent only after a decimal point.
  return String(value).replace(/^(-?\d+)e/, '$1.0e');
}

const isList = (value: Yaml): value is readonly Yaml[] => Array.isArray(value);

/** What follows a key or a dash that ends at column `used`. Nested lines start with `indent`. */
function written(value: Yaml, indent: string, used: number, isTask: boolean): string {
  if (typeof value === 'string') {
    const tag = isTask && TEMPLATE_SYNTAX.test(value) ? '!unsafe ' : '';
    return ` ${tag}${folded(yamlText(value), indent, used + 1)}\n`;
  }
  if (typeof value === 'number') return ` ${yamlNumber(value)}\n`;
  if (value === null || typeof value === 'boolean') return ` ${String(value)}\n`;
  const nested = block(value, indent, isTask);
  return nested ? `\n${nested}` : isList(value) ? ' []\n' : ' {}\n';
}

function block(value: Yaml & object, indent: string, isTask: boolean): string {
  const inner = `${indent}  `;
  let text = '';
  if (isList(value)) {
    for (const item of value) {
      const rest = written(item, inner, indent.length + 1, isTask);
      text += `${indent}-${rest.startsWith('\n') ? rest.slice(inner.length) : rest}`;
    }
    return text;
  }
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const label = `${indent}${isTask && TEMPLATE_SYNTAX.test(key) ? '!unsafe ' : ''}${yamlText(key)}:`;
    text += label + written(item, inner, label.length, isTask);
  }
  return text;
}

/** The lines of a mapping or list. Undefined entries are left out. */
export const yamlBlock = (value: Yaml & object, indent = ''): string => block(value, indent, false);

/** Tasks or plays, in which text that looks like a Jinja template is marked as not being one. */
export const yamlTasks = (tasks: readonly Yaml[]): string =>
  tasks.map((task) => block([task], '', true)).join('\n');
