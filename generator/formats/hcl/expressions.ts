// Reads expressions and traversals from the grammar's nodes.
import type { TreeNode } from './grammar.js';
import type { Entry, Expression, Span, Step, Traversal } from './syntax.js';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const STEP_TYPES = ['get_attr', 'index', 'splat'];

export const spanOf = ({ start, end }: Span): Span => ({ start, end });
export const partsOf = (node: TreeNode): TreeNode[] => node.children.filter(({ type }) => type !== 'comment');
export const childrenOfType = (node: TreeNode, type: string): TreeNode[] =>
  node.children.filter((child) => child.type === type);

/** The text between the quotes, which the grammar's own nodes may start after leading spaces of. */
export function unquote(node: TreeNode, text: string): string {
  const quoted = text.slice(node.start, node.end).trim().slice(1, -1);
  return quoted.replace(
    /\\u[\da-fA-F]{4}|\\U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|\\.|\$\$\{|%%\{/g,
    (escape) => {
      if (!escape.startsWith('\\')) return escape.slice(1);
      if (escape.length > 2) return String.fromCodePoint(parseInt(escape.slice(2), 16));
      return ESCAPES[escape.charAt(1)] ?? escape.charAt(1);
    },
  );
}

function readSteps(node: TreeNode, text: string): Step[] {
  const [first, second] = partsOf(node);
  if (!first) return [];
  if (node.type === 'get_attr')
    return [{ ...spanOf(node), kind: 'attribute', name: text.slice(second?.start, node.end) }];
  if (node.type === 'splat') {
    const [marker = first, ...rest] = partsOf(first);
    const end = text.indexOf(marker.type === '.*' ? '*' : ']', marker.start) + 1;
    return [{ start: marker.start, end, kind: 'splat' }, ...rest.flatMap((step) => readSteps(step, text))];
  }
  const [inner] = childrenOfType(first, 'expression');
  const key: Expression = inner
    ? readExpression(inner, text)
    : { ...spanOf(node), kind: 'literal', value: Number(text.slice(node.start + 1, node.end)) };
  return [{ ...spanOf(node), kind: 'index', key }];
}

/** The grammar lists a variable and its steps as siblings. */
export function readTraversal(siblings: TreeNode[], index: number, text: string): Traversal | undefined {
  const root = siblings[index];
  if (root?.type !== 'variable_expr') return undefined;
  const steps: Step[] = [];
  for (let next = index + 1, node; (node = siblings[next]) && STEP_TYPES.includes(node.type); next++)
    steps.push(...readSteps(node, text));
  return {
    start: root.start,
    end: (steps.at(-1) ?? root).end,
    root: text.slice(root.start, root.end),
    steps,
  };
}

function readEntry(node: TreeNode, text: string): Entry[] {
  const [keyNode, valueNode] = childrenOfType(node, 'expression');
  if (!keyNode || !valueNode) return [];
  const key = readExpression(keyNode, text);
  const isBareWord = partsOf(keyNode).length === 1 && key.kind === 'traversal';
  const name = isBareWord ? key.traversal.root : key.kind === 'literal' ? String(key.value) : undefined;
  return [{ ...spanOf(node), name, key: spanOf(keyNode), value: readExpression(valueNode, text) }];
}

export function readCall(node: TreeNode, text: string): Extract<Expression, { kind: 'call' }> {
  const [name = node] = partsOf(node);
  const args = childrenOfType(node, 'function_arguments')
    .flatMap((list) => childrenOfType(list, 'expression'))
    .map((argument) => readExpression(argument, text));
  return { ...spanOf(node), kind: 'call', name: text.slice(name.start, name.end), args };
}

function readTerm(node: TreeNode, text: string): Expression {
  const span = spanOf(node);
  const source = () => text.slice(node.start, node.end);
  const inner = () => childrenOfType(node, 'expression').map((child) => readExpression(child, text));
  switch (node.type) {
    case 'literal_value':
    case 'collection_value':
    case 'template_expr':
      return readTerm(partsOf(node)[0] ?? { ...node, type: 'other' }, text);
    case 'string_lit':
      return { ...span, kind: 'literal', value: unquote(node, text) };
    case 'numeric_lit':
      return { ...span, kind: 'literal', value: Number(source()) };
    case 'bool_lit':
    case 'null_lit':
      return { ...span, kind: 'literal', value: source() === 'null' ? null : source() === 'true' };
    case 'quoted_template':
      return { ...span, kind: 'template' };
    case 'heredoc_template':
      return { ...span, kind: 'heredoc' };
    case 'tuple':
      return { ...span, kind: 'tuple', items: inner() };
    case 'object': {
      const entries = childrenOfType(node, 'object_elem').flatMap((element) => readEntry(element, text));
      return { ...span, kind: 'object', entries };
    }
    case 'function_call':
      return readCall(node, text);
    case 'conditional': {
      const [condition, whenTrue, whenFalse] = inner();
      if (!condition || !whenTrue || !whenFalse) return { ...span, kind: 'other' };
      return { ...span, kind: 'conditional', condition, whenTrue, whenFalse };
    }
    default:
      return { ...span, kind: 'other' };
  }
}

export function readExpression(node: TreeNode, text: string): Expression {
  const parts = partsOf(node);
  const [first = node] = parts;
  const span = { start: first.start, end: (parts.at(-1) ?? node).end };
  const traversal = readTraversal(parts, 0, text);
  if (traversal) return { ...span, kind: 'traversal', traversal };
  return parts.length === 1 ? readTerm(first, text) : { ...span, kind: 'other' };
}
