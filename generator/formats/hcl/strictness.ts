// What Terraform refuses and the grammar lets through, mostly because it ignores line ends.
import { childrenOfType, partsOf } from './expressions.js';
import { SyntaxProblem, type TreeNode } from './grammar.js';
import { textAt } from './syntax.js';

type Check = (node: TreeNode, text: string) => void;

const withoutComments = (gap: string) => gap.replace(/\/\*[^]*?\*\/|(#|\/\/).*/g, '');

const breaksBetween = (before: TreeNode, after: TreeNode, text: string) =>
  withoutComments(text.slice(before.end, after.start)).includes('\n');

function eachPair(nodes: TreeNode[], visit: (before: TreeNode, after: TreeNode) => void): void {
  nodes.slice(1).forEach((node, index) => visit(nodes[index] ?? node, node));
}

function onOneLine(nodes: TreeNode[], text: string): void {
  eachPair(nodes, (before, after) => {
    if (breaksBetween(before, after, text)) throw new SyntaxProblem('This line is incomplete', before.start);
  });
}

function onOwnLines(nodes: TreeNode[], text: string): void {
  eachPair(nodes, (before, after) => {
    if (!breaksBetween(before, after, text) && ![before.type, after.type].includes(','))
      throw new SyntaxProblem('This must start on a new line', after.start);
  });
}

const checkBody: Check = (node, text) => {
  onOwnLines(partsOf(node), text);
  const names = new Set<string>();
  for (const attribute of childrenOfType(node, 'attribute')) {
    const name = textAt({ text }, partsOf(attribute)[0] ?? attribute);
    if (names.has(name)) throw new SyntaxProblem(`"${name}" is set twice`, attribute.start);
    names.add(name);
  }
};

const checkBlock: Check = (node, text) => {
  const parts = partsOf(node).flatMap((part) => (part.type === 'body' ? partsOf(part) : part));
  const opening = parts.findIndex(({ type }) => type === 'block_start');
  const [brace = node, first = node, ...rest] = parts.slice(opening);
  // `name { a = 1 }` is the only form in which something shares a line with a brace.
  const isShort = first.type === 'attribute' && rest.length === 1 && !breaksBetween(brace, first, text);
  onOneLine(isShort ? parts : parts.slice(0, opening + 1), text);
  if (!isShort && rest.length > 0) onOwnLines(parts.slice(opening), text);
};

const checkQuoted: Check = (node, text) => {
  const interpolated = node.children.filter(({ type }) => /^template_(interpolation|directive)$/.test(type));
  const starts = [node.start, ...interpolated.map(({ end }) => end)];
  const pieces = starts.map((start, index) => text.slice(start, interpolated[index]?.start ?? node.end));
  if (pieces.some((piece) => piece.includes('\n')))
    throw new SyntaxProblem('This string is not closed on its line', node.start);
};

const CHECKS = new Map<string, Check>(
  Object.entries({
    config_file: (node) => {
      const [object] = childrenOfType(node, 'object');
      if (object) throw new SyntaxProblem('A block needs a type before its brace', object.start);
    },
    body: checkBody,
    block: checkBlock,
    attribute: (node, text) => onOneLine(partsOf(node), text),
    object: (node, text) => onOwnLines(partsOf(node).slice(1, -1), text),
    string_lit: checkQuoted,
    quoted_template: checkQuoted,
    heredoc_template: (node, text) => {
      if (!/^<<-?\S+\n/.test(textAt({ text }, node)))
        throw new SyntaxProblem("Nothing may follow a heredoc's marker on its line", node.start);
    },
  } satisfies Record<string, Check>),
);

/** Checks one node, and none of its children. */
export const checkStrictly: Check = (node, text) => CHECKS.get(node.type)?.(node, text);
