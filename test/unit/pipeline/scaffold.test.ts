import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProject } from '../../../generator/build/project.js';
import { hooksOf } from '../../../generator/compiler/model/hooks.js';
import { scaffold, validate } from '../../../generator/index.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';

const size = { name: 'size', type: 'NestedObject', properties: [{ name: 'unit', type: 'String' }] };
const shop = (files) =>
  scratchRoot({ 'products/shop/api.yaml': widgetProduct({ properties: [size] }), ...files });
const read = (root, file) => readFileSync(join(root, 'overrides/shop', file), 'utf8');
const casesByTarget = (root) =>
  Object.fromEntries(
    loadProject({ root }).views.map(({ target, products }) => [
      target.name,
      products.flatMap(hooksOf).map(({ kind, hook }) => `${kind} ${hook.cases.length}`),
    ]),
  );
const messages = async (root) => (await validate({ root })).map(({ message }) => message);

test('each target that can run a hook gets a valid one, and they share its case', async () => {
  const root = shop();
  const before = await messages(root);
  for (const hook of ['encoder', 'decoder', 'post_create', 'pre_delete'])
    scaffold({ root, hook, where: 'shop.Widget' });
  for (const hook of ['custom_expand', 'custom_flatten'])
    scaffold({ root, hook, where: 'shop.Widget.size.unit' });
  expect(await messages(root)).toEqual(before);
  const all = [
    'encoder 1',
    'decoder 1',
    'post_create 1',
    'pre_delete 1',
    'custom_expand 1',
    'custom_flatten 1',
  ];
  expect(casesByTarget(root)).toEqual({
    terraform: all,
    pulumi: all,
    ansible: all,
    deploymentmanager: ['encoder 1', 'custom_expand 1'],
  });
});

test('a later target joins the cases and the source that are there', () => {
  const root = shop();
  const options = { root, hook: 'encoder', where: 'shop.Widget' };
  scaffold({ ...options, targets: ['ansible'] });
  expect(scaffold({ ...options, targets: ['deploymentmanager'] })).toEqual({
    written: ['overrides/shop/deploymentmanager.yaml'],
    kept: ['overrides/shop/hooks/encoder_widget.py'],
  });
});

test.each([
  ['comments', '# Ours.\nresources:\n    Widget:   # sold\n        description: Fine.\n\n# The end.\n'],
  ['only a comment', '# Nothing yet.'],
  ['CRLF and a mark', '\ufeffresources:\r\n  Widget:\r\n    description: Fine.\r\n'],
  ['JSON', '{"resources": {"Widget": {"description": "Fine."}}}\n'],
  ['an empty key', 'resources:\n'],
])('a file with %s loses no character', (_, text) => {
  const root = shop({ 'overrides/shop/ansible.yml': text });
  scaffold({ root, hook: 'post_create', where: 'shop.Widget', targets: ['ansible'] });
  expect(casesByTarget(root).ansible).toEqual(['post_create 1']);
  const left = [...text];
  for (const char of read(root, 'ansible.yml')) if (char === left[0]) left.shift();
  expect(left).toEqual([]);
});

test.each([
  ['postcreate', 'shop.Widget', [], 'post_create'],
  ['post_create', 'shop.Widgit', [], 'Widget'],
  ['post_create', 'shop.Widget.size', [], 'goes on a resource'],
  ['custom_expand', 'shop.Widget', [], 'goes on a field'],
  ['custom_expand', 'shop.Widget.size.unti', [], 'unit'],
  ['post_create', 'shop.Widget', ['ansible', 'deploymentmanager'], 'Deployment Manager cannot run'],
  ['decoder', 'shop.Widget', ['ansible'], 'has this hook already'],
])('%s on %s for %j is refused', (hook, where, targets, message) => {
  const root = shop();
  scaffold({ root, hook: 'decoder', where: 'shop.Widget', targets: ['ansible'] });
  const before = casesByTarget(root);
  expect(() => scaffold({ root, hook, where, targets })).toThrow(message);
  expect(casesByTarget(root)).toEqual(before);
});

test("a target's own cases run beside the shared ones, and cases for nothing are reported", async () => {
  const same = [{ input: {}, expected: {} }];
  const root = shop({
    'overrides/shop/a.py': 'def same(body, context):\n    return body',
    'overrides/shop/ansible.yaml': {
      resources: { Widget: { encoder: { file: 'a.py', function: 'same', cases: same } } },
    },
    'overrides/shop/cases.yaml': { resources: { Widget: { encoder: same } } },
  });
  expect(casesByTarget(root).ansible).toEqual(['encoder 2']);
  const before = await messages(root);
  const Widget = { decoder: same, properties: { sise: { custom_expand: same } } };
  writeFiles(root, { 'overrides/shop/cases.yaml': { resources: { Widget, Gadget: {} } } });
  expect((await messages(root)).filter((message) => !before.includes(message))).toEqual(
    ['No target has a decoder of Widget', 'sise', 'Gadget'].map((text) => expect.stringContaining(text)),
  );
});

test.each([
  ['terraform', 'go', 'hook.StepContext) error', 'hook.Context) (any, error)', 'hook-signature'],
  ['pulumi', 'ts', /StepContext/g, 'HookContext', 'hook-signature'],
  ['ansible', 'py', 'from modsmith.ansible import StepContext', 'import modsmith.ansible', 'hook-import'],
])('in %s, a step hook of another form is refused', async (target, extension, right, wrong, code) => {
  const root = shop();
  scaffold({ root, hook: 'pre_delete', where: 'shop.Widget', targets: [target] });
  const file = `hooks/pre_delete_widget.${extension}`;
  writeFiles(root, { [`overrides/shop/${file}`]: read(root, file).replace(right, wrong) });
  expect((await validate({ root, targets: [target] })).map((found) => found.code)).toContain(code);
});
