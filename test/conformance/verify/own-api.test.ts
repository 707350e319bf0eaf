import { expect, it } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { ownProduct, rootOf } from '../../support/own-apis.js';
import { expectToPass, RUNTIMES, TOOLS } from '../../e2e/verify/support.js';

describeWith(TOOLS, 'a package without a Google product', () => {
  it('compiles without the libraries of Google, and passes verify with its own credential', async () => {
    const root = rootOf(ownProduct('Forge', { type: 'oauth2', token_url: '/login/token' }));
    const { checks } = await expectToPass({ root, targets: RUNTIMES });
    expect(checks.map(({ target }) => target).sort()).toEqual(RUNTIMES.toSorted());
  });
});
