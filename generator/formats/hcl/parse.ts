import { error, InputError } from '../../compiler/diagnostics/diagnostic.js';
import {
  childrenOfType,
  partsOf,
  readCall,
  readExpression,
  readTraversal,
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
  if (node.type === 'function_call') file.calls.push(readCall(node, text));
  const parts = partsOf(node);
  for (const intro of childrenOfType(node, 'for_intro').concat(childrenOfType(node, 'template_for_start'))) {
    const [name, collection] = [
      childrenOfType(intro, 'identifier').at(-1),
      childrenOfType(intro, 'expression')[0],
    ];
    if (name && collection)
      file.loops.push({
        start: intro.end,
        end: node.end,
        valueName: textAt(file, name),
        collection: readExpression(collection, text),
      });
  }
  parts.forEach((_part, index) => {
    const traversal = readTraversal(parts, index, text);
    if (traversal) file.traversals.push(traversal);
  });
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
      const file: SourceFile = { path, text, items, traversals: [], calls: [], loops: [], tokens: [] };
      collect(tree, file, false);
      return file;
    } catch (cause) {
      if (!(cause instanceof SyntaxProblem)) throw cause;
      const location = locationOf({ path, text }, cause.offset);
      const advice = 'Nothing was written. `terraform validate` may say more.';
      const sourceLine = text.split('\n')[location.line - 1];
      throw new InputError([{ ...error('hcl-syntax', location, cause.message, advice), sourceLine }]);
    }
  };
}
