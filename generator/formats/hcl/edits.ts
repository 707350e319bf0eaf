// Changes to a file's text that leave its layout as its author keeps it.
import { commentsIn } from './comments.js';
import { align, indent } from './layout.js';
import type { Parse } from './parse.js';
import {
  applyEdits,
  contains,
  editedText,
  indentAt,
  insertion,
  lineStart,
  textAt,
  type Block,
  type Edit,
  type Item,
  type SourceFile,
  type Span,
} from './syntax.js';

/** One level of indentation, as a top-level item has it. */
export const indentUnit = (file: SourceFile, item: Item): string =>
  (item.kind === 'block' && indentAt(file.text, item.items[0]?.start ?? 0)) || '  ';

export const laidOut = (text: string, unit: string, parse: Parse, path: string): string =>
  align(indent(parse(path, text), unit), parse, path);

/** Applies edits. A top-level item that was indented, or aligned, as `terraform fmt` has it stays so. */
export function keepingLayout(file: SourceFile, edits: Edit[], parse: Parse): string {
  const isWithin = (item: Item, edit: Edit) =>
    item.start < edit.start && edit.start < item.end && contains(item, edit);
  const items = file.items.flatMap((item) => {
    const own = edits.filter((edit) => isWithin(item, edit));
    if (own.length === 0) return [];
    const passes = [
      (text: string) => indent(parse(file.path, text), indentUnit(file, item)),
      (text: string) => align(text, parse, file.path),
    ].filter((pass) => pass(textAt(file, item)) === textAt(file, item));
    return { ...item, text: passes.reduce((text, pass) => pass(text), editedText(file, item, own)) };
  });
  const others = edits.filter((edit) => !file.items.some((item) => isWithin(item, edit)));
  return applyEdits(file.text, [...items, ...others]);
}

/** Where the line ends, if only a comma or comments are left on it. */
function restOfLine(text: string, offset: number): number | undefined {
  const rest = /^[ \t]*,?([ \t]*\/\*.*?\*\/)*[ \t]*((#|\/\/).*)?(?=\n|$)/.exec(text.slice(offset));
  return rest ? offset + rest[0].length : undefined;
}

/** Adds a top-level block. A comment that follows the closing brace of `item` stays on its line. */
export const blockAfter = (file: SourceFile, item: Span, text: string): Edit =>
  insertion(restOfLine(file.text, item.end) ?? item.end, `\n\n${text}`);

/** Adds lines to a block, after one of its items or else at its top. */
export function linesInto(file: SourceFile, block: Block, lines: string[], after?: Span): Edit[] {
  const { inside, items } = block;
  const outer = indentAt(file.text, block.start);
  const lineEnd = restOfLine(file.text, after?.end ?? inside.start);
  const [first] = lineEnd === undefined ? [] : items;
  const margin = first ? indentAt(file.text, first.start) : `${outer}  `;
  const text = lines.map((line) => (line ? `\n${margin}${line}` : '\n')).join('');
  if (lineEnd !== undefined) return [insertion(lineEnd, text)];
  // A block on one line holds one item at most.
  const written = textAt(file, inside);
  const [start, end] = [inside.end - written.trimStart().length, inside.start + written.trimEnd().length];
  if (start > end) return [{ ...inside, text: `${text}\n${outer}` }];
  return [
    { start: inside.start, end: start, text: `${after ? '' : text}\n${margin}` },
    { start: end, end: inside.end, text: `${after ? text : ''}\n${outer}` },
  ];
}

/** Adds an entry to an object, after another or else at its start. */
export function entryInto(file: SourceFile, object: Span, entry: string, after?: Span): Edit {
  const offset = after?.end ?? object.start + 1;
  const lineEnd = restOfLine(file.text, offset);
  if (lineEnd === undefined) return insertion(offset, after ? `, ${entry}` : ` ${entry} `);
  const margin = after ? indentAt(file.text, after.start) : `${indentAt(file.text, offset)}  `;
  return insertion(lineEnd, `\n${margin}${entry}`);
}

/** An item with its line and the comments that go with it. */
export function withItsLines(file: SourceFile, item: Span): Span {
  const startsLine = (offset: number) => !file.text.slice(lineStart(file.text, offset), offset).trim();
  const lineEnd = restOfLine(file.text, item.end);
  if (!startsLine(item.start) || lineEnd === undefined) return item;
  let start = lineStart(file.text, item.start);
  for (const comment of commentsIn(file, { start: 0, end: start }).reverse()) {
    if (!startsLine(comment.start) || !/^[ \t]*\n?$/.test(file.text.slice(comment.end, start))) break;
    start = lineStart(file.text, comment.start);
  }
  return { start, end: Math.min(lineEnd + 1, file.text.length) };
}
