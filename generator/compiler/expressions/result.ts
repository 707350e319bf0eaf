// Holds an expression to the type that its key demands.
import { didYouMean } from '../diagnostics/suggest.js';
import type { Scope, Typed } from './context.js';
import { refuse } from './refusal.js';
import { call, constant, type Term } from './terms.js';
import { mayBe, own, typeName, type Type } from './types.js';

type Fit = 'yes' | 'no' | 'perhaps';

const worst = (fits: Fit[]): Fit =>
  fits.includes('no') ? 'no' : fits.includes('perhaps') ? 'perhaps' : 'yes';

function fitOf(given: Type, wanted: Type, offset: number): Fit {
  if (given.kind === 'map' && !mayBe(given.key, 'string')) return 'no';
  if (wanted.kind === 'dyn' || given.kind === 'null') return 'yes';
  if (given.kind === 'dyn') return 'perhaps';
  if (wanted.kind === 'object' && (given.kind === 'map' || given.kind === 'object')) {
    const entries =
      given.kind === 'map'
        ? given.entries
        : Object.entries(given.members).map(([name, { type }]) => [name, type] as const);
    const fits = entries?.map(([name, type]) => {
      const member = own(wanted.members, name);
      if (!member)
        refuse(offset, 'expression-name', {
          what: 'field',
          name,
          suggestion: didYouMean(name, Object.keys(wanted.members)),
        });
      const fit = fitOf(type, member.type, offset);
      if (fit === 'no')
        refuse(offset, 'expression-type/result', {
          given: `${typeName(type)} for "${name}"`,
          wanted: typeName(member.type),
        });
      return fit;
    });
    return worst(fits ?? []);
  }
  if ('item' in given && 'item' in wanted && given.kind === wanted.kind)
    return fitOf(given.item, wanted.item, offset);
  return given.kind === wanted.kind || (given.kind === 'int' && wanted.kind === 'double') ? 'yes' : 'no';
}

/** As the library's `expect` reads it. */
const spelt = (type: Type): string =>
  'item' in type ? `${type.kind} of ${spelt(type.item)}` : type.kind === 'object' ? 'map' : type.kind;

/** What cannot be told now is checked when the expression runs. */
export function holdToResult(
  { term, type }: Typed,
  { result, nullable = false }: Scope,
  offset: number,
): Term {
  if (!result) return term;
  const givesNull = (type.kind === 'null' || type.nullable) && !nullable && result.kind !== 'dyn';
  const fit = fitOf(type, result, offset);
  if (givesNull || fit === 'no') {
    const suggestion = result.kind === 'bool' ? 'Compare it with something, or ask has().' : undefined;
    const wanted = result.kind === 'dyn' ? 'JSON' : typeName(result);
    refuse(offset, 'expression-type/result', {
      given: givesNull ? 'null' : typeName(type),
      wanted,
      suggestion,
    });
  }
  return fit === 'yes' ? term : call('expect', term, constant(spelt(result)), constant(nullable));
}
