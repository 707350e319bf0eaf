import fc from 'fast-check';
import { load, YAML11_SCHEMA } from 'js-yaml';
import { expect, test } from 'vitest';
import { yamlBlock, yamlTasks } from '../../../generator/targets/kit/python/yaml.js';

const PIECES = [
  ' ',
  '  ',
  '\n',
  '"""',
  "'",
  '\\',
  ': ',
  ' #',
  '- ',
  '{{',
  'no',
  'On',
  '1:30',
  '0o7',
  '~',
  '<<',
  'é',
  '😀',
  '\u2028',
  '\x85',
  'word',
  'a few plain words ',
];
const text = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.join(''));
const key = fc.array(fc.constantFrom(...PIECES), { maxLength: 2 }).map((pieces) => pieces.join(''));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, key, fc.constantFrom(null, true, 0, -1.5, 1e-7, 1e21)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

test('any value reads back the same in YAML 1.1, and never ends a Python string', () => {
  fc.assert(
    fc.property(value, (inner) => {
      const written = yamlBlock({ inner });
      expect(load(written, { schema: YAML11_SCHEMA })).toEqual({ inner });
      expect(written.replace(/\\./g, '_')).not.toContain('"""');
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('text that looks like a template is marked in tasks', () => {
  expect(yamlTasks([{ name: 'plain', module: { body: '{{ x }}' } }])).toBe(
    '- name: plain\n  module:\n    body: !unsafe "{{ x }}"\n',
  );
});
