// Reads expressions and traversals from the grammar's nodes.
import type { TreeNode } from './grammar.js';
import type { Entry, Expression, Loop, Span, Step } from './syntax.js';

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

function readEntry(node: TreeNode, text: string): Entry[] {
  const [keyNode, valueNode] = childrenOfType(node, 'expression');
  if (!keyNode || !valueNode) return [];
  const key = readExpression(keyNode, text);
  const isBareWord = key.kind === 'traversal' && key.traversal.steps.length === 0;
  const name = isBareWord ? key.traversal.root : key.kind === 'literal' ? String(key.value) : undefined;
  return [{ ...spanOf(node), name, key, value: readExpression(valueNode, text) }];
}

function readCall(node: TreeNode, text: string): Expression {
  const [name = node] = partsOf(node);
  const parts = childrenOfType(node, 'function_arguments').flatMap(partsOf);
  const args = parts.filter(({ type }) => type === 'expression').map((part) => readExpression(part, text));
  const expands = parts.some(({ type }) => type === 'ellipsis');
  return { ...spanOf(node), kind: 'call', name: text.slice(name.start, name.end), args, expands };
}

/** The loop of a `for` expression, or of a template's `for` directive. */
export function readLoop(node: TreeNode, text: string): Loop | undefined {
  const intro = node.children.find(({ type }) => type === 'for_intro' || type === 'template_for_start');
  const [collection] = intro ? childrenOfType(intro, 'expression') : [];
  if (!intro || !collection) return undefined;
  const [valueName = '', keyName] = childrenOfType(intro, 'identifier')
    .map(({ start, end }) => text.slice(start, end))
    .reverse();
  return {
    start: intro.end,
    end: node.end,
    keyName,
    valueName,
    collection: readExpression(collection, text),
  };
}

/** The grammar reads `a ? b : c ? d : e` from the left, and Terraform from the right. */
function conditional(condition: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  const span = { start: condition.start, end: whenFalse.end };
  return condition.kind === 'conditional'
    ? { ...condition, ...span, whenFalse: conditional(condition.whenFalse, whenTrue, whenFalse) }
    : { ...span, kind: 'conditional', condition, whenTrue, whenFalse };
}

function readTemplate(node: TreeNode, text: string): Expression {
  const [only, ...others] = partsOf(node).slice(1, -1);
  const isWhole = only?.start === node.start + 1 && only.end === node.end - 1 && others.length === 0;
  const [inner] = isWhole && only.type === 'template_interpolation' ? childrenOfType(only, 'expression') : [];
  return inner
    ? { ...spanOf(node), kind: 'wrapped', inner: readExpression(inner, text) }
    : { ...spanOf(node), kind: 'template', hasText: childrenOfType(node, 'template_literal').length > 0 };
}

function readTerm(node: TreeNode, text: string): Expression {
  const span = spanOf(node);
  const source = () => text.slice(node.start, node.end);
  const inner = () => childrenOfType(node, 'expression').map((child) => readExpression(child, text));
  switch (node.type) {
    case 'literal_value':
    case 'collection_value':
    case 'template_expr':
    case 'for_expr':
    case 'operation':
      return readTerm(partsOf(node)[0] ?? { ...node, type: 'other' }, text);
    case 'string_lit':
      return { ...span, kind: 'literal', value: unquote(node, text) };
    case 'numeric_lit':
      return { ...span, kind: 'literal', value: Number(source()) };
    case 'bool_lit':
    case 'null_lit':
      return { ...span, kind: 'literal', value: source() === 'null' ? null : source() === 'true' };
    case 'quoted_template':
      return readTemplate(node, text);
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
      return conditional(condition, whenTrue, whenFalse);
    }
    case 'unary_operation':
    case 'binary_operation': {
      const operator = partsOf(node).find(({ type }) => /^[-+*/%<>=!&|]+$/.test(type))?.type ?? '';
      return { ...span, kind: 'operation', operator };
    }
    case 'for_tuple_expr':
    case 'for_object_expr': {
      const [loop, [result, key]] = [readLoop(node, text), inner().reverse()];
      const groups = childrenOfType(node, 'ellipsis').length > 0;
      return loop && result
        ? { ...span, kind: 'for', loop, key, result, groups }
        : { ...span, kind: 'other' };
    }
    default:
      return { ...span, kind: 'other' };
  }
}

/** The operands of a node. The grammar lists parentheses, and a term and its steps, as siblings. */
export function readOperands(node: TreeNode, text: string): Expression[] {
  const parts = partsOf(node);
  return parts.flatMap((part, index): Expression[] => {
    if (!/^\w+$/.test(part.type) || STEP_TYPES.includes(part.type)) return [];
    const isWrapped = part.type === 'expression';
    const steps: Step[] = [];
    for (let next = index + (isWrapped ? 2 : 1), step; (step = parts[next]); next++) {
      if (!STEP_TYPES.includes(step.type)) break;
      steps.push(...readSteps(step, text));
    }
    const [open = part, close = part] = isWrapped ? [parts[index - 1], parts[index + 1]] : [];
    const span = { start: open.start, end: (steps.at(-1) ?? close).end };
    if (part.type === 'variable_expr') {
      const traversal = { ...span, root: text.slice(part.start, part.end), steps };
      return [{ ...span, kind: 'traversal', traversal }];
    }
    const base: Expression = isWrapped
      ? { start: open.start, end: close.end, kind: 'wrapped', inner: readExpression(part, text) }
      : readTerm(part, text);
    return [steps.length > 0 ? { ...span, kind: 'access', base, steps } : base];
  });
}

export const readExpression = (node: TreeNode, text: string): Expression =>
  readOperands(node, text)[0] ?? { ...spanOf(node), kind: 'other' };
