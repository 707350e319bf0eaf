import { describe, expect, test } from 'vitest';
import {
  BOOL,
  compileExpression,
  INT,
  objectOf,
  STRING,
} from '../../../generator/compiler/expressions/index.js';
import { record } from '../../../generator/compiler/keys/builders.js';
import { expression } from '../../../generator/compiler/keys/expression.js';
import { parseDocument } from '../../../generator/compiler/load/document.js';
import { compile, SCOPE } from '../../support/expression-scope.js';

const SCHEMA = record('A rule.', { assert: expression('Its test.') });

function problemsOf(text, scope = { result: BOOL }) {
  const diagnostics = [];
  const rule = parseDocument('api.yaml', text, SCHEMA, diagnostics);
  if (rule) compileExpression(rule, 'assert', { ...SCOPE, ...scope }, diagnostics);
  return diagnostics;
}

/** `»` marks where the one problem must be reported. */
function expectProblem(marked, code, words, scope) {
  const text = `assert: ${marked}\n`;
  const before = text.slice(0, text.indexOf('»')).split('\n');
  const problems = problemsOf(text.replace('»', ''), scope);
  expect(problems).toMatchObject([
    { code, location: { line: before.length, column: before.at(-1).length + 1 } },
  ]);
  expect(`${problems[0].message} ${problems[0].suggestion}`).toContain(words);
}

const MISTAKES = {
  'expression-name': [
    ['self.»size_gb > 1', 'Did you mean "sizeGb"?'],
    ['»sizeGb > 1', 'Did you mean "self.sizeGb"?'],
    ['self.sizeGb >= »oldself.sizeGb', 'Did you mean "oldSelf"?'],
    ['has(self.main.»prot)', 'Did you mean "port"?'],
    ['self.containers.all(c, c.»prot > 0)', 'Did you mean "port"?'],
    ['self.tier in ["BASIC", »"PREMUM"]', 'Did you mean "PREMIUM"?'],
    ['self.»constructor == 1', 'no field "constructor"'],
    ['>-\n  self.enabled &&\n    self.»nmae == ""', '"name"'],
    ['|\n  // a comment\n  "é" == self.»nmae', '"name"'],
    ['self.enabled &&\r\n  self.»nmae', '"name"'],
    [String.raw`"self.name == \"\u00e9\" && self.»nmae"`, '"name"'],
    [`'self.name == ''a'' && self.»nmae'`, '"name"'],
  ],
  'expression-type': [
    ['self.sizeGb »> "1"', 'int and string'],
    ['»self.sizeGb', 'gives int, but must give bool'],
    ['self.name »== null', 'has(self.field)'],
    ['self.ratio »== 1', '2.0 is a double'],
    ['self.containers.»port == 1', '.all(x, x.port'],
    ['self.containers.all(c, »c.port)', 'must give bool'],
    ['self.name »in "abc"', 'text.contains(part)'],
    ['self.weights.»contains(1.0)', 'item in list'],
    ['self.name.»length > 1', '.size()'],
    [`'self.enabled ? true : »1'`, 'One branch gives bool'],
  ],
  'expression-syntax': [
    ['self.name »= "a"', '=='],
    ['self.enabled »and true', '&&'],
    ['(self.enabled»', '")" is missing'],
    ['»has(self)', 'has(self.field)'],
    ['self.enabled »== self.count < 1', 'parentheses'],
    ['self.count > »9223372036854775808', '64 bits'],
    ['self.name.matches(»"(?=a)")', 'RE2'],
    [String.raw`self.name.matches("»\d")`, 'r"..."'],
    ['self.name.versionAtMost(»"latest")', 'not a version'],
    ['»changed(self.containers[0].port)', 'through a list'],
    ['self.name == »"a #b"', 'start of a comment'],
  ],
  'unsupported-expression': [
    ['self.name.»startswith("a")', 'Did you mean "startsWith"?'],
    ['self.name.»lower() == ""', 'Did you mean "lowerAscii"?'],
    ['»duration("1s") > 0', 'duration() is not in'],
    ['self.count == »1u', 'uint'],
    ['self.name == »b"a"', 'bytes'],
    ['self.»?name', 'Optional syntax'],
    ['self.labels.»all(k, v, v != "")', 'two variables'],
    ['self.name.matches(»self.version)', 'computed argument'],
    [String.raw`self.name.matches(»r"\pL")`, 'Unicode class'],
    [`»${'true || '.repeat(600)}true`, '4000 characters'],
    [`${'body.all(x, '.repeat(4)}body.»all(x, true)))))`, '4 macros'],
  ],
  'yaml-syntax': [
    ['»!has(self.name)', '>-'],
    ['»!self.enabled || true', '>-'],
    ['»"a" == self.name', '>-'],
    ['»[1, 2].all(x, x > 0)', '>-'],
    ['self.enabled ? true »: false', '>-'],
  ],
  'expression-yaml': [
    ['»! has(self.name)', 'drops a leading "!"'],
    ['»{"item": body, "kind": "a"}', '>-'],
    ['»[self.name]', '>-'],
    ['>-\n  self.enabled »// a comment\n  && false', '|-'],
  ],
  'unknown-key': [['{ »expresion: self.enabled }', 'Did you mean "expression"?']],
};

