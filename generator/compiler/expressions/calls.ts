// Checks calls of functions and macros.
import { versionParts } from '../../core/index.js';
import { nearest } from '../diagnostics/suggest.js';
import { refuseOperands, type Context, type Typed } from './context.js';
import { checkChanged, checkHas, itemOf } from './fields.js';
import type { Node } from './parse.js';
import { translatePattern } from './patterns.js';
import { LIMITS, refuse, refuseSize } from './refusal.js';
import { call, textIn, type FunctionName, type Term } from './terms.js';
import { BOOL, DOUBLE, DYN, INT, listOf, mayBe, own, STRING, typeName, unify, type Type } from './types.js';

interface Signature {
  calls: FunctionName;
  /** Without it, the kind of list or map that it is called on. */
  gives?: Type;
  /** Each form lists its receiver first. */
  takes: Type[][];
  /** How it is called. Without it, as a method. */
  style?: 'function' | 'either';
}

const each = (...types: Type[]) => types.map((type) => [type]);
const ANY_MAP: Type = { kind: 'map', key: DYN, item: DYN };
const TEXTS = listOf(STRING);
const TWO_TEXTS = [[STRING, STRING]];

const FUNCTIONS: Record<string, Signature> = {
  size: { calls: 'size', gives: INT, takes: each(STRING, listOf(DYN), ANY_MAP), style: 'either' },
  int: { calls: 'toInt', gives: INT, takes: each(INT, DOUBLE, STRING), style: 'function' },
  double: { calls: 'toDouble', gives: DOUBLE, takes: each(INT, DOUBLE, STRING), style: 'function' },
  string: { calls: 'toText', gives: STRING, takes: each(INT, DOUBLE, STRING, BOOL), style: 'function' },
  bool: { calls: 'toBool', gives: BOOL, takes: each(BOOL, STRING), style: 'function' },
  startsWith: { calls: 'startsWith', gives: BOOL, takes: TWO_TEXTS },
  endsWith: { calls: 'endsWith', gives: BOOL, takes: TWO_TEXTS },
  contains: { calls: 'contains', gives: BOOL, takes: TWO_TEXTS },
  matches: { calls: 'matches', gives: BOOL, takes: TWO_TEXTS, style: 'either' },
  versionAtMost: { calls: 'versionAtMost', gives: BOOL, takes: TWO_TEXTS },
  replace: {
    calls: 'replace',
    gives: STRING,
    takes: [
      [STRING, STRING, STRING],
      [STRING, STRING, STRING, INT],
    ],
  },
  split: { calls: 'split', gives: TEXTS, takes: [...TWO_TEXTS, [STRING, STRING, INT]] },
  join: { calls: 'join', gives: STRING, takes: [[TEXTS], [TEXTS, STRING]] },
  lowerAscii: { calls: 'lowerAscii', gives: STRING, takes: each(STRING) },
  upperAscii: { calls: 'upperAscii', gives: STRING, takes: each(STRING) },
  trim: { calls: 'trim', gives: STRING, takes: each(STRING) },
  toBase64: { calls: 'toBase64', gives: STRING, takes: each(STRING) },
  fromBase64: { calls: 'fromBase64', gives: STRING, takes: each(STRING) },
  merge: { calls: 'merge', gives: DYN, takes: [[ANY_MAP, ANY_MAP]] },
  without: { calls: 'without', takes: [[ANY_MAP, TEXTS]] },
  sort: { calls: 'sort', takes: each(TEXTS, listOf(INT)) },
  substring: {
    calls: 'substring',
    gives: STRING,
    takes: [
      [STRING, INT],
      [STRING, INT, INT],
    ],
  },
};

const MACROS: Record<string, FunctionName> = {
  all: 'every',
  exists: 'exists',
  exists_one: 'existsOne',
  filter: 'select',
  map: 'transform',
};

/** What other languages call the same thing. */
const ELSEWHERE: Record<string, string> = {
  len: 'size',
  length: 'size',
  str: 'string',
  toString: 'string',
  float: 'double',
  includes: 'contains',
  lower: 'lowerAscii',
  toLowerCase: 'lowerAscii',
  upper: 'upperAscii',
  toUpperCase: 'upperAscii',
  strip: 'trim',
  replaceAll: 'replace',
  slice: 'substring',
  any: 'exists',
  some: 'exists',
  every: 'all',
};

/** Functions of CEL and of its extensions, which must not be taken for misspellings of ours. */
const LEFT_OUT =
  /^(uint|bytes|dyn|type|duration|timestamp|get[A-Z]\w+|charAt|(lastI|i)ndexOf|format|quote|reverse|sum|min|max|sign|find|findAll|bind|first|last)$/;

function refuseFunction(name: string, offset: number): never {
  const meant =
    own(ELSEWHERE, name) ??
    (LEFT_OUT.test(name)
      ? undefined
      : nearest(name, [...Object.keys({ ...FUNCTIONS, ...MACROS }), 'has', 'changed']));
  refuse(offset, 'unsupported-expression', {
    feature: `${name}()`,
    suggestion: meant && `Did you mean "${meant}"?`,
  });
}

