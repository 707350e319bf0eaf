// What the parts of the type checker share.
import type { Node } from './parse.js';
import { refuse } from './refusal.js';
import type { Term } from './terms.js';
import { typeName, type Type } from './types.js';

export interface Scope {
  variables: Record<string, Type>;
  /** The type that the expression must give. */
  result?: Type;
  /** The result may also be null. */
  nullable?: boolean;
  /** The caller of `evaluate` will answer the macro `changed`. */
  changed?: boolean;
}

/** A field of a variable, by its path in the model, which passes through lists and maps. */
export interface Read {
  variable: string;
  path: string[];
}

export interface Typed {
  term: Term;
  type: Type;
  /** Where the value, or each of its items, comes from. */
  origin?: Read;
  /** If it is a field: the object from which fields alone lead to it, and their keys. */
  place?: { owner: Term; keys: string[] };
}

export interface Context {
  scope: Scope;
  /** The source, without its strings and comments. */
  bare: string;
  reads: Read[];
  changes: string[];
  /** The variables of the macros around the node. */
  locals: ReadonlyMap<string, Typed>;
  macros: number;
  check: (node: Node, inner?: Partial<Context>) => Typed;
}

export function refuseOperands(offset: number, name: string, operands: Typed[], suggestion?: string): never {
  const given = operands.map(({ type }) => typeName(type)).join(' and ') || 'no arguments';
  refuse(offset, 'expression-type', { name, given, suggestion });
}
