import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { loadProducts } from '../../../generator/build/project.js';
import { followPath } from '../../../generator/compiler/model/walk.js';
import { matchesGlob } from '../../../generator/core/index.js';
import { loadMappings } from '../../../generator/formats/mapping/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { shippedFile } from '../../support/root.js';

it('tells the provider of every annotation whose field would be reset where it is omitted', () => {
  const products = loadProducts({ root: PACKAGE_ROOT, products: ['cloudrun', 'cloudrunv2'] });
  const find = (id) => products.find((product) => product.id === id);
  const [{ rules, to }] = loadMappings(PACKAGE_ROOT, find('cloudrun'), find, []);
  const [{ shared }] = load(shippedFile('overrides/cloudrunv2/terraform.yaml')).resources.Service.moved_from;
  // A migration spells out a rule's default, so that field is never omitted.
  const settings = rules.filter(
    ({ from, key, drop, output, default: implied }) =>
      key && from.endsWith('annotations') && !drop && !output && implied === undefined,
  );
  const missing = settings.filter(({ from, key, to: path }) => {
    const { trail, missing: isUndefined } = followPath(to.resource, path.replace(/\[.*?\]/g, ''));
    const fields = Object.entries(shared[from.replace(/^spec\./, '')]);
    const isListed = fields.some(
      ([field, keys]) => `${path}.`.startsWith(`${field}.`) && keys.some((glob) => matchesGlob(glob, key)),
    );
    return !isListed && !isUndefined && !trail.at(-1).whenOmitted;
  });
  expect(settings.length).toBeGreaterThan(40);
  expect(missing.map(({ key }) => key)).toEqual([]);
});
