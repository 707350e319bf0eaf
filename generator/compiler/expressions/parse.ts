// The way in to the CEL parser, of which only the tree is used.
import { createRequire } from 'node:module';
import type * as Parser from '@marcbachmann/cel-js';
import { LIMITS, refuse, refuseSize } from './refusal.js';

export type Node = Parser.ASTNode;

const STRING_OR_COMMENT = /("""|'''|"|')(?:\\.|(?!\1)[^\\])*\1|\/\/[^\n]*/gs;

export function commentsIn(source: string): { start: number; end: number }[] {
  return [...source.matchAll(STRING_OR_COMMENT)]
    .filter(([text]) => text.startsWith('/'))
    .map(({ 0: text, index }) => ({ start: index, end: index + text.trimEnd().length }));
}

/** The source with its strings and comments blanked, in which to look for what the tree has no position of. */
export const bareText = (source: string): string =>
  source.replace(STRING_OR_COMMENT, (text) => ' '.repeat(text.length));

/** By the text at which the parser stops. */
const ADVICE: [RegExp, string][] = [
  [/^=/, 'Compare with ==.'],
  [/^(&|and\b)/i, 'Write && for "and".'],
  [/^(\||or\b)/i, 'Write || for "or".'],
  [/^[‘’“”]/, 'Use straight quotes.'],
  [/^\\/, 'Double the backslash, or write the text as r"...".'],
  [/^(in|true|false|null)\b/, 'A field whose name CEL keeps for itself is read as self["in"].'],
  [/^if\b/, 'A conditional is written `test ? then : otherwise`.'],
];

const TOKENS: Record<string, string> = {
  RPAREN: '")"',
  RBRACKET: '"]"',
  RBRACE: '"}"',
  COLON: '":"',
  IDENTIFIER: 'a name',
};

function explain(source: string, { code, summary, range }: Parser.ParseError): never {
  const offset = Math.min(range?.start ?? 0, source.length);
  const [before, rest] = [source.slice(0, offset), source.slice(offset)];
  if (code === 'limit_exceeded')
    refuseSize(offset, summary.includes('Depth') ? `${LIMITS.depth} levels` : '32 arguments or 1000 items');
  const feature =
    (rest.startsWith('?') && /[.[{,]\s*$/.test(before) && 'Optional syntax (.? and [?)') ||
    (rest.startsWith('{') && /\w\s*$/.test(before) && 'Building a message') ||
    (rest.startsWith('`') && 'A name in backquotes');
  if (feature) refuse(offset, 'unsupported-expression', { feature });
  const [found] = /^(\w+|\S)/u.exec(rest) ?? [];
  const wanted = TOKENS[/^Expected (\w+)/.exec(summary)?.[1] ?? ''];
  let reason = summary.replace(/^./, (letter) => letter.toLowerCase());
  if (/^(un)?expected_/.test(code)) reason = found ? `"${found}" cannot stand here` : 'it ends too soon';
  refuse(offset, 'expression-syntax', {
    reason: wanted ? `${reason}; ${wanted} is missing` : reason,
    suggestion: /^\s*not\b/.test(source)
      ? 'Write ! for "not".'
      : ADVICE.find(([start]) => start.test(rest))?.[1],
  });
}

/** The parser lacks numbers such as `.5`. A digit in the point's place moves no position; `literalOf` undoes it. */
function withoutLeadingPoints(source: string): string {
  const bare = bareText(source);
  return source.replace(/(?<!\w)\.(?=\d)/g, (point, offset: number) =>
    bare[offset] === point ? '1' : point,
  );
}

export const literalOf = (node: Extract<Node, { op: 'value' }>, bare: string): unknown =>
  bare[node.start] === '.' ? Number(bare.slice(node.start, node.end)) : node.args;

export function parse(source: string): Node {
  if (source.length > LIMITS.characters) refuseSize(0, `${LIMITS.characters} characters`);
  // It takes longer to load than most definitions do, and many have no expression.
  const parser = createRequire(import.meta.url)('@marcbachmann/cel-js') as typeof Parser;
  try {
    return parser.parse(withoutLeadingPoints(source)).ast;
  } catch (cause) {
    if (cause instanceof parser.ParseError) explain(source, cause);
    throw cause;
  }
}
