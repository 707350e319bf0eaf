import { diagnostic, InputError } from '../../compiler/diagnostics/diagnostic.js';
import {
  childrenOfType,
  partsOf,
  readExpression,
  readLoop,
  readOperands,
  spanOf,
  unquote,
} from './expressions.js';
import { loadGrammar, SyntaxProblem, type TreeNode } from './grammar.js';
import { checkStrictly } from './strictness.js';
import { locationOf, textAt, type Item, type SourceFile, type Token } from './syntax.js';

const TOKEN_KINDS: Record<string, Token['kind']> = {
  '{': 'open',
  '[': 'open',
  '(': 'open',
  template_interpolation_start: 'open',
  '}': 'close',
  ']': 'close',
  ')': 'close',
  template_interpolation_end: 'close',
  '=': 'equals',
  comment: 'comment',
  heredoc_template: 'heredoc',
};

const OPERAND_HOLDERS = ['expression', 'unary_operation', 'binary_operation'];

function readItem(node: TreeNode, text: string): Item {
  const [nameNode = node, ...rest] = partsOf(node);
  const name = textAt({ text }, nameNode);
  const last = rest.at(-1) ?? node;
  if (node.type === 'attribute') {
    const value = readExpression(last, text);
    return { start: node.start, end: value.end, kind: 'attribute', name, value };
  }
  const labels = rest
    .filter(({ type }) => type === 'string_lit' || type === 'identifier')
    .map((label) => ({
      ...spanOf(label),
      text: label.type === 'identifier' ? textAt({ text }, label) : unquote(label, text),
    }));
  const inside = { start: childrenOfType(node, 'block_start')[0]?.end ?? last.start, end: last.start };
  return { ...spanOf(node), kind: 'block', name, labels, inside, items: readBody(node, text) };
}

function readBody(owner: TreeNode, text: string): Item[] {
  return childrenOfType(owner, 'body')
    .flatMap(partsOf)
    .map((node) => readItem(node, text));
}

function collect(node: TreeNode, file: SourceFile, inHeredoc: boolean): void {
  const { text } = file;
  const kind = Object.hasOwn(TOKEN_KINDS, node.type) ? TOKEN_KINDS[node.type] : undefined;
  if (kind && !inHeredoc) file.tokens.push({ ...spanOf(node), kind });
  checkStrictly(node, text);
  const loop = readLoop(node, text);
  if (loop) file.loops.push(loop);
  for (const operand of OPERAND_HOLDERS.includes(node.type) ? readOperands(node, text) : []) {
    file.expressions.push(operand, ...(operand.kind === 'access' ? [operand.base] : []));
    if (operand.kind === 'traversal') file.traversals.push(operand.traversal);
  }
  for (const child of node.children) collect(child, file, inHeredoc || kind === 'heredoc');
}

/** Throws `InputError` for text that is not HCL. */
export type Parse = (path: string, text: string) => SourceFile;

export async function loadParser(): Promise<Parse> {
  const grammar = await loadGrammar();
  return (path, text) => {
    try {
      const tree = grammar(text);
      const items = readBody(tree, text);
      const file: SourceFile = { path, text, items, traversals: [], expressions: [], loops: [], tokens: [] };
      collect(tree, file, false);
      return file;
    } catch (cause) {
      if (!(cause instanceof SyntaxProblem)) throw cause;
      const location = locationOf({ path, text }, cause.offset);
      const sourceLine = text.split('\n')[location.line - 1];
      throw new InputError([
        { ...diagnostic('hcl-syntax', location, { problem: cause.message }), sourceLine },
      ]);
    }
  };
}
