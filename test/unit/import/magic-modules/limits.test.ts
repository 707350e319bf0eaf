// Small files that stand for huge or endless ones.
import { readdirSync } from 'node:fs';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { importMagicModules } from '../../../../generator/commands/import/magic-modules/index.js';
import { scratchRoot } from '../../../support/root.js';
import { field, importFiles, object, OLD_FILES, servedAt, shopFiles, widget } from './sources.js';

/** `dump` writes an alias for each object that it meets again. */
const withAliases = (keys) => ({ ...shopFiles([]), 'shop/Widget.yaml': dump(widget(keys)) });
const doubled = (levels) => {
  const inner = levels > 1 ? doubled(levels - 1) : [field('leaf')];
  return [object('left', inner), object('right', inner)];
};

const oldProduct = (objects, overrides) => ({
  'shop/api.yaml': dump({ name: 'Shop', ...servedAt('https://shop.googleapis.com/v1/'), objects }),
  'shop/terraform.yaml': dump({ overrides }),
});
const list = field('list', { type: 'Array' });
const nesting = { item_type: { type: 'NestedObject', properties: [field('inner', { type: 'Array' })] } };

it('takes aliases in moderation', async () => {
  const { definition } = await importFiles(withAliases({ properties: doubled(4) }));
  expect(definition.types).toHaveLength(4);
});

it.each([
  ['aliases of fields', 'Widget.yaml', withAliases({ properties: doubled(14) })],
  [
    'aliases of text',
    'Widget.yaml',
    {
      ...shopFiles([]),
      'shop/Widget.yaml': `${dump(widget())}custom_diff: [&a ${'a'.repeat(10_000)}${', *a'.repeat(100)}]`,
    },
  ],
  ['includes', 'api.yaml', { ...OLD_FILES, 'shop/part.yaml': '#\n'.repeat(30_000) }],
  [
    'an override that ends up inside itself',
    'terraform.yaml',
    oldProduct([widget({ properties: [list] }), widget({ name: 'Gadget', properties: [list] })], {
      Widget: { properties: { list: nesting } },
      Gadget: { properties: { 'list.inner': nesting } },
    }),
  ],
  [
    'a description that is repeated',
    'terraform.yaml',
    oldProduct([widget({ description: 'a'.repeat(100_000) })], {
      Widget: { description: '{{description}}'.repeat(10_000) },
    }),
  ],
])('refuses growth through %s', async (_what, file, files) => {
  const root = scratchRoot();
  const { diagnostics } = await importMagicModules({ from: scratchRoot(files), root }).catch(
    (cause) => cause,
  );
  expect(diagnostics).toMatchObject([
    { code: 'too-large', location: { file: expect.stringContaining(`shop/${file}`) } },
  ]);
  expect(readdirSync(root)).toEqual([]);
});