describe.each(Object.entries(MISTAKES))('%s', (code, mistakes) => {
  test.each(mistakes)('%#: %j', (marked, words) => expectProblem(marked, code, words));
});

test('a map stands for an object only if its keys are fields of the right type', () => {
  const scope = { result: objectOf({ name: STRING, port: INT }) };
  expect(problemsOf(`assert: '{"name": self.name, "port": 1}'`, scope)).toEqual([]);
  expectProblem(`'»{"prot": 1}'`, 'expression-name', 'Did you mean "port"?', scope);
  expectProblem(`'»{"port": "1"}'`, 'expression-type', 'string for "port"', scope);
});

test('only a key that can answer `changed` has it', () => {
  expectProblem('»changed(self.name)', 'expression-name', 'Only a rule', { changed: false });
});

test('an expression tells what it reads', () => {
  expect(compile('changed(self.main.port) && oldSelf.containers.all(c, c.port > self.count)')).toMatchObject({
    variables: ['self', 'oldSelf'],
    reads: { self: ['main.port', 'count'], oldSelf: ['containers', 'containers.port'] },
    changes: ['main.port'],
  });
  expect([compile('self.main.port').path, compile('self.main.port + 1').path]).toEqual([
    'self.main.port',
    undefined,
  ]);
});

describe('cases', () => {
  const withCase = (given) =>
    `\n  expression: 10 / self.count > oldSelf.count || changed(self.main)\n  cases:\n    - ${given}`;

  test.each([
    '{ self: { count: 1 }, result: true }',
    '{ self: { count: 1 }, oldSelf: { count: 10 }, result: false }',
    '{ self: { count: "9007199254740993" }, result: false }',
    '{ self: { count: 20 }, changed: [main.port], result: true }',
    '{ self: {}, error: true }',
  ])('%s passes', (given) => expect(problemsOf(`assert: ${withCase(given)}`)).toEqual([]));

  test.each([
    ['{ self: { count: 1 }, result: »false }', 'expression-case', 'gives true, but expects false'],
    ['{ self: { count: 1 }, result: »"true" }', 'expression-case', 'expects "true"'],
    ['{ self: { count: 1 }, error: »true }', 'expression-case', 'expects an error'],
    ['{ self: {}, result: »true }', 'expression-case', 'fails (division by zero)'],
    ['»{ self: { count: 1 } }', 'expression-case', 'either `result` or `error: true`'],
    ['{ self: { count: »one }, result: true }', 'expression-case', 'not of type int'],
    ['{ self: { »cuont: 1 }, error: true }', 'expression-name', 'Did you mean "count"?'],
    ['{ »slef: {}, error: true }', 'expression-name', 'Did you mean "self"?'],
  ])('%s is reported', (given, code, words) => expectProblem(withCase(given), code, words));
});
