// The type checker: turns the parser's tree into calls of the expression library, or refuses it.
import { isInt } from '../../core/cel-values.js';
import type { Expression } from '../../core/index.js';
import { checkCall } from './calls.js';
import { refuseOperands, type Context, type Read, type Scope, type Typed } from './context.js';
import { checkIndex, checkName, checkSelection, isPlainPath } from './fields.js';
import { checkBinary, checkConditional } from './operators.js';
import { bareText, literalOf, parse, type Node } from './parse.js';
import { LIMITS, refuse, refuseSize } from './refusal.js';
import { holdToResult } from './result.js';
import { run } from './run.js';
import { call, constant, partsOf, textIn, type Term } from './terms.js';
import { BOOL, DOUBLE, INT, listOf, mayBe, NULL, sizeOf, STRING, widenAll, type Type } from './types.js';

/** Plain data, apart from `run`, which is not enumerable. */
export interface CheckedExpression extends Expression {
  type: Type;
  /** Those that it names. */
  variables: string[];
  /** By variable, the paths in the model that it reads, in order of appearance. An empty one is the whole variable. */
  reads: Record<string, string[]>;
  /** Such as `self.a.b`, if the expression is nothing more. */
  path?: string;
  /** The paths that it asks `changed` about. */
  changes: string[];
  tree: Term;
}

export const isExpression = (value: unknown): value is CheckedExpression =>
  typeof (value as Partial<Expression> | null | undefined)?.run === 'function';

/** Gives the data of an expression its `run`, which a copy lacks. */
export const makeCallable = (data: Omit<CheckedExpression, 'run'>): CheckedExpression =>
  Object.defineProperty(data, 'run', {
    value: (variables: unknown) => run(data.tree, variables),
  }) as CheckedExpression;

function checkLiteral(value: unknown, offset: number, sign: '' | '-' = ''): Typed {
  if (typeof value === 'bigint') {
    const whole = sign ? -value : value;
    if (!isInt(whole)) refuse(offset, 'expression-syntax/range', { digits: `${sign}${value}` });
    return { term: { kind: 'int', digits: String(whole) }, type: INT };
  }
  if (typeof value === 'number') return { term: { kind: 'double', digits: `${sign}${value}` }, type: DOUBLE };
  if (typeof value === 'string')
    return { term: constant(value.replace(/\p{Surrogate}/gu, '\uFFFD')), type: STRING };
  if (typeof value === 'boolean' || value === null)
    return { term: constant(value), type: value === null ? NULL : BOOL };
  refuse(offset, 'unsupported-expression', {
    feature: `The type ${value instanceof Uint8Array ? 'bytes' : 'uint'}`,
  });
}

function checkMap(entries: [Node, Node][], { check }: Context): Typed {
  const seen = new Set<string>();
  const pairs = entries.map(([keyNode, valueNode]) => {
    const key = check(keyNode);
    if (!mayBe(key.type, 'string', 'int', 'bool'))
      refuseOperands(keyNode.start, "A map's key", [key], 'It must be a string, an int or a bool.');
    if (seen.has(JSON.stringify(key.term))) refuse(keyNode.start, 'expression-syntax/repeat');
    seen.add(JSON.stringify(key.term));
    return { key, name: textIn(key.term), value: check(valueNode) };
  });
  const named = pairs.flatMap<[string, Type]>(({ name, value }) =>
    name === undefined ? [] : [[name, value.type]],
  );
  return {
    term: call('mapOf', ...pairs.map(({ key, value }) => call('pair', key.term, value.term))),
    type: {
      kind: 'map',
      key: widenAll(pairs.map(({ key }) => key.type)),
      item: widenAll(pairs.map(({ value }) => value.type)),
      ...(named.length === pairs.length && { entries: named }),
    },
  };
}

function checkNode(node: Node, context: Context): Typed {
  switch (node.op) {
    case 'value':
      return checkLiteral(literalOf(node, context.bare), node.start);
    case 'id':
      return checkName(node.args, node.start, context);
    case '.':
    case '.?':
      return checkSelection(context.check(node.args[0]), node.args[1], node.pos, context);
    case '[]':
    case '[?]':
      return checkIndex(...node.args, context);
    case 'call':
    case 'rcall':
      return checkCall(node, context);
    case 'list': {
      const items = node.args.map((item) => context.check(item));
      return {
        term: call('listOf', ...items.map(({ term }) => term)),
        type: listOf(widenAll(items.map(({ type }) => type))),
      };
    }
    case 'map':
      return checkMap(node.args, context);
    case '?:':
      return checkConditional(node.args, context);
    case '!_': {
      const operand = context.check(node.args);
      if (!mayBe(operand.type, 'bool'))
        refuseOperands(node.start, '!', [operand], 'To ask whether a field is unset, use !has().');
      return { term: call('invert', operand.term), type: BOOL };
    }
    case '-_': {
      // The least int can be written only with its sign. Go has no constant for a negative zero.
      const value = node.args.op === 'value' && literalOf(node.args, context.bare);
      if (typeof value === 'bigint' || (typeof value === 'number' && value !== 0))
        return checkLiteral(value, node.start, '-');
      const operand = context.check(node.args);
      if (!mayBe(operand.type, 'int', 'double')) refuseOperands(node.start, '-', [operand]);
      return { term: call('negate', operand.term), type: operand.type };
    }
    default:
      return checkBinary(node, context);
  }
}

function within(outer: Omit<Context, 'check'>, depth: number): Context {
  const check: Context['check'] = (node, inner) => {
    if (depth === LIMITS.depth) refuseSize(node.start, `${LIMITS.depth} levels`);
    const typed = checkNode(node, within({ ...outer, ...inner }, depth + 1));
    if (sizeOf(typed.type) > LIMITS.typeParts)
      refuseSize(node.start, `${LIMITS.typeParts} parts in the type of one value`);
    return typed;
  };
  return { ...outer, check };
}

const operationsIn = (term: Term): number =>
  partsOf(term).reduce((sum, part) => sum + operationsIn(part), Number(term.kind === 'call'));

function byVariable(reads: Read[]): Record<string, string[]> {
  const paths: Record<string, string[]> = {};
  for (const { variable, path } of reads)
    paths[variable] = [...new Set([...(paths[variable] ?? []), path.join('.')])];
  return paths;
}

/** Throws a `Refusal` for the first fault. */
export function checkExpression(source: string, scope: Scope): CheckedExpression {
  const root = parse(source);
  const context = within(
    { scope, bare: bareText(source), reads: [], changes: [], locals: new Map(), macros: 0 },
    0,
  );
  const typed = context.check(root);
  if (operationsIn(typed.term) > LIMITS.operations)
    refuseSize(
      root.start,
      `${LIMITS.operations} operations, counting each field of the objects that it compares`,
    );
  const reads = byVariable(context.reads);
  const [only] = context.reads;
  const isPath = only && only === typed.origin && isPlainPath(typed.term);
  return makeCallable({
    source,
    type: typed.type,
    variables: Object.keys(reads),
    reads,
    ...(isPath && { path: [only.variable, ...only.path].join('.') }),
    changes: [...new Set(context.changes)],
    tree: holdToResult(typed, scope, root.start),
  });
}

export const oneLine = ({ source }: Expression): string => source.replace(/\s*\n\s*/g, ' ');

/** What it reads of `self` and `oldSelf`. An empty path is the whole of one. */
export const pathsRead = ({ reads, changes }: CheckedExpression): string[] => [
  ...new Set([...(reads.self ?? []), ...(reads.oldSelf ?? []), ...changes]),
];
