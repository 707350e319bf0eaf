// Runs a tree in the generator, with the library that the Pulumi package has.
import * as library from '../../core/cel.js';
import type { Term } from './terms.js';

export function run(
  term: Term,
  variables: unknown,
  locals: ReadonlyMap<string, unknown> = new Map(),
): unknown {
  switch (term.kind) {
    case 'constant':
      return term.value;
    case 'int':
      return BigInt(term.digits);
    case 'double':
      return Number(term.digits);
    case 'pattern':
      return term.pattern.typescript;
    case 'variables':
      return variables;
    case 'local':
      return locals.get(term.name);
    case 'step':
      return (item: unknown) => run(term.body, variables, new Map(locals).set(term.name, item));
    case 'call': {
      const compute = library[term.name] as (...args: unknown[]) => unknown;
      return compute(...term.args.map((arg) => run(arg, variables, locals)));
    }
  }
}
