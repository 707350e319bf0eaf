// Checks what reads a value: variables, selections, indexes, `has` and `changed`.
import { didYouMean } from '../diagnostics/suggest.js';
import { refuseOperands, type Context, type Read, type Typed } from './context.js';
import type { Node } from './parse.js';
import { refuse } from './refusal.js';
import { argsOf, call, constant, termOf, textIn, VARIABLES, type Term } from './terms.js';
import { BOOL, DYN, mayBe, own, STRING, unify, type Member, type Type } from './types.js';

const leafOf = (type: Type): Type => ('item' in type ? leafOf(type.item) : type);

function readMember(owner: Typed, { key, type, defaultValue, defaultTerm }: Member): Typed {
  // One call reads a whole path, unless an object on the way has a default.
  const [outer, path, fallback] = argsOf(owner.term, 'field') ?? [];
  const joins = outer && fallback && argsOf(fallback, 'mapOf')?.length === 0;
  const from = joins ? [outer, constant(`${textIn(path)}.${key}`)] : [owner.term, constant(key)];
  const zero = termOf(type, defaultValue);
  // A computed default may be null, which reads as zero too.
  const computed =
    defaultTerm &&
    call('field', call('mapOf', call('pair', constant('default'), defaultTerm)), constant('default'), zero);
  const term = call('field', ...from, computed ?? zero);
  const numbers = 'item' in type && own({ int: 'ints', double: 'doubles' } as const, leafOf(type).kind);
  const place = { owner: owner.place?.owner ?? owner.term, keys: [...(owner.place?.keys ?? []), key] };
  return { term: numbers ? call(numbers, term) : term, type, place };
}

function isSet({ place, type }: Typed): Term {
  const canBeEmpty = type.kind === 'string' || 'item' in type;
  return call(
    canBeEmpty ? 'hasContent' : 'has',
    place?.owner ?? VARIABLES,
    constant(place?.keys.join('.') ?? ''),
  );
}

export function checkName(name: string, offset: number, { scope, locals, reads }: Context): Typed {
  const local = locals.get(name);
  if (local) return local;
  const type = own(scope.variables, name);
  if (!type) {
    const { self } = scope.variables;
    const isField = self?.kind === 'object' && own(self.members, name);
    const known = [...locals.keys(), ...Object.keys(scope.variables), 'true', 'false', 'null'];
    const suggestion = isField ? `Did you mean "self.${name}"?` : didYouMean(name, known);
    refuse(offset, 'expression-name', { what: 'variable', name, suggestion });
  }
  const origin: Read = { variable: name, path: [] };
  reads.push(origin);
  return { ...readMember({ term: VARIABLES, type: DYN }, { key: name, type }), origin };
}

/** Notes a read. Only the end of a chain of selections counts, so that `self.a.b` does not read all of `self.a`. */
function descend({ origin, term }: Typed, name: string, { reads }: Context): Read | undefined {
  if (!origin) return undefined;
  const deeper = { variable: origin.variable, path: [...origin.path, name] };
  const isChain = reads.at(-1) === origin && term.kind === 'call' && isPlainPath(term);
  reads.splice(isChain ? -1 : reads.length, 1, deeper);
  return deeper;
}

/** Whether the term does nothing but read fields, or keys of JSON. */
export function isPlainPath(term: Term): boolean {
  if (term.kind !== 'call') return term.kind === 'variables' || term.kind === 'local';
  const isStep =
    ['field', 'ints', 'doubles'].includes(term.name) || (term.name === 'index' && textIn(term.args[1]));
  return Boolean(isStep) && isPlainPath(term.args[0] as Term);
}

export function checkSelection(owner: Typed, name: string, offset: number, context: Context): Typed {
  const { type } = owner;
  if (type.kind === 'object') {
    const member = own(type.members, name);
    const suggestion = member ? undefined : didYouMean(name, Object.keys(type.members));
    if (!member) refuse(offset, 'expression-name', { what: 'field', name, suggestion });
    return { ...readMember(owner, member), origin: descend(owner, name, context) };
  }
  const term = call('index', owner.term, constant(name));
  if (type.kind === 'dyn') return { term, type, origin: descend(owner, name, context) };
  if (type.kind === 'map' && unify(type.key, STRING)) return itemOf(owner, term, type.item);
  const advice =
    type.kind === 'list' ? `Pick an item with [0], or look at each with .all(x, x.${name} ...).` : undefined;
  const isCall = name === 'size' || name === 'length';
  refuseOperands(
    offset,
    `.${name}`,
    [owner],
    isCall ? 'Did you mean ".size()"?' : (advice ?? 'Only objects and maps have fields.'),
  );
}

