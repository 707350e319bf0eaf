import { didYouMean } from '../diagnostics/suggest.js';
import { refuseOperands, type Context, type Typed } from './context.js';
import { comparable } from './fields.js';
import type { Node } from './parse.js';
import { refuse } from './refusal.js';
import { argsOf, call, type FunctionName } from './terms.js';
import { BOOL, DYN, listOf, mayBe, typeName, unify, widen, type Type } from './types.js';

/** The library's function, and the kinds that it takes: both operands must be of the same one. */
const OPERATORS = {
  '&&': ['allOf', 'bool'],
  '||': ['anyOf', 'bool'],
  '+': ['add', 'int', 'double', 'string', 'list'],
  '-': ['subtract', 'int', 'double'],
  '*': ['multiply', 'int', 'double'],
  '/': ['divide', 'int', 'double'],
  '%': ['remainder', 'int'],
  '<': ['less', 'int', 'double', 'string', 'bool'],
  '<=': ['atMost', 'int', 'double', 'string', 'bool'],
  '>': ['greater', 'int', 'double', 'string', 'bool'],
  '>=': ['atLeast', 'int', 'double', 'string', 'bool'],
} satisfies Record<string, [FunctionName, ...Type['kind'][]]>;

export type Binary = Extract<Node, { op: keyof typeof OPERATORS | '==' | '!=' | 'in' }>;

const isRelation = (node: Node): node is Binary => ['<', '<=', '>', '>=', 'in'].includes(node.op);
const isNumeric = ({ type }: Typed) => type.kind === 'int' || type.kind === 'double';

function adviceOn(operands: Typed[]): string | undefined {
  if (operands.some(({ type }) => type.kind === 'null')) return 'A field is never null. Ask has(self.field).';
  return operands.every(isNumeric)
    ? 'Use one kind of number: 2.0 is a double, and int() and double() convert.'
    : undefined;
}

/** CEL reads `a == b < c` from the left, and the parser from the right. */
function refuseUnclearGrouping({ args: [left, right] }: Binary, offset: number, bare: string): void {
  if (!isRelation(right)) return;
  const upToInner = bare.slice(left.end, bare.indexOf(right.op, right.args[0].end));
  const afterOperator = upToInner.slice(offset - left.end);
  if (afterOperator.split('(').length === afterOperator.split(')').length)
    refuse(offset, 'expression-syntax/grouping');
}

/** A misspelt value of an enum would make a test that never holds. */
function checkEnumValue({ type, origin }: Typed, node: Node): void {
  if (type.kind !== 'string' || !type.values || node.op !== 'value' || typeof node.args !== 'string') return;
  if (node.args === '' || type.values.includes(node.args)) return;
  const subject = [origin?.variable ?? 'This', ...(origin?.path ?? [])].join('.');
  refuse(node.start, 'expression-name/value', {
    subject,
    value: node.args,
    suggestion: didYouMean(node.args, type.values),
  });
}

/** Objects are compared by what their fields read as, unless the other side is mere JSON. */
function alike(operands: Typed[], shared: Type) {
  const isTyped = (type: Type): boolean => ('item' in type ? isTyped(type.item) : type.kind !== 'dyn');
  return operands.map((operand) => (isTyped(shared) ? comparable(operand) : operand.term));
}

function checkEquality(node: Binary, a: Typed, b: Typed, offset: number): Typed {
  const allowsNull = (one: Typed, other: Typed) => one.type.kind === 'null' && other.type.nullable;
  const shared = allowsNull(a, b) || allowsNull(b, a) ? DYN : unify(a.type, b.type);
  if (!shared) refuseOperands(offset, node.op, [a, b], adviceOn([a, b]));
  checkEnumValue(a, node.args[1]);
  checkEnumValue(b, node.args[0]);
  return { term: call(node.op === '==' ? 'equal' : 'unequal', ...alike([a, b], shared)), type: BOOL };
}

function checkMembership({ args: [left, right] }: Binary, value: Typed, owner: Typed, offset: number): Typed {
  const { type } = owner;
  const member = type.kind === 'list' ? type.item : type.kind === 'map' ? type.key : type;
  const shared = mayBe(type, 'list', 'map') ? unify(value.type, member) : undefined;
  if (!shared) {
    const advice = {
      string: 'To look inside text, write text.contains(part).',
      object: 'Ask has(self.field).',
    };
    refuseOperands(
      offset,
      'in',
      [value, owner],
      type.kind === 'string' || type.kind === 'object' ? advice[type.kind] : undefined,
    );
  }
  for (const item of right.op === 'list' ? right.args : []) checkEnumValue(value, item);
  checkEnumValue({ ...owner, type: member }, left);
  return {
    term: call('isIn', ...(type.kind === 'list' ? alike([value, owner], shared) : [value.term, owner.term])),
    type: BOOL,
  };
}

export function checkBinary(node: Binary, context: Context): Typed {
  const offset = context.bare.indexOf(node.op, node.args[0].end);
  if (node.op === '==' || node.op === '!=') refuseUnclearGrouping(node, offset, context.bare);
  const [a, b] = [context.check(node.args[0]), context.check(node.args[1])];
  if (node.op === '==' || node.op === '!=') return checkEquality(node, a, b, offset);
  if (node.op === 'in') return checkMembership(node, a, b, offset);

  const [name, ...kinds] = OPERATORS[node.op];
  const known = [a, b].filter(({ type }) => type.kind !== 'dyn');
  const ordersNumbers = isRelation(node) && known.every(isNumeric);
  const agree = ordersNumbers || new Set(known.map(({ type }) => type.kind)).size < 2;
  if (!agree || !known.every(({ type }) => mayBe(type, ...kinds)))
    refuseOperands(
      offset,
      node.op,
      [a, b],
      name === 'allOf' || name === 'anyOf'
        ? 'Each side must be true or false. To ask whether a field is set, use has().'
        : adviceOn([a, b]),
    );
  if (name === 'allOf' || name === 'anyOf')
    return { term: call(name, ...[a, b].flatMap(({ term }) => argsOf(term, name) ?? term)), type: BOOL };
  return { term: call(name, a.term, b.term), type: isRelation(node) ? BOOL : resultOf(a.type, b.type) };
}

function resultOf(a: Type, b: Type): Type {
  const [known, other] = a.kind === 'dyn' ? [b, a] : [a, b];
  if (known.kind === 'list') return other.kind === 'list' ? widen(a, b) : listOf(DYN);
  // JSON beside an int may turn out to be a double.
  if (known.kind === 'int' && other.kind === 'dyn') return DYN;
  return unify(known, known) ?? DYN;
}

export function checkConditional(
  [testNode, thenNode, otherwiseNode]: [Node, Node, Node],
  { check }: Context,
): Typed {
  const [test, then, otherwise] = [check(testNode), check(thenNode), check(otherwiseNode)];
  if (!mayBe(test.type, 'bool'))
    refuseOperands(
      testNode.start,
      'A condition',
      [test],
      'It must be true or false. To ask whether a field is set, use has().',
    );
  const family = ({ type: { kind } }: Typed) => (kind === 'object' ? 'map' : kind);
  const families = new Set([then, otherwise].map(family).filter((kind) => kind !== 'dyn' && kind !== 'null'));
  if (families.size > 1)
    refuse(otherwiseNode.start, 'expression-type/branches', {
      then: typeName(then.type),
      otherwise: typeName(otherwise.type),
    });
  return {
    term: call('choose', test.term, then.term, otherwise.term),
    type: widen(then.type, otherwise.type),
  };
}
