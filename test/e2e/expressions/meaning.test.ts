// What expressions mean over a model, which CEL's own suite does not cover.
import { beforeAll, expect, test } from 'vitest';
import { INT, listOf, STRING } from '../../../generator/compiler/expressions/index.js';
import { UNKNOWN } from '../../../generator/core/index.js';
import { describeWith } from '../../support/needs.js';
import { runEverywhere } from './languages.js';
import { compile } from '../../support/expression-scope.js';

class Failure {
  constructor(readonly reason: string) {}
}
const fails = (reason) => new Failure(reason);
const LARGE = 9007199254740993n;

// The expression, `self`, the result, and anything else: `oldSelf`, `body`, `changed` or `scope`.
const CASES = [
  ['string(self * 3600) + "s"', 2, '7200s', { scope: { variables: { self: INT } } }],
  ['int(self.replace("s", "")) / 3600', '7200s', 2, { scope: { variables: { self: STRING } } }],
  ['self.containers.filter(c, has(c.port)).size() <= 1', { containers: [{ port: 0 }, { name: 'a' }] }, true],
  ['self.containers.filter(c, has(c.port)).size() <= 1', { containers: [{ port: 0 }, { port: 1 }] }, false],
  ['self.sizeGb >= oldSelf.sizeGb', {}, false, { oldSelf: { sizeGb: 11 } }],

  // What is not set
  ['[self.sizeGb, self.count, self.tier, self.name, self.enabled]', {}, [10, 0, 'BASIC', '', false]],
  ['[self.labels, self.containers, self.main.port, self.main.open]', { main: null }, [{}, [], 0, true]],
  ['[has(self.sizeGb), has(self.main), has(self.main.port)]', { sizeGb: null }, [false, false, false]],
  [
    '[has(self.count), has(self.enabled), has(self.main)]',
    { count: 0, enabled: false, main: {} },
    [true, true, true],
  ],
  [
    '[has(self.name), has(self.labels), has(self.weights)]',
    { name: '', labels: {}, weights: [] },
    [false, false, false],
  ],
  [
    '[has(self.labels.a), has(self.labels.b), "a" in self.labels]',
    { labels: { a: '' } },
    [true, false, true],
  ],
  ['self.main == self.spare', { main: { open: true, port: 0 } }, true],
  ['self.main in self.containers', { containers: [{ port: 1 }, { open: true }] }, true],
  [
    'self.containers == oldSelf.containers',
    { containers: [{}] },
    false,
    { oldSelf: { containers: [{ open: false }] } },
  ],

  // Numbers
  ['self.ratio / 2.0', { ratio: 3 }, 1.5],
  ['self.weights.map(w, w / 2.0)', { weights: [1, 0.5] }, [0.5, 0.25]],
  ['self.count + 1', { count: LARGE }, LARGE + 1n],
  ['self.count - 1', { count: String(LARGE) }, LARGE - 1n],
  ['self.count * self.count', { count: LARGE }, fails('integer overflow')],
  [
    '[0.0 / 0.0].map(n, [n < 1, n <= 1.0, n > 1.0, 1 >= n, n == n])[0]',
    {},
    [false, false, false, false, false],
  ],
  ['1.0 / self.ratio', {}, fails('the result is not a finite number')],

  // Conditions of rules
  ['self.tier in ["PREMIUM"]', { tier: 'PREMIUM' }, true],
  ['self.labels.exists(k, k.matches("(?is)^goog-.*$"))', { labels: { a: '', 'GOOG-\n': '' } }, true],
  ['self.labels.map(k, k)', { labels: { '😀': '', '～': '', b: '', a: '' } }, ['a', 'b', '～', '😀']],
  ...[
    ['1.22.9-gke.1', true],
    ['v1.9', true],
    ['1', true],
    ['1.23', false],
    ['latest', false],
    ['', false],
  ].map(([version, holds]) => ['self.version.versionAtMost("1.22")', { version }, holds]),
  ['[changed(self.main.port), changed(self.name)]', {}, [true, false], { changed: { 'main.port': true } }],

  // Unknown values
  ['changed(self.name) || false', {}, UNKNOWN, { changed: { name: UNKNOWN } }],
  ['self.main.port > 1', { main: UNKNOWN }, UNKNOWN],
  ['has(self.name)', { name: UNKNOWN }, UNKNOWN],
  ['self.name.contains("-")', { name: UNKNOWN }, UNKNOWN],
  ['self.count > 1 || self.enabled', { count: UNKNOWN, enabled: true }, true],
  ['self.count > 1 && self.enabled', { count: UNKNOWN }, false],
  ['1 / 0 > self.count', { count: UNKNOWN }, UNKNOWN],
  ['self.enabled ? self.count : 1', { count: UNKNOWN }, 1],
  ['size(self.containers)', { containers: [{ port: UNKNOWN }] }, 1],
  ['self.containers.exists(c, c.port == 1)', { containers: [{ port: UNKNOWN }, { port: 1 }] }, true],
  ['self.containers.all(c, c.port == 1)', { containers: [{ port: UNKNOWN }, { port: 1 }] }, UNKNOWN],
  ['self.labels == {"a": "b"}', { labels: { a: UNKNOWN } }, UNKNOWN],
  ['{"labels": self.labels}', { labels: { a: UNKNOWN } }, UNKNOWN],

  // JSON
  [
    '{"item": body, "more": [1, "a", null]}',
    {},
    { item: { a: [1.5] }, more: [1, 'a', null] },
    { body: { a: [1.5] } },
  ],
  [
    '[body.a + 1, body.b * 2, has(body.c), has(body.d)]',
    {},
    [2, 3, true, false],
    { body: { a: 1, b: 1.5, c: null } },
  ],
  ['[body.a == true, body.a == 1.0, body.b == null]', {}, [false, true, true], { body: { a: 1, b: null } }],
  ['body.a', {}, fails('no such key'), { body: {} }],
  ['body.a + "x"', {}, fails('a value has the wrong type'), { body: { a: 1 } }],
  ['body', {}, ['a'], { body: ['a'], scope: { result: listOf(STRING) } }],
  [
    'body',
    {},
    fails('the result is not of type list of string'),
    { body: [1], scope: { result: listOf(STRING) } },
  ],
  ['{1: 2}', {}, fails('the result has a key that is not text')],

  // Errors hold no value
  ['int(self.name)', { name: 'hunter2' }, fails('the text cannot be converted to int')],
  ['self.labels[self.name]', { name: 'hunter2' }, fails('no such key')],

  // Text stays text
  ['self.name + "\\n*/ ${x} `\'\\"\\\\\u2028é" // */ a\n+ "b"', {}, '\n*/ ${x} `\'"\\\u2028éb'],
  [`"${'long é '.repeat(40)}"`, {}, 'long é '.repeat(40)],
  ['[1].map(func, [2].map(lambda, [3].map(v, func + lambda + v + self.count)))', {}, [[[6]]]],
];

describeWith(['go', 'python'], 'expressions over a model', () => {
  let outcomes;
  beforeAll(async () => {
    outcomes = await runEverywhere(
      CASES.map(([source, self, , { scope, changed, ...others } = {}]) => ({
        expression: compile(source, scope),
        variables: { self, ...others },
        changed,
      })),
    );
  });

  test.each(CASES.map(([source, , result], index) => [index, source, result]))(
    '%i: %s',
    (index, source, result) => {
      const expected =
        result instanceof Failure ? { error: `\`${source}\` failed: ${result.reason}` } : { result };
      for (const [language, all] of Object.entries(outcomes)) expect(all[index], language).toEqual(expected);
    },
  );
});
