import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { dump, load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { hasErrors } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { parseDocument } from '../../../generator/compiler/load/document.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { offsetOfExcess } from '../../../generator/compiler/load/yaml-size.js';
import { loadProduct, productFromDefinition } from '../../../generator/build/load-product.js';
import { apiSchema } from '../../../generator/compiler/keys/api.js';
import { scratchRoot, shippedFile, widgetProduct } from '../../support/root.js';

const CLEAN = dump(
  widgetProduct({
    properties: ['a', 'b'].map((name) => ({
      name,
      type: 'String',
      description: 'Café “crème”.\nTwo lines.\n',
    })),
  }),
);

function meaningOf(files) {
  const { product, diagnostics } = loadProduct(scratchRoot(files), 'é shop');
  expect(diagnostics).toEqual([]);
  return product.resources.map((resource) => [
    toSpec(product, resource),
    resource.fields.map((field) => field.description),
  ]);
}

describe('a file as people save it means the same', () => {
  const utf16 = Buffer.from(`\ufeff${CLEAN}`, 'utf16le');
  const anchored = `${CLEAN.slice(0, CLEAN.indexOf('      - name: a'))}      - &text { name: a, type: String, description: "Café “crème”.\\nTwo lines." }\n      - { <<: *text, name: b }\n`;
  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', Buffer.from(utf16).swap16()],
    ['comments and document markers', `# Licence\n---\n${CLEAN}# End\n...\n---\n`],
    ['a key with nothing after it', `scopes:\n${CLEAN}`],
    ['anchors and merge keys', anchored],
  ])('%s', (_name, content) => {
    expect(meaningOf({ 'products/é shop/api.yml': content })).toEqual(
      meaningOf({ 'products/é shop/api.yaml': CLEAN }),
    );
  });
});

function codesOf(text) {
  const diagnostics = [];
  const definition = parseDocument('api.yaml', text, apiSchema, diagnostics);
  if (definition) productFromDefinition('shop', definition, diagnostics);
  return diagnostics;
}

describe('limits', () => {
  const range = (length) => Array.from({ length }, (_, index) => index);
  const doubling = (link) =>
    Array.from({ length: 28 }, (_, level) => ({
      name: `T${level}`,
      type: 'NestedObject',
      ...(level === 27 ? { properties: [] } : link(`T${level + 1}`)),
    }));
  const withTypes = (types) =>
    dump(widgetProduct({ properties: [{ name: 'tree', type: 'T0' }] }, { types }), { noRefs: true });
  test.each([
    [
      'aliases that multiply',
      Array.from({ length: 40 }, (_, n) => `a${n}: &a${n} [${n ? `*a${n - 1}, *a${n - 1}` : 'x'}]`).join(
        '\n',
      ),
      'too-large',
    ],
    ['a million values', `[${'a,'.repeat(1_000_001)}]`, 'too-large'],
    ['aliases of a long text', `a: &a ${'x'.repeat(1e6)}\nb: [${'*a, '.repeat(70)}]`, 'too-large'],
    [
      'uses of a long text',
      withTypes([
        {
          name: 'T0',
          type: 'NestedObject',
          properties: range(70).map((n) => ({ name: `f${n}`, type: 'T1' })),
        },
        { name: 'T1', type: 'String', description: 'x'.repeat(1e6) },
      ]),
      'too-large',
    ],
    [
      'types that all contain each other',
      withTypes(
        range(10).map((n) => ({
          name: `T${n}`,
          type: 'NestedObject',
          properties: range(10).map((m) => ({ name: `f${m}`, type: `T${m}` })),
        })),
      ),
      'type-cycle',
    ],
    ['deep nesting', `a: ${'['.repeat(5000)}${']'.repeat(5000)}`, 'too-large'],
    [
      'types that multiply',
      withTypes(
        doubling((type) => ({
          properties: [
            { name: 'a', type },
            { name: 'b', type },
          ],
        })),
      ),
      'too-large',
    ],
    [
      'types defined by each other',
      withTypes([
        { name: 'T0', type: 'T1' },
        { name: 'T1', type: 'T0' },
      ]),
      'type-cycle',
    ],
    [
      'recursion past the depth limit',
      withTypes([
        { name: 'T0', type: 'NestedObject', max_depth: 99, properties: [{ name: 'a', type: 'T0' }] },
      ]),
      'too-deep',
    ],
  ])('%s are refused', (_name, text, code) => {
    expect(new Set(codesOf(text).map((found) => found.code))).toEqual(new Set([code]));
  });

  test('includes that multiply are worked out once', () => {
    const codes = codesOf(withTypes(doubling((type) => ({ include: [type, type] })))).map(({ code }) => code);
    expect(codes).toEqual(Array(27).fill('duplicate-item'));
  });

  test('a large file is not taken for one with too many values, as YAML or as JSON', () => {
    const items = range(200_000).map((n) => ({ name: `f${n}`, type: 'A, or B' }));
    for (const text of [dump(items), JSON.stringify(items)]) expect(offsetOfExcess(text)).toBeUndefined();
  });

  test.each(['\n', '\r'])('a file of countless lines is not parsed', (end) => {
    const root = scratchRoot({ 'products/a/api.yaml': `a:${end.repeat(2_000_000)} b: [` });
    expect(loadProduct(root, 'a').diagnostics).toMatchObject([{ message: expect.stringContaining('lines') }]);
  });

  test('an oversized file is not parsed', () => {
    const { diagnostics } = loadProduct(scratchRoot({ 'products/a/api.yaml': '#'.repeat(9 * 2 ** 20) }), 'a');
    expect(diagnostics).toMatchObject([{ code: 'too-large' }]);
  });

  test('a link out of the root is not followed', () => {
    const root = scratchRoot({ 'products/a/notes.txt': '' });
    symlinkSync(join(scratchRoot({ 'api.yaml': CLEAN }), 'api.yaml'), join(root, 'products/a/api.yaml'));
    expect(loadProduct(root, 'a').diagnostics).toMatchObject([{ code: 'outside-root' }]);
  });
});

