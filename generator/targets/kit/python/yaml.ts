// Writes YAML that is clean as it stands, reads the same in YAML 1.1, and can sit in a raw Python string.
import { dump, SCALAR_STYLE, visit, type Node } from 'js-yaml';
import type { Value } from '../../../core/index.js';
import { unicodeEscape } from '../shared.js';

export type Yaml = Value | readonly Yaml[] | { readonly [key: string]: Yaml | undefined };

const WIDTH = 108;
// Ansible's checks refuse typographic quotes, and linters refuse invisible characters and spaces at a line's end.
const ESCAPED = /[^\n -~\p{L}\p{N}]/gu;
const NEEDS_QUOTES = /[^ -~\p{L}\p{N}]|"""| {2}|^ | $/u;
const TEMPLATE_SYNTAX = /\{[{%#]/;
const QUOTED_LINE = /^( *(?:- )*)((?:[\w./-]+: )?(?:!unsafe )?"(?:[^"\\\n]|\\.)*")$/gm;
/** A line break stands for one space, so only a lone space can become one. */
const WORDS = /(.{30,90}|.{30,}?)(?:(?<![ \\]) (?! )|$)/gy;

function written(value: Yaml, lineWidth: number, isTask = false): string {
  const style = (node: Node) => {
    if (node.kind !== 'scalar') return;
    if (NEEDS_QUOTES.test(node.value)) node.style = SCALAR_STYLE.DOUBLE_QUOTED;
    if (isTask && TEMPLATE_SYNTAX.test(node.value)) Object.assign(node, { tag: '!unsafe', tagged: true });
  };
  const options = { lineWidth, noRefs: true, skipInvalid: true, quoteStyle: 'double' } as const;
  const text = dump(value, { ...options, transform: (documents) => visit(documents, style) });
  return text.replace(ESCAPED, unicodeEscape);
}

/** js-yaml folds every long text but a quoted one. */
const folded = (text: string): string =>
  text.replace(QUOTED_LINE, (line, start: string, rest: string) =>
    line.length <= WIDTH
      ? line
      : start + rest.replace(WORDS, `$1\n${' '.repeat(start.length + 2)}`).trimEnd(),
  );

/** On one line. */
export const yamlText = (text: string): string => written(text, -1).trimEnd();

/** The lines of a mapping or list. Undefined entries are left out. */
export function yamlBlock(value: Yaml & object, indent = ''): string {
  const text = folded(written(value, WIDTH));
  return /^(\{\}|\[\])\n$/.test(text) ? '' : text.replace(/^(?=.)/gm, indent);
}

/** Tasks or plays, in which text that looks like a Jinja template is marked as not being one. */
export const yamlTasks = (tasks: readonly Yaml[]): string =>
  tasks.map((task) => folded(written([task], WIDTH, true))).join('\n');

/** Comment lines, or nothing for no text. */
export const yamlComment = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(ESCAPED, unicodeEscape)
    .replaceAll('"""', '\\"\\"\\"')
    .replace(/(.{1,100}|\S+)(?: |$)/gy, '# $1\n');
