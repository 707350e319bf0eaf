// What a reviewer of out/ sees: short lines, and few of them for a small change.
import { join } from 'node:path';
import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { formatGo } from '../../../generator/targets/kit/format.js';
import * as go from '../../../generator/targets/terraform/go.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

async function filesOf(root) {
  const { targets, diagnostics } = await render({ root });
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return new Map(
    [...targets].flatMap(([target, files]) =>
      [...files].map(([path, { text }]) => [`${target}/${path}`, text]),
    ),
  );
}

const shop = (resource) => scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource) });

const PROSE = 'It’s a "long" text, with */ and a \\ in it. '.repeat(12).trim();
const WORDS = Array.from({ length: 30 }, (_, index) => `CHOICE_NUMBER_${index}`);
const nested = (depth) => ({
  name: `settingsOfLevel${depth}`,
  type: 'NestedObject',
  description: PROSE,
  properties: depth > 4 ? [{ name: 'leaf', type: 'String' }] : [nested(depth + 1)],
});
const wordy = () =>
  shop({
    name: 'WidgetWithANameAsLongAsTheLongestOfGoogles',
    description: PROSE,
    deprecation_message: PROSE,
    iam_policy: { parent_resource_attribute: 'widget' },
    properties: [
      { name: 'note', type: 'String', description: PROSE, default_value: PROSE, deprecation_message: PROSE },
      { name: 'size', type: 'Enum', enum_values: WORDS },
      { name: 'code', type: 'String', validation: { regex: `^(${WORDS.slice(0, 7).join('|')})$` } },
      nested(1),
    ],
    examples: [{ name: 'basic', description: PROSE, values: { name: 'w', note: `${PROSE}!` } }],
  });

test.each([
  ['the shipped products', () => PACKAGE_ROOT],
  ['awkward text and names', () => join(PACKAGE_ROOT, 'test/fixtures/awkward')],
  ['long text, long names and deep nesting', wordy],
])('no line of Go, TypeScript or Python is over 160 columns, for %s', async (_title, root) => {
  const code = [...(await filesOf(root()))].filter(([path]) => /\.(go|ts|py)$/.test(path));
  expect(new Set(code.map(([path]) => path.split('/')[0])).size).toBeGreaterThanOrEqual(4);
  const long = code.flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line) => (line.replaceAll('\t', '    ').length > 160 ? `${path}: ${line}` : [])),
  );
  expect(long).toEqual([]);
});

test('a new flag on a field shows as a few short lines in each file', async () => {
  const field = {
    name: 'attemptDeadline',
    type: 'String',
    description: 'How long one attempt may take.',
    default_value: '180s',
    compare: 'duration',
    validation: { format: 'duration' },
  };
  const [before, after] = await Promise.all(
    [field, { ...field, immutable: true }].map((one) => filesOf(shop({ properties: [one] }))),
  );
  const changes = new Map(
    [...after].map(([path, text]) => {
      const { hunks } = structuredPatch('', '', before.get(path), text, '', '', { context: 0 });
      return [path, hunks.flatMap(({ lines }) => lines.map((line) => line.replace(/\s+/g, ' ')))];
    }),
  );
  const changeIn = (end) => [...changes].find(([path]) => path.endsWith(end))[1];
  expect(changeIn('widget_resource.go')).toEqual(['+ Immutable: true,']);
  expect(changeIn('tables/shop/widget.ts')).toContain('+ immutable: true,');
  expect(changeIn('pulumi/schema.json')).toContain('+ "willReplaceOnChanges": true,');
  expect([...changes.values()].flat().filter((line) => line.includes('immutable=True'))).toEqual([
    '+ immutable=True,',
  ]);
});

test('any Go value is laid out as gofmt would, and keeps its text', async () => {
  const pieces = fc.constantFrom('a', 'some words ', 'é', '😀', '"', '`', '\\', '\n', 'x'.repeat(45));
  const text = (maxLength) => fc.array(pieces, { maxLength, size: 'max' }).map((parts) => parts.join(''));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(text(2), text(30), fc.constantFrom(null, true, 1.5)),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.dictionary(text(3), tie('value'), { maxKeys: 5, noNullPrototype: true }),
    ),
  }));
  const writers = { first: go.goValue, secondOne: go.goValue };
  await fc.assert(
    fc.asyncProperty(value, value, text(40), async (first, secondOne, description) => {
      const row = go.row(go.membersOf({ name: 'n', first, secondOne, description }, writers));
      const source = `package p\n\nvar rows = []T{\n\t${row}\n}\n`;
      expect(await formatGo(source)).toBe(source);
      const literals = row.slice(row.lastIndexOf('Description:')).match(/`[^`]*`|"(\\.|[^"\\])*"/g);
      const read = literals.map((literal) =>
        literal[0] === '`' ? literal.slice(1, -1) : JSON.parse(literal),
      );
      expect(read.join('')).toBe(description);
    }),
    { seed: 1, numRuns: 200 },
  );
});
