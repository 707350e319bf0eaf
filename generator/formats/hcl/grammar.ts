// Runs tree-sitter's HCL grammar as WebAssembly, and copies its tree into plain objects.
import { createRequire } from 'node:module';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import type { Span } from './syntax.js';

const MAX_DEPTH = 1000;

export interface TreeNode extends Span {
  type: string;
  children: TreeNode[];
}

export class SyntaxProblem extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Respells, at the same length, two forms that Terraform takes and the grammar lacks: `1e3` and `[ * ]`. */
function withinGrammar(text: string): string {
  return text
    .replace(/(?<![\w.])\d+[eE][-+]?\d+\b/g, (number) => '0'.repeat(number.length))
    .replace(/\[[ \t]*\*[ \t]*\]/g, (splat) => '[*]'.padEnd(splat.length));
}

function firstError(tree: Tree): SyntaxProblem {
  let node = tree.rootNode;
  for (let next: typeof node | undefined = node; next; next = node.children.find((child) => child.hasError))
    node = next;
  const message = node.isMissing ? `Something is missing here (${node.type})` : 'This is not valid HCL';
  return new SyntaxProblem(message, node.startIndex);
}

function copy(tree: Tree): TreeNode {
  const cursor = tree.walk();
  const visit = (depth: number): TreeNode => {
    const node: TreeNode = {
      type: cursor.nodeType,
      start: cursor.startIndex,
      end: cursor.endIndex,
      children: [],
    };
    if (depth > MAX_DEPTH) throw new SyntaxProblem('This is nested too deeply', node.start);
    if (!cursor.gotoFirstChild()) return node;
    do node.children.push(visit(depth + 1));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  try {
    return visit(0);
  } finally {
    cursor.delete();
  }
}

export type Grammar = (text: string) => TreeNode;

async function load(): Promise<Grammar> {
  await Parser.init();
  const wasm = createRequire(import.meta.url).resolve(
    '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm',
  );
  const parser = new Parser().setLanguage(await Language.load(wasm));
  return (text) => {
    const tree = parser.parse(withinGrammar(text));
    if (!tree) throw new SyntaxProblem('This is not valid HCL', 0);
    try {
      if (tree.rootNode.hasError) throw firstError(tree);
      return copy(tree);
    } finally {
      tree.delete();
    }
  };
}

let loading: Promise<Grammar> | undefined;

/** The grammar throws `SyntaxProblem`. */
export const loadGrammar = (): Promise<Grammar> => (loading ??= load());