/** The origin is copied, so that what is selected from the item does not replace the read of the whole. */
export const itemOf = ({ origin }: Typed, term: Term, type: Type): Typed => ({
  term,
  type,
  origin: origin && { ...origin },
});

export function checkIndex(ownerNode: Node, keyNode: Node, context: Context): Typed {
  const [owner, key] = [context.check(ownerNode), context.check(keyNode)];
  const [{ type }, name] = [owner, textIn(key.term)];
  if (name !== undefined && mayBe(type, 'object')) return checkSelection(owner, name, keyNode.start, context);
  const term = call('index', owner.term, key.term);
  if (type.kind === 'dyn' && mayBe(key.type, 'int', 'string', 'bool')) return itemOf(owner, term, DYN);
  if ((type.kind === 'list' && mayBe(key.type, 'int')) || (type.kind === 'map' && unify(type.key, key.type)))
    return itemOf(owner, term, type.item);
  refuseOperands(keyNode.start, '[]', [owner, key], 'A list takes an int, and a map its type of key.');
}

const isSelection = (node: Node | undefined): node is Node =>
  node?.op === '.' ||
  (node?.op === '[]' && typeof node.args[1].args === 'string' && node.args[1].op === 'value');

export function checkHas([node, ...extra]: Node[], offset: number, context: Context): Typed {
  if (!isSelection(node) || extra.length > 0)
    refuse(offset, 'expression-syntax/call', { name: 'has', usage: 'has(self.field)' });
  const field = context.check(node);
  return {
    term: field.place ? isSet(field) : call('hasKey', ...(argsOf(field.term, 'index') ?? [])),
    type: BOOL,
  };
}

export function checkChanged([node, ...extra]: Node[], offset: number, context: Context): Typed {
  if (!context.scope.changed)
    refuse(offset, 'expression-name', {
      what: 'function',
      name: 'changed',
      suggestion: 'Only a rule has it.',
    });
  const { place, origin } =
    isSelection(node) && extra.length === 0 ? context.check(node) : ({} as Partial<Typed>);
  if (place?.owner !== VARIABLES || origin?.variable !== 'self') {
    const suggestion = 'Name one field. The way to it may not pass through a list or a map.';
    refuse(offset, 'expression-syntax/call', { name: 'changed', usage: 'changed(self.field)', suggestion });
  }
  const path = origin.path.join('.');
  context.changes.push(path);
  return { term: call('changed', VARIABLES, constant(path)), type: BOOL };
}

const holdsObjects = (type: Type) => leafOf(type).kind === 'object';

/** Turns each object into the list of what its fields read as, so that an unset field equals its default. */
export function comparable(value: Typed, level = 1): Term {
  const { term, type } = value;
  if (type.kind === 'object') return call('listOf', ...readingsOf(value, level));
  if (!('item' in type) || !holdsObjects(type)) return term;
  // No name of the author's can start with a digit.
  const name = String(level);
  const local: Term = { kind: 'local', name };
  const body =
    type.kind === 'list'
      ? comparable({ term: local, type: type.item }, level + 1)
      : call('listOf', local, comparable({ term: call('index', term, local), type: type.item }, level + 1));
  return call('transform', term, { kind: 'step', name, body });
}

function readingsOf(owner: Typed, level: number): Term[] {
  const members = owner.type.kind === 'object' ? Object.values(owner.type.members) : [];
  return members
    .filter(({ output }) => !output)
    .map((member) => readMember(owner, member))
    .flatMap((field) => {
      if (field.type.kind !== 'object') return comparable(field, level);
      // An object without fields says something only by being there.
      return Object.keys(field.type.members).length > 0 ? readingsOf(field, level) : isSet(field);
    });
}