function usageOf(name: string, { takes, style }: Signature): string {
  const forms = takes.map((form) => form.map(typeName));
  const spell = (form: string[]) =>
    style === 'function' ? `${name}(${form.join(', ')})` : `${form[0]}.${name}(${form.slice(1).join(', ')})`;
  return forms.map(spell).join(' or ');
}

/** A pattern and a version are checked when generating, so they must be written out. */
function literalOperand(name: string, { term }: Typed, offset: number): Term {
  const text = textIn(term);
  if (text === undefined) {
    const feature = `${name}() with a computed argument`;
    refuse(offset, 'unsupported-expression', { feature, suggestion: 'Give it text in quotes.' });
  }
  if (name === 'matches') return { kind: 'pattern', pattern: translatePattern(text, offset) };
  if (!versionParts(text)) refuse(offset, 'expression-syntax/version', { version: text });
  return term;
}

function checkFunction(
  name: string,
  nodes: Node[],
  isMethod: boolean,
  offset: number,
  context: Context,
): Typed {
  const signature = own(FUNCTIONS, name) ?? refuseFunction(name, offset);
  const { calls, gives, takes, style } = signature;
  const forms = takes.filter((form) => form.length === nodes.length);
  if (forms.length === 0 || (style !== 'either' && isMethod === (style === 'function')))
    refuse(offset, 'expression-syntax/call', { name, usage: usageOf(name, signature) });
  const operands = nodes.map((node) => context.check(node));
  // What these make of an object is no longer of its type.
  if (name === 'merge' || name === 'without')
    for (const [position, operand] of operands.entries())
      if (operand.type.kind === 'object') operands[position] = { term: operand.term, type: DYN };
  if (!forms.some((form) => operands.every(({ type }, position) => unify(type, form[position] ?? DYN)))) {
    const isMembership = name === 'contains' && operands[0] && 'item' in operands[0].type;
    refuseOperands(
      offset,
      `${name}()`,
      operands,
      isMembership ? 'Write `item in list`.' : `It takes ${usageOf(name, signature)}.`,
    );
  }
  const terms = operands.map((operand, position) =>
    position === 1 && (name === 'matches' || name === 'versionAtMost')
      ? literalOperand(name, operand, nodes[position]?.start ?? offset)
      : operand.term,
  );
  const receiver = operands[0]?.type ?? DYN;
  return { term: call(calls, ...terms), type: gives ?? unify(receiver, receiver) ?? DYN };
}

function checkMacro(
  name: string,
  [ownerNode, variable, ...bodies]: Node[],
  offset: number,
  context: Context,
): Typed {
  if (name !== 'map' && bodies.length === 2 && bodies[0]?.op === 'id') {
    const suggestion = 'Give it one. Over a map, that is the key, and map[key] is its value.';
    refuse(offset, 'unsupported-expression', { feature: `${name}() with two variables`, suggestion });
  }
  const isComplete = bodies.length === 1 || (name === 'map' && bodies.length === 2);
  if (!ownerNode || variable?.op !== 'id' || !isComplete)
    refuse(offset, 'expression-syntax/call', {
      name,
      usage: `list.${name}(x, ${name === 'map' ? 'result' : 'test'})`,
    });
  if (context.macros === LIMITS.macros) refuseSize(offset, `${LIMITS.macros} macros inside one another`);
  const owner = context.check(ownerNode);
  const { type } = owner;
  if (!mayBe(type, 'list', 'map')) refuseOperands(offset, `${name}()`, [owner], 'It takes a list or a map.');
  const itemType = type.kind === 'list' ? type.item : type.kind === 'map' ? type.key : DYN;
  const item = itemOf(owner, { kind: 'local', name: variable.args }, itemType);
  const inner = { locals: new Map(context.locals).set(variable.args, item), macros: context.macros + 1 };

  return bodies.reduce<Typed>((items, node, position) => {
    const body = context.check(node, inner);
    const calls = position < bodies.length - 1 ? 'select' : (MACROS[name] ?? 'select');
    const term = call(calls, items.term, { kind: 'step', name: variable.args, body: body.term });
    if (calls === 'transform') return itemOf(body, term, listOf(body.type));
    if (!mayBe(body.type, 'bool'))
      refuse(node.start, 'expression-type/result', {
        given: typeName(body.type),
        wanted: 'bool',
        suggestion: 'Compare it with something, or ask has().',
      });
    return calls === 'select' ? itemOf(owner, term, listOf(itemType)) : { term, type: BOOL };
  }, owner);
}

export function checkCall(node: Extract<Node, { op: 'call' | 'rcall' }>, context: Context): Typed {
  const [name] = node.args;
  const isMethod = node.op === 'rcall';
  const nodes = isMethod ? [node.args[1], ...node.args[2]] : node.args[1];
  const offset = isMethod ? context.bare.indexOf(name, node.args[1].end) : node.start;
  if (name === 'has') return checkHas(isMethod ? [] : nodes, offset, context);
  if (name === 'changed') return checkChanged(isMethod ? [] : nodes, offset, context);
  if (own(MACROS, name)) return checkMacro(name, isMethod ? nodes : [], offset, context);
  return checkFunction(name, nodes, isMethod, offset, context);
}
