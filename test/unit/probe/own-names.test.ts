import { expect, test } from 'vitest';
import { withSuffix } from '../../../generator/live/own-names.js';

test.each([
  ['my-team', 'my-team-ms1'],
  ['MY_KEY', 'MY_KEY_MS1'],
  ['projects/p/topics/orders', 'projects/p/topics/ordersms1'],
  ['ann@example.com', 'annms1@example.com'],
  ['example.com', 'ms1.example.com'],
  ['https://example.com/hook?a=1', 'https://example.com/hook/ms1?a=1'],
  ['a'.repeat(30), `${'a'.repeat(27)}ms1`],
])('%s keeps its form as %s', (name, own) => {
  expect(withSuffix({}, name, 'ms1')).toBe(own);
});
