import { expect, it } from 'vitest';
import { diff, formatDiff } from '../../../generator/commands/diff/index.js';
import { filesOf } from '../../support/diff.js';
import { scratchRoot } from '../../support/root.js';

const at = (host, side = {}) =>
  filesOf({ ...side, product: { versions: [{ name: 'ga', base_url: `https://${host}.example.com/v1/` }] } });

function review(after, acknowledged = []) {
  const root = scratchRoot({ ...after, 'products/breaking-changes.yaml': { acknowledged } });
  return diff({ root, base: scratchRoot(at('shop', { field: {} })), targets: ['ansible'] });
}

const MOVED = at('other', { field: {} });
const ENTRY = { rule: 'behaviour-changed', path: 'shop', reason: 'The API moved.' };

it('fails on another host, says what changed, and advises a major version', async () => {
  const report = await review(MOVED);
  expect(report).toMatchObject({ breaking: true, releases: [{ bump: 'major' }] });
  expect(formatDiff(report, 'text')).toContain(
    'shop changed: base_url from "https://shop.example.com/v1/" to "https://other.example.com/v1/"\n    may break ansible',
  );
});

it.each([
  [{}, 'major'],
  [{ harmless: true }, 'patch'],
])('passes once it is acknowledged with %j, as a %s version', async (more, bump) => {
  expect(await review(MOVED, [{ ...ENTRY, ...more }])).toMatchObject({
    breaking: false,
    releases: [{ bump }],
  });
});

it('does not let a certain break be called harmless', async () => {
  const entry = { rule: 'field-removed', path: 'shop.Widget.a', harmless: true, reason: 'Nobody uses it.' };
  expect((await review(at('shop'), [entry])).breaking).toBe(true);
});

it('fails on a product that has errors at the base, since nothing in it was judged', async () => {
  const [base, root] = [{ 'products/shop/api.yaml': 'name: [' }, MOVED].map((files) => scratchRoot(files));
  expect(await diff({ root, base, targets: ['ansible'] })).toMatchObject({
    breaking: true,
    changes: [{ rule: 'not-compared', message: expect.stringContaining('products/shop/api.yaml:1') }],
  });
});