describe('a damaged definition loads, or gets located errors', () => {
  const original = shippedFile('products/cloudscheduler/api.yaml');
  const isLocated = (text) => {
    const diagnostics = codesOf(text);
    expect(
      diagnostics.filter(({ location }) => location.file !== 'api.yaml' || !(location.line >= 1)),
    ).toEqual([]);
    return hasErrors(diagnostics);
  };

  test('with text changed', () => {
    const edit = fc.tuple(
      fc.nat(original.length),
      fc.nat(30),
      fc.constantFrom('', ' ', '\n', ': ', '- ', '{{', '&a ', '*a', '"', '\t', '[', '!x ', '\0'),
    );
    const verdicts = fc
      .sample(edit, { seed: 7, numRuns: 80 })
      .map(([at, length, text]) => isLocated(original.slice(0, at) + text + original.slice(at + length)));
    expect(new Set(verdicts)).toEqual(new Set([true, false]));
  });

  test('with values changed', () => {
    const places = (value) =>
      Object.entries(value).flatMap(([key, child]) => [
        [value, key],
        ...(child && typeof child === 'object' ? places(child) : []),
      ]);
    const value = fc.constantFrom(
      null,
      '',
      0,
      -1,
      true,
      [],
      {},
      [null],
      [{}],
      'Array',
      'Duration',
      '__proto__',
      'constructor',
      'a.b',
      '{{x}}',
      { name: 'x' },
    );
    const verdicts = fc
      .sample(fc.array(fc.tuple(fc.nat(), value), { minLength: 1, maxLength: 3 }), { seed: 11, numRuns: 80 })
      .map((edits) => {
        const data = load(original);
        const all = places(data);
        for (const [index, replacement] of edits)
          Reflect.set(...all[index % all.length], structuredClone(replacement));
        return isLocated(dump(data, { noRefs: true }));
      });
    expect(new Set(verdicts)).toEqual(new Set([true, false]));
  });
});

test.each([
  [{ properties: [{ name: 'labels', type: 'Map' }] }, 'Did you mean `type: KeyValueLabels`?'],
  [{ properties: [{ name: 'limits', type: 'Map' }] }, 'Add, for example, `value_type: String`.'],
  [{ async: true }, 'Write {} to take its defaults.'],
])('a likely first try, %j, is answered with what to write', (resource, suggestion) => {
  const root = scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource) });
  expect(loadProduct(root, 'shop').diagnostics).toMatchObject([{ suggestion }]);
});
