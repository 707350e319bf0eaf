import { expect, test } from 'vitest';
import { startOf } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { checkRegex } from '../../../generator/compiler/validate/regex.js';

const codesOf = (pattern) => checkRegex(pattern, startOf('api.yaml')).map(({ code }) => code);

test.each(['\\e', '[\\b]', '[a-\\d]', '[\\w-.]', '(a{100}){100}', '((a{2,40})b){1,30}'])(
  '%s is warned of, as Go or Python refuses it',
  (pattern) => expect(codesOf(pattern)).toEqual(['unportable-regex']),
);

test.each([
  '\\\\e',
  '\\bword\\b',
  '[a-z]\\b',
  '[\\w-]',
  '[-\\w]',
  '[\\w\\-.]',
  '\\x41',
  '(a{100}){10}',
  '(a{100})b{100}',
  '([(]a{100}[)]){2}',
])('%s is fine', (pattern) => expect(codesOf(pattern)).toEqual([]));
