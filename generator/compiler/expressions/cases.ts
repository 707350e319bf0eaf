// Runs the cases that a definition gives an expression.
import { overlaps } from '../../core/rules.js';
import {
  asList,
  deepEqual,
  evaluate,
  ExpressionError,
  isObject,
  jsonText,
  textOf,
  type Value,
  type Values,
} from '../../core/index.js';
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, locateKey } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { CheckedExpression } from './check.js';
import type { Scope } from './context.js';
import { own, typeName, type Type } from './types.js';

const SCALARS: Record<string, (value: Value) => boolean> = {
  bool: (value) => typeof value === 'boolean',
  // YAML would round a large integer, so it is given as text.
  int: (value) => Number.isInteger(value) || (typeof value === 'string' && /^-?\d{16,}$/.test(value)),
  double: (value) => typeof value === 'number',
  string: (value) => typeof value === 'string',
};

/** A misspelt field would read as unset, and the case would prove nothing. */
function checkEntries(
  owner: Values | Value[],
  typeOf: (name: string) => Type | undefined,
  known: string[],
  what: string,
): Diagnostic[] {
  return Object.entries(owner).flatMap(([name, value]) => {
    const type = typeOf(name);
    if (!type)
      return diagnostic('expression-name', locateKey(owner, name), {
        what,
        name,
        suggestion: didYouMean(name, known),
      });
    if (value === null || type.kind === 'dyn' || SCALARS[type.kind]?.(value)) return [];
    if (type.kind === 'object' && isObject(value))
      return checkEntries(
        value,
        (field) => own(type.members, field)?.type,
        Object.keys(type.members),
        'field',
      );
    if ((type.kind === 'list' && Array.isArray(value)) || (type.kind === 'map' && isObject(value)))
      return checkEntries(value, () => type.item, [], what);
    return diagnostic('expression-case/value', locate(owner, name), { variable: name, type: typeName(type) });
  });
}

function runCase(expression: CheckedExpression, given: Values, scope: Scope): Diagnostic[] {
  const types: Record<string, Type> = {
    ...scope.variables,
    ...(scope.changed && { changed: { kind: 'list', item: { kind: 'string' } } }),
    result: { kind: 'dyn' },
    error: { kind: 'bool' },
  };
  const faults = checkEntries(given, (name) => own(types, name), Object.keys(types), 'variable');
  const { result, error, changed, ...variables } = given;
  if ((result !== undefined) === (error === true))
    faults.push(diagnostic('expression-case/empty', locate(given)));
  if (faults.length > 0) return faults;

  const hasChanged = (path: string) => asList(changed).some((other) => overlaps(path, textOf(other)));
  let outcome: string;
  try {
    const value = evaluate(expression, variables, hasChanged);
    if (
      !error &&
      deepEqual(value, typeof value === 'bigint' && textOf(result) === String(value) ? value : result)
    )
      return [];
    outcome = `gives ${jsonText(value)}`;
  } catch (cause) {
    if (!(cause instanceof ExpressionError)) throw cause;
    if (error) return [];
    outcome = `fails (${cause.reason})`;
  }
  const expected = error ? 'an error' : jsonText(result);
  return [diagnostic('expression-case', locate(given, error ? 'error' : 'result'), { outcome, expected })];
}

export const runCases = (expression: CheckedExpression, cases: object[], scope: Scope): Diagnostic[] =>
  cases.flatMap((given) => runCase(expression, given as Values, scope));
