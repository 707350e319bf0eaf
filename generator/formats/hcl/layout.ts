// Indents, and lines up equals signs and trailing comments, as `terraform fmt` does.
import type { Parse } from './parse.js';
import { applyEdits, lineStart, type Edit, type SourceFile, type Span, type Token } from './syntax.js';

interface Line extends Span {
  tokens: Token[];
}

const graphemes = new Intl.Segmenter('en');
const widthOf = (text: string) => (/^[ -~]*$/.test(text) ? text.length : [...graphemes.segment(text)].length);

const netBrackets = (tokens: Token[]) =>
  tokens.reduce((net, { kind }) => net + Number(kind === 'open') - Number(kind === 'close'), 0);

/** A line break inside a heredoc or a comment starts no line. */
function linesOf({ text, tokens }: SourceFile): Line[] {
  const endFrom = (offset: number) =>
    text.includes('\n', offset) ? text.indexOf('\n', offset) : text.length;
  const lines: Line[] = [];
  for (let start = 0, next = 0; start <= text.length;) {
    const line: Line = { start, end: endFrom(start), tokens: [] };
    for (let token; (token = tokens[next]) && token.start < line.end; next++) {
      line.tokens.push(token);
      if (token.end > line.end) line.end = endFrom(token.end);
    }
    lines.push(line);
    start = line.end + 1;
  }
  return lines;
}

/** An `=` whose value ends on its line. */
function equalsOf({ tokens }: Line): Token | undefined {
  const index = tokens.findIndex(({ kind }) => kind === 'equals');
  return netBrackets(tokens.slice(index)) === 0 ? tokens[index] : undefined;
}

function trailingCommentOf({ start, tokens }: Line, text: string): Token | undefined {
  const last = tokens.at(-1);
  const trails = last?.kind === 'comment' && text.slice(start, last.start).trim() !== '';
  return trails && !text.startsWith('/*', last.start) ? last : undefined;
}

/** Pads each run of lines that have the cell, so that the cells start in one column. */
function padCells(file: SourceFile, cellOf: (line: Line, text: string) => Token | undefined): string {
  const edits: Edit[] = [];
  let run: (Span & { width: number })[] = [];
  for (const line of [...linesOf(file), undefined]) {
    const token = line && cellOf(line, file.text);
    if (token) {
      const from = lineStart(file.text, token.start);
      const before = file.text.slice(from, token.start).trimEnd();
      run.push({ start: from + before.length, end: token.start, width: widthOf(before) });
      continue;
    }
    const column = run.reduce((widest, { width }) => Math.max(widest, width), 0) + 1;
    for (const gap of run) edits.push({ ...gap, text: ' '.repeat(column - gap.width) });
    run = [];
  }
  return applyEdits(file.text, edits);
}

/** An `=` whose value goes on below lines up with nothing. */
function unpadded(file: SourceFile): string {
  const edits = linesOf(file).flatMap((line) => {
    const token = equalsOf(line) ? undefined : line.tokens.find(({ kind }) => kind === 'equals');
    if (!token) return [];
    const start = line.start + file.text.slice(line.start, token.start).trimEnd().length;
    return { start, end: token.start, text: ' ' };
  });
  return applyEdits(file.text, edits);
}

export function align(text: string, parse: Parse, path: string): string {
  const passes = [
    unpadded,
    (file: SourceFile) => padCells(file, equalsOf),
    (file: SourceFile) => padCells(file, trailingCommentOf),
  ];
  return passes.reduce((laid, pass) => pass(parse(path, laid)), text);
}

/** A line indents those after it by one level, however many brackets it leaves open. */
export function indent(file: SourceFile, unit: string): string {
  const open: number[] = [];
  const edits = linesOf(file).map(({ start, end, tokens }) => {
    const net = netBrackets(tokens);
    for (let closed = -net; closed > 0 && open.length > 0;) {
      const innermost = open.pop() ?? 0;
      if (innermost > closed) open.push(innermost - closed);
      closed -= innermost;
    }
    const code = file.text.slice(start, end).trimStart();
    const edit = { start, end: end - code.length, text: code ? unit.repeat(open.length) : '' };
    if (net > 0) open.push(net);
    return edit;
  });
  return applyEdits(file.text, edits);
}
