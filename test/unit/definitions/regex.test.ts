import { expect, test } from 'vitest';
import { startOf } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { checkRegex } from '../../../generator/compiler/validate/regex.js';

const messagesOf = (pattern) => checkRegex(pattern, startOf('api.yaml')).map(({ message }) => message);

test.each([
  ...[
    '\\e',
    '[\\b]',
    '[a-\\d]',
    '(a{100}){100}',
    '((a{2,40})b){1,30}',
    'a{1001}',
    'a(?!b)',
    '(a)\\1',
    '\\é',
  ].map((pattern) => [pattern, 'Go refuses it']),
  ...['^*', '(?P<a>b)', '[\\w-.]', '\\a', '\\z', '\\pL', '\\p{L}', '\\Qa\\E', '\\x{41}', '\\12'].map(
    (pattern) => [pattern, 'JavaScript refuses it'],
  ),
  ...['[\\s-a]', `${'(a)'.repeat(12)}\\12`, '(?<a>b)', 'a{,3}', 'a{01}', '[[:alpha:]]', '[]a]'].map(
    (pattern) => [pattern, 'differ on'],
  ),
])('%s is refused: %s', (pattern, reason) => {
  expect(messagesOf(pattern)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  '\\\\e',
  '\\bword\\b',
  '[a-z]\\b',
  '[\\w-]',
  '[-\\w]',
  '[\\w\\-.]',
  '\\w-a',
  '[(?=]',
  '\\(?a',
  '\\_\\/',
  '\\x41',
  'a{0,10}',
  '(a{100}){10}',
  '(a{100})b{100}',
  '([(]a{100}[)]){2}',
])('%s is fine', (pattern) => expect(messagesOf(pattern)).toEqual([]));
