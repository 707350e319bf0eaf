import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatTypeScript } from '../../../generator/targets/kit/format.js';
import { render } from '../../../generator/build/render.js';
import { commentText } from '../../../generator/targets/pulumi/emit/docs.js';
import { literal } from '../../../generator/targets/pulumi/emit/literal.js';
import { formatPropertyPath, parsePropertyPath } from '../../../templates/pulumi/runtime/plugin/paths.js';
import { scratchRoot, shippedFile, widgetProduct } from '../../support/root.js';
import { ODD_ROOT } from './support/odd-root.js';

const rendered = (files, checkOnly = false) =>
  render({ root: scratchRoot(files), targets: ['pulumi'] }, checkOnly);

async function errorsOf(files) {
  const { diagnostics } = await rendered(files, true);
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(
      ({ code, location, message, suggestion = '' }) =>
        `${code} ${location.file}:${location.line} ${message} ${suggestion}`,
    );
}

const text = (name) => ({ name, type: 'String', description: 'Text.' });

describe('hooks', () => {
  const override =
    'resources:\n  Widget:\n    properties:\n      colour:\n        custom_expand:\n          file: hooks/a.ts\n          function: expand\n';
  const withHook = (source) =>
    errorsOf({
      'products/shop/api.yaml': widgetProduct({ properties: [text('colour')] }),
      'overrides/shop/pulumi.yaml': override,
      'overrides/shop/hooks/a.ts': `import type { HookContext, Value } from 'modsmith/pulumi';\n${source}\n`,
    });
  const AT = 'overrides/shop/pulumi.yaml:7';

  it.each([
    'export function expand(value: Value, context: HookContext): Value { return value; }',
    "import { join } from 'node:path'; export const expand = (value: 'a' | 'b') => join(value);",
  ])('accepts %s', async (source) => expect(await withHook(source)).toEqual([]));

  it.each([
    ['export function expand( {', 'hook-syntax overrides/shop/hooks/a.ts:3'],
    [
      "import 'lodash'; export const expand = (value: Value) => value;",
      'hook-import overrides/shop/hooks/a.ts:2',
    ],
    ['export const expend = (value: Value) => value;', `missing-hook ${AT}.*expend`],
    ['function expand(value: Value) { return value; }', `missing-hook ${AT}.*lacks .export`],
    ['export const expand = 1;', `hook-signature ${AT}.*is not a function`],
    ['export const expand = (value) => value;', 'gives no type for "value"'],
    ['export const expand = (value: number) => value;', 'takes number, but it gets a string'],
    ['export const expand = (value: Value, project: string) => value;', 'must take a HookContext second'],
    [
      'export const expand = (value: Value, context: HookContext, more: string) => value;',
      'takes 3 parameters',
    ],
    ['export const expand = async (value: Value) => value;', 'cannot be asynchronous'],
    ['export function expand(value: Value) {}', 'must return a value'],
  ])('refuses %s', async (source, expected) =>
    expect(await withHook(source)).toEqual([expect.stringMatching(expected)]),
  );
});

describe('names', () => {
  it('renames what Pulumi reserves, and numbers a type whose name is taken', async () => {
    const schema = JSON.parse((await rendered(ODD_ROOT)).targets.get('pulumi').get('schema.json').text);
    const { properties } = schema.resources['modsmith-gcp:shop/widget:Widget'];
    expect(Object.keys(properties)).toEqual(
      expect.arrayContaining(['widgetId', 'widgetUrn', 'widgetConstructor', 'class', 'color']),
    );
    expect(properties.boxLid.$ref).toBe('#/types/modsmith-gcp:shop/WidgetBoxLid2:WidgetBoxLid2');
  });

  it.each([
    [
      widgetProduct({ properties: ['id', 'widgetId', 'resourceId'].map(text) }),
      /reserved-name products.*"id"/,
    ],
    [widgetProduct({ properties: [text('_1')] }), /invalid-name products/],
    [widgetProduct({}, { name: 'Types' }), /reserved-name.*module cannot be called "types"/],
  ])('refuses a name that cannot work', async (product, expected) => {
    expect(await errorsOf({ 'products/shop/api.yaml': product })).toContainEqual(
      expect.stringMatching(expected),
    );
  });

  it("refuses a resource named like another's IAM class", async () => {
    const product = widgetProduct({ iam_policy: {} });
    product.resources.push(
      widgetProduct({
        name: 'WidgetIamMember',
        base_url: 'projects/{{project}}/members',
        create_url: undefined,
      }).resources[0],
    );
    expect(await errorsOf({ 'products/shop/api.yaml': JSON.stringify(product) })).toEqual([
      expect.stringMatching(/name-collision.*widgetiammember/),
    ]);
  });

  it("refuses an npm name that Node's own module would hide", async () => {
    const files = {
      'products/shop/api.yaml': widgetProduct(),
      'products/provider.yaml': { pulumi: { npm_name: 'buffer' } },
    };
    expect((await rendered(files, true)).diagnostics).toMatchObject([
      { message: '"npm_name" cannot be "buffer"' },
    ]);
  });

  it("takes the package's names from provider.yaml, and a root's own template", async () => {
    const { targets } = await rendered({
      'products/shop/api.yaml': widgetProduct(),
      'products/provider.yaml': { pulumi: { name: 'acme', npm_name: '@acme/cloud', version: '2.0.0' } },
      'templates/pulumi/package/README.md.hbs': 'Ours: {{npmName}}\n',
    });
    const files = targets.get('pulumi');
    expect(JSON.parse(files.get('package.json').text)).toMatchObject({
      name: '@acme/cloud',
      version: '2.0.0',
      bin: { 'pulumi-resource-acme': 'pulumi-resource-acme' },
    });
    expect(files.get('pulumi-resource-acme').executable).toBe(true);
    expect(files.get('sdk/shop/widget.ts').text).toContain("'acme:shop/widget:Widget'");
    expect(files.get('README.md').text).toBe('Ours: @acme/cloud\n');
  });
});

it('lays out the SDK as Prettier does', async () => {
  const files = (await rendered(ODD_ROOT)).targets.get('pulumi');
  for (const name of ['sdk/shop.ts', 'sdk/shop/widget.ts', 'types/input/shop.ts', 'tables/shop/widget.ts']) {
    const { text: source } = files.get(name);
    expect(await formatTypeScript(source)).toBe(source);
  }
});

it('gives the package the library versions that its runtime is checked with', () => {
  const { dependencies, devDependencies } = JSON.parse(shippedFile('out/pulumi/package.json'));
  expect(JSON.parse(shippedFile('package.json')).devDependencies).toMatchObject({
    ...dependencies,
    ...devDependencies,
  });
});

describe('text stays text', () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'a*/\\\'"`${}[].\n\r\u2028é', '__proto__') });
  const options = { seed: 1, numRuns: 300 };

  it('in literals', () => {
    const values = fc.dictionary(awkward, fc.array(awkward));
    fc.assert(
      fc.property(
        values,
        (value) => JSON.stringify(new Function(`return ${literal(value)}`)()) === JSON.stringify(value),
      ),
      options,
    );
  });

  it('in comments, whose lines get a star in front', () => {
    fc.assert(
      fc.property(awkward, (value) => !commentText(value).replace(/^/gm, '*').includes('*/')),
      options,
    );
  });

  it('in property paths', () => {
    const path = ['labels', 'a.b["c"]', 3, 'name'];
    expect(parsePropertyPath(formatPropertyPath(path))).toEqual(path);
  });
});
