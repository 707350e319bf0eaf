// CEL's own conformance suite, in every language.
import { isDeepStrictEqual } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { jsonText } from '../../../generator/core/index.js';
import { describeWith } from '../../support/needs.js';
import { shippedFile } from '../../support/root.js';
import { LANGUAGES, runEverywhere } from './languages.js';
import { SUITE } from './suite.js';

const INSIDE = SUITE.filter(({ expression }) => expression);

// These tell from a case alone that it lies outside, so that a fault of the compiler cannot shrink the subset unseen.
const FUNCTIONS = new Set(
  `has size int double string bool all exists exists_one filter map in startsWith endsWith contains matches
   replace split join lowerAscii upperAscii trim substring`.split(/\s+/),
);
const OUTSIDE = {
  'another function': ({ code }) => [...code.matchAll(/(\w+)\(/g)].some(([, name]) => !FUNCTIONS.has(name)),
  'uint or bytes': ({ code }) => /\b(\d+|0x\w+)u\b|\bbr?""/i.test(code),
  'messages and enums': ({ code }) => /TestAllTypes|GlobalEnum|google\.protobuf|\w\{/.test(code),
  'a variable that no key could have, or no result': ({ leftOut }) => leftOut,
  'optional syntax or backquotes': ({ code }) => /[.[{]\?|`/.test(code),
  'a macro with two variables': ({ name }) => name.startsWith('macros2/'),
  'a type as a value': ({ name }) => name.endsWith('_denotation'),
  'ill-typed on purpose': ({ disableCheck }) => disableCheck,
  'an error that is found when compiling': ({ evalError }) => evalError,
};

test('a case is left out only for what the subset lacks', () => {
  const unexplained = SUITE.filter((given) => {
    const code = given.expr.replace(/("""|'''|"|')(?:\\.|(?!\1)[^\\])*\1/gs, '""');
    return !given.expression && !Object.values(OUTSIDE).some((holds) => holds({ ...given, code }));
  });
  expect(unexplained.map(({ name, refusal }) => `${name}: ${refusal.message}`)).toEqual([]);
});

test('the manual says how many cases lie in the subset', () => {
  const figure = `${INSIDE.length} of the ${SUITE.length.toLocaleString('en')} cases`;
  expect(shippedFile('docs/reference/expressions.md').includes(figure), figure).toBe(true);
});

describeWith(['go', 'python'], "CEL's conformance suite", () => {
  let outcomes;
  beforeAll(async () => void (outcomes = await runEverywhere(INSIDE)));

  test.each(LANGUAGES)('passes in %s', (language) => {
    const wrong = INSIDE.flatMap(({ name, expr, isDouble, fails, result: expected }, index) => {
      const { result, error } = outcomes[language][index];
      const seen = isDouble && !error ? Number(result.replace('Inf', 'Infinity')) : result;
      return (fails ? error : isDeepStrictEqual(seen, expected))
        ? []
        : `${name}: ${expr} gives ${error ?? jsonText(result)}`;
    });
    expect(wrong).toEqual([]);
  });
});
