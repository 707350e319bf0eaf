import { expect, test } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { ownProduct, rootOf } from '../../support/own-apis.js';

test("an API that is not Google's gets no template, and the README says why", async () => {
  const root = rootOf(ownProduct('Forge', { type: 'bearer' }));
  const { targets, diagnostics } = await render({ root, targets: ['deploymentmanager'] });
  expect(diagnostics).toEqual([]);
  const files = targets.get('deploymentmanager');
  expect([...files.keys()].filter((path) => path.endsWith('.jinja'))).toEqual([]);
  expect(files.get('README.md').text).toMatch(/Forge\.Team.*made only for Google's APIs/);
});
