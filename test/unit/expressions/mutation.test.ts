import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileExpression } from '../../../generator/compiler/expressions/index.js';
import { record } from '../../../generator/compiler/keys/builders.js';
import { expression } from '../../../generator/compiler/keys/expression.js';
import { parseDocument } from '../../../generator/compiler/load/document.js';
import { compile, SCOPE } from '../../support/expression-scope.js';
import { damaged, RUNS, SEED } from '../../support/mutations.js';

const SCHEMA = record('A rule.', { assert: expression('Its test.') });

const SOURCES = [
  'self.containers.filter(c, has(c.port)).size() <= 1',
  'self.sizeGb >= oldSelf.sizeGb ? self.tier in ["BASIC"] : !self.enabled',
  'int(self.name.replace("s", "")) / 3600 + -self.count % 2',
  '{"a": [1, 2.5e3, .5], "b": body.x[0]}["a"]',
  'self.name.matches(r"^[a-z]{1,3}(x|y)*\\d$") && self.labels["a"].startsWith(\'\\u00e9\')',
  'self.weights.map(w, w > 0.0, string(w * self.ratio)).join(",").split(",", 2)[0].substring(1)',
  'self.main == self.spare || self.labels.exists_one(k, k.size() == 0x1F) // why',
];
const TOKENS = [
  ...String.raw`( ) [ ] { } . , : ? ! - " ' """ \ \u \U00110000 \ud800 \400 b" r" 1u 0x 1e999 9223372036854775808 null in
    self has() has(self) .size() .all(self,self) .map(x,x) .__proto__ .constructor .toString() constructor ["__proto__"]
    type(1) dyn(1) int() [] {} {1:2} [[]] (?P<a> [[:alpha:]] {2,1} \p{ é 😀`.split(/\s+/),
  ...['\n', '\0', ' '],
];

test('an expression whose type doubles at each step is refused before it grows', () => {
  expect(() => compile(`[1]${'.map(x, {"a": x, "b": x})'.repeat(40)}`)).toThrow('parts in the type');
  expect(compile(`${'{"a": '.repeat(13)}1${'}'.repeat(13)}`).type.kind).toBe('map');
  expect(() => compile(`${'{"a": '.repeat(14)}1${'}'.repeat(14)}`)).toThrow('parts in the type');
});

test('a damaged expression is accepted, or refused at a place within it', () => {
  const outcomes = { accepted: 0, refused: 0 };
  fc.assert(
    fc.property(damaged(SOURCES, TOKENS), (source) => {
      const [text, found] = [`assert: ${JSON.stringify(source)}`, []];
      const rule = parseDocument('api.yaml', text, SCHEMA, found);
      const checked = rule && compileExpression(rule, 'assert', SCOPE, found);
      outcomes[checked ? 'accepted' : 'refused']++;
      expect(found).toHaveLength(checked ? 0 : 1);
      for (const { location, message } of found) {
        expect(location).toMatchObject({ file: 'api.yaml', line: 1 });
        expect(location.column).toBeLessThanOrEqual(text.length);
        expect(message).not.toMatch(/undefined|\[object |native code/);
      }
    }),
    { numRuns: RUNS * 20, seed: SEED },
  );
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(RUNS / 5);
});
