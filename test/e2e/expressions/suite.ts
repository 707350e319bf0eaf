// Reads CEL's conformance suite, and sorts its cases into those that the compiler takes and those that it refuses.
import { tests } from '@bufbuild/cel-spec/testdata/conformance.js';
import { checkExpression } from '../../../generator/compiler/expressions/check.js';
import { DYN, listOf } from '../../../generator/compiler/expressions/index.js';
import { Refusal } from '../../../generator/compiler/expressions/refusal.js';
import { wholeNumber } from '../../../generator/core/index.js';

const casesOf = (suite, path) => [
  ...(suite.tests ?? []).map(({ original }) => ({ ...original, name: [...path, original.name].join('/') })),
  ...(suite.suites ?? []).flatMap((inner) => casesOf(inner, [...path, inner.name])),
];

const PRIMITIVES = { BOOL: 'bool', INT64: 'int', DOUBLE: 'double', STRING: 'string' };

class Foreign extends Error {}

function typeOf({ primitive, listType, mapType, ...other }) {
  if (listType) return listOf(typeOf(listType.elemType));
  if (mapType) return { kind: 'map', key: typeOf(mapType.keyType), item: typeOf(mapType.valueType) };
  if ('dyn' in other) return DYN;
  if (!PRIMITIVES[primitive] && !('null' in other)) throw new Foreign();
  return { kind: PRIMITIVES[primitive] ?? 'null' };
}

function plain(value) {
  const [[kind, content]] = Object.entries(value);
  if (kind === 'int64Value') return wholeNumber(content);
  if (kind === 'doubleValue') return Number(content);
  if (kind === 'listValue') return (content.values ?? []).map(plain);
  if (kind === 'mapValue')
    return Object.fromEntries((content.entries ?? []).map(({ key, value }) => [plain(key), plain(value)]));
  if (!['boolValue', 'stringValue', 'nullValue'].includes(kind)) throw new Foreign();
  return content;
}

const scalarLiteral = (value) => value.int64Value ?? JSON.stringify(plain(value));

/** A result leaves as JSON, which has no infinity, no signed zero and only text for keys. Those are tested inside. */
function observable(expr, value) {
  if ('doubleValue' in value) return { source: `string(${expr}\n)`, result: plain(value), isDouble: true };
  const entries = value.mapValue?.entries ?? [];
  if (entries.every(({ key }) => 'stringValue' in key)) return { source: expr, result: plain(value) };
  const pairs = entries.map(({ key, value }) => `${scalarLiteral(key)}: ${scalarLiteral(value)}`);
  return { source: `(${expr}) == {${pairs.join(', ')}}`, result: true };
}

function prepare({ expr, typeEnv = [], bindings = {}, evalError, typedResult, value }) {
  const scope = {
    variables: Object.fromEntries(typeEnv.map(({ name, ident }) => [name, typeOf(ident?.type ?? {})])),
  };
  const expression = checkExpression(expr, scope);
  const variables = Object.fromEntries(
    Object.entries(bindings).map(([name, { value }]) => [name, plain(value)]),
  );
  if (evalError) return { expression, variables, fails: true };
  const { source, ...expected } = observable(expr, value ?? typedResult?.result ?? { boolValue: true });
  return { expression: checkExpression(source, scope), variables, ...expected };
}

export const SUITE = casesOf(tests, []).map((given) => {
  if (given.checkOnly) return { ...given, leftOut: 'has no result' };
  if (given.typeEnv?.some(({ name }) => name.includes('.')))
    return { ...given, leftOut: 'has a qualified name' };
  try {
    return { ...given, ...prepare(given) };
  } catch (cause) {
    if (cause instanceof Foreign) return { ...given, leftOut: 'has a variable of another type' };
    if (!(cause instanceof Refusal)) throw cause;
    return { ...given, refusal: cause.diagnostic };
  }
});
