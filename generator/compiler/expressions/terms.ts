// A checked expression's tree: calls of the runtimes' expression library, which every printer and `run` follow.
import type * as library from '../../core/cel.js';
import { asList, asObject, entry, textOf, type Maybe } from '../../core/index.js';
import type { Type } from './types.js';

export type FunctionName = Exclude<keyof typeof library, 'compiled'>;

export interface Pattern {
  go: string;
  typescript: string;
  python: string;
}

/** Numbers are kept as text, which JSON cannot round. */
export type Term =
  | { kind: 'constant'; value: string | boolean | null }
  | { kind: 'int' | 'double'; digits: string }
  | { kind: 'pattern'; pattern: Pattern }
  // The object that holds the expression's variables.
  | { kind: 'variables' }
  | { kind: 'local'; name: string }
  | { kind: 'step'; name: string; body: Term }
  | { kind: 'call'; name: FunctionName; args: Term[] };

export const VARIABLES: Term = { kind: 'variables' };

export const constant = (value: string | boolean | null): Term => ({ kind: 'constant', value });
export const call = (name: FunctionName, ...args: Term[]): Term => ({ kind: 'call', name, args });

export const textIn = (term: Term | undefined): string | undefined =>
  term?.kind === 'constant' && typeof term.value === 'string' ? term.value : undefined;

/** The operands, if the term is a call of that function. */
export const argsOf = (term: Term, name: FunctionName): Term[] | undefined =>
  term.kind === 'call' && term.name === name ? term.args : undefined;

export const partsOf = (term: Term): Term[] =>
  term.kind === 'call' ? term.args : term.kind === 'step' ? [term.body] : [];

/** A default as a term; without one, the type's zero. */
export function termOf(type: Type, value: Maybe): Term {
  const pair = (key: string, item: Term) => call('pair', constant(key), item);
  switch (type.kind) {
    case 'int':
      return { kind: 'int', digits: /^-?\d+$/.exec(textOf(value))?.[0] ?? '0' };
    case 'double':
      return { kind: 'double', digits: String(Number(value) || 0) };
    case 'bool':
      return constant(value === true);
    case 'string':
      return constant(textOf(value));
    case 'list':
      return call('listOf', ...asList(value).map((item) => termOf(type.item, item)));
    case 'map':
      return call(
        'mapOf',
        ...Object.entries(asObject(value)).map(([key, item]) => pair(key, termOf(type.item, item))),
      );
    case 'object': {
      const given = Object.entries(type.members).filter(([name]) => entry(value, name) !== undefined);
      return call(
        'mapOf',
        ...given.map(([name, member]) => pair(member.key, termOf(member.type, entry(value, name)))),
      );
    }
    default:
      return constant(null);
  }
}
