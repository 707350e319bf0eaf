import { expect, test } from 'vitest';
import {
  pythonAssignment,
  PythonCall,
  PythonCode,
  pythonString,
} from '../../../generator/targets/kit/python/literals.js';

test.each([
  ['plain {{x}}', '"plain {{x}}"'],
  ['say """', `'say """'`],
  [`it's "a" 'b'`, `"it's \\"a\\" 'b'"`],
  ['a\\b\n\0', '"a\\\\b\\n\\x00"'],
  ['é€😀', '"\\xe9\\u20ac\\U0001f600"'],
])('writes %j as ASCII on one line', (text, literal) => {
  expect(pythonString(text)).toBe(literal);
});

test('writes every kind of value', () => {
  const call = new PythonCall('f', [new PythonCode('X')], { a: 1.5, b: undefined });
  expect(pythonAssignment('A', { list: [null, true, false, call], gone: undefined, empty: {} })).toBe(
    'A = {"list": [None, True, False, f(X, a=1.5)], "empty": {}}',
  );
});

test('breaks what does not fit, and loses no text', () => {
  const text = 'some "quoted" words '.repeat(20) + 'x'.repeat(300);
  const lines = pythonAssignment('X', { short: [1, 2], text }).split('\n');
  expect(lines.slice(0, 3)).toEqual(['X = {', '    "short": [1, 2],', '    "text": (']);
  expect(lines.filter((line) => line.length > 120)).toEqual([]);
  const pieces = lines.slice(3, -2).map((line) => line.trim().slice(1, -1));
  expect(pieces.join('')).toBe(text);
});
