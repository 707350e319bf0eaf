import { describe, expect, test } from 'vitest';
import { checkPythonHooks } from '../../../generator/targets/kit/python/hooks.js';

const location = { file: 'overrides/p/ansible.yaml', line: 7, column: 19 };
const file = 'overrides/p/hooks/h.py';
const check = (source, name = 'hook') =>
  checkPythonHooks([{ file, function: name, source, cases: [], location }]);
const withBody = (body) => `def hook(value, context):\n${body.replace(/^/gm, '    ')}\n`;

describe('Python hooks', () => {
  test.each([
    'def hook(value: dict[str, int], context: "Context") -> int:\n    return 1',
    'def hook(\n    value,  # the input\n    context,\n    /,\n    extra=(1, 2),\n    *,\n    flag=False,\n): pass',
    'def hook(*arguments, **keywords): pass',
    '@cache\ndef hook(): pass',
    'def make(): pass\nhook = make()',
    withBody('def items():\n    yield\nreturn 1.'),
    withBody('with (\n    open(value) as a,\n    open(value) as b,\n):\n    pass\nreturn a'),
    `\f\n${withBody('größe = "“a”\u00a0"  # “b”\nreturn größe')}`,
    withBody('match value:\n    case str():\n        return value'),
    withBody('for item in *value, 1:\n\tpass\n"""text\nat the margin\\""" """'),
  ])('accepts %j', (source) => {
    expect(check(source)).toEqual([]);
  });

  test.each([
    'def hook(value): pass',
    'def hook(value, context, more): pass',
    'def hook(value, *, context): pass',
    'def hook(value, context, *, more): pass',
    'async def hook(value, context): pass',
  ])('refuses the signature of %j in the override file', (source) => {
    expect(check(source)).toMatchObject([{ code: 'hook-signature', location }]);
  });

  test('suggests the nearest top-level function', () => {
    const source = 'def expand_name(value, context):\n    def expand_nam(value, context): pass\n';
    expect(check(source, 'expand_nam')).toMatchObject([
      { code: 'missing-hook', location, suggestion: 'Did you mean "expand_name"?' },
    ]);
  });

  test.each([
    ['def hook(value, context)\n    return value\n', 1],
    [withBody('x = 1\nreturn value +'), 3],
    [withBody('x = "open\nreturn x'), 2],
    [withBody('x = f"open\nreturn x'), 2],
    ['def hook(value, context):\n        x = 1\n    return x\n', 3],
    [withBody('print "value"'), 2],
  ])('locates the syntax error of %j in the hook file', (source, line) => {
    expect(check(source)).toMatchObject([{ code: 'hook-syntax', location: { file, line } }]);
  });

  test.each([
    [withBody('return\u00a0value'), 'special space U+00A0'],
    ['def hook(value, context):\n\u00a0\u00a0return value\n', 'special space U+00A0'],
    [withBody('return “red”'), 'character U+201C'],
  ])('names the character that was pasted into %j', (source, name) => {
    expect(check(source)).toMatchObject([{ location: { line: 2 }, message: expect.stringContaining(name) }]);
  });

  test.each([
    ['# coding: cp1251', 'é', ['hook-encoding']],
    ['#!/bin/python\n# -*- coding: shift_jis -*-', 'é', ['hook-encoding']],
    ['# coding: cp1251', 'e', []],
    ['# coding: utf-8', 'é', []],
  ])('warns if %j would give %j another meaning', (start, text, codes) => {
    expect(check(`${start}\n${withBody(`return "${text}"`)}`).map(({ code }) => code)).toEqual(codes);
  });

  test('refuses an import of a neighbouring file', () => {
    expect(check(`from .util import x\n${withBody('pass')}`)).toMatchObject([{ code: 'hook-import' }]);
  });
});
