import { describe, expect, test } from 'vitest';
import { productFromDefinition } from '../../../generator/build/load-product.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { upgrade, withFormerNames } from '../../../generator/core/index.js';
import { validate } from '../../../generator/index.js';
import { withStandIns } from '../../../generator/targets/kit/stand-ins.js';
import { historyOf } from '../../support/histories.js';
import { releaseRoot } from '../../support/releases.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

const errorsIn = async (root) =>
  (await validate({ root })).filter(({ severity }) => severity === 'error').map(({ message }) => message);

test('the steps of the how-to page give a definition that every target takes', async () => {
  expect(await errorsIn(releaseRoot(2))).toEqual([]);
});

test('after random renames, moves and splits in two releases, the values of each release become those of the last', () => {
  for (let seed = 0; seed < 200; seed++) {
    const [releases, diagnostics] = [historyOf(seed), []];
    const { resource, values } = releases[2];
    const product = productFromDefinition('shop', widgetProduct({}, { resources: [resource] }), diagnostics);
    expect(diagnostics, `seed ${seed}`).toEqual([]);
    const { fields } = toSpec(
      product,
      withStandIns(product.resources[0], ({ name }) => name),
    );
    const shown = withFormerNames(fields, values);
    for (const earlier of [...releases.map((release) => release.values), shown]) {
      expect(upgrade(fields, earlier), `seed ${seed}`).toEqual({ values, clashes: [] });
      expect(shown, `seed ${seed}`).toMatchObject(earlier);
    }
  }
});

describe('a past that cannot be followed is refused', () => {
  const text = (name, former_names = undefined) => ({
    name,
    type: 'String',
    ...(former_names && { former_names }),
  });
  const list = (name, ...properties) => ({
    name,
    type: 'Array',
    item_type: { type: 'NestedObject', properties },
  });
  const block = (name, former_names, ...properties) => ({
    name,
    type: 'NestedObject',
    former_names,
    properties,
  });

  test.each([
    ['is still the name of a field', [text('a', ['b']), text('b')]],
    ['does not show whether it has been converted', [text('a', [{ name: 'a', convert: 'self + "x"' }])]],
    ['into or out of a list or map', [list('items', text('b')), text('a', ['items.c'])]],
    ['into or out of a list or map', [list('items', text('b', ['.c']))]],
    ['would go to both', [block('one', ['old'], text('a')), block('two', ['old'], text('a'))]],
    ['convert', [text('a', [{ name: 'b', type: 'Integer' }])]],
    ['int', [text('a', [{ name: 'b', type: 'Integer', convert: 'self' }])]],
  ])('%s', async (message, properties) => {
    const root = scratchRoot({ 'products/shop/api.yaml': widgetProduct({ properties }) });
    expect(await errorsIn(root)).toEqual([expect.stringContaining(message)]);
  });

  test('a resource that is both removed and in use', async () => {
    const definition = widgetProduct(
      { former_names: ['Gadget'] },
      { removed: [{ name: 'Gadget', message: 'Gone.' }] },
    );
    expect(await errorsIn(scratchRoot({ 'products/shop/api.yaml': definition }))).toEqual([
      expect.stringContaining('already defined'),
    ]);
  });
});
