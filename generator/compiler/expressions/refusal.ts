import { diagnostic, startOf, type CATALOGUE, type Diagnostic } from '../diagnostics/diagnostic.js';
import type { NameIn, Values } from '../diagnostics/entry.js';

/** The first fault of an expression, at an offset in its text. Only the caller knows where that lies in a file. */
export class Refusal extends Error {
  constructor(
    readonly offset: number,
    readonly diagnostic: Diagnostic,
  ) {
    super(diagnostic.message);
  }
}

export function refuse<Name extends NameIn<typeof CATALOGUE>>(
  offset: number,
  name: Name,
  ...values: Values<typeof CATALOGUE, Name>
): never {
  throw new Refusal(offset, diagnostic(name, startOf(''), ...values));
}

/** `docs/reference/expressions.md` states them. */
export const LIMITS = {
  characters: 4000,
  depth: 50,
  macros: 4,
  operations: 2000,
  typeParts: 20_000,
} as const;

export const refuseSize = (offset: number, limit: string): never =>
  refuse(offset, 'unsupported-expression/limit', { limit });
