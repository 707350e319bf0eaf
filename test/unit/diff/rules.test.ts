import { dump, load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { nextVersion } from '../../../generator/commands/diff/releases.js';
import { RULES } from '../../../generator/commands/diff/rules/index.js';
import { TARGET_NAMES } from '../../../generator/targets/names.js';
import { untestedFields } from '../../../generator/commands/diff/untested.js';
import { loadProducts } from '../../../generator/build/project.js';
import { TARGETS } from '../../../generator/targets/registry.js';
import { scratchRoot, shippedFile, widgetProduct } from '../../support/root.js';
import { changesBetween, field, filesOf } from '../../support/diff.js';

const FIXTURES = ['fields', 'resources'].flatMap((name) =>
  load(shippedFile(`test/fixtures/diff/${name}.yaml`)),
);

describe('each rule', () => {
  it.each(FIXTURES)('$rule breaks $breaks', ({ rule, breaks, before, after, near }) => {
    const changes = changesBetween(filesOf(before), filesOf(after));
    const flagged = changes.filter((change) => change.rule === rule);
    expect(flagged).not.toEqual([]);
    expect(flagged.flatMap((change) => change.breaks)).toEqual(breaks === 'all' ? TARGET_NAMES : breaks);
    expect(changesBetween(filesOf(before), filesOf(near)).map((change) => change.rule)).not.toContain(rule);
  });

  it('has a fixture, a verdict for every target, and a row in the manual', () => {
    const manual = shippedFile('docs/how-to/reviewing-changes.md');
    // A fixture's sides must load, so `not-compared` has a test of its own.
    expect(new Set([...FIXTURES.map(({ rule }) => rule), 'not-compared'])).toEqual(
      new Set(RULES.map(({ id }) => id)),
    );
    for (const { id, breaks, isUncertain, explanation } of RULES) {
      expect(Object.keys(breaks)).toEqual(TARGETS.map(({ name }) => name));
      const verdicts = Object.values(breaks).map((isBroken) =>
        isBroken ? (isUncertain ? 'may break' : 'breaks') : '–',
      );
      expect(manual).toContain(`| \`${id}\` | ${explanation} | ${verdicts.join(' | ')} |`);
    }
  });
});

describe('named types', () => {
  const box = (properties) => ({ name: 'Box', type: 'NestedObject', properties: properties.map(field) });
  const root = (types, uses, examples = undefined) => {
    const [widget] = widgetProduct({ properties: uses.map(field), examples }).resources;
    const gadget = {
      ...widget,
      name: 'Gadget',
      base_url: 'projects/{{project}}/gadgets',
      create_url: undefined,
      examples: undefined,
    };
    return {
      'products/shop/api.yaml': JSON.stringify(widgetProduct({}, { types, resources: [widget, gadget] })),
    };
  };
  const uses = [
    { name: 'box', type: 'Box' },
    { name: 'spares', type: 'Array', item_type: 'Box' },
  ];

  it('report a change once, with the resources that it reaches', () => {
    const changes = changesBetween(root([box([{}, { name: 'b' }])], uses), root([box([{}])], uses));
    expect(changes).toMatchObject([
      {
        rule: 'field-removed',
        path: 'shop.Box.b',
        reaches: ['shop.Gadget', 'shop.Widget'],
        breaks: TARGET_NAMES,
      },
    ]);
  });

  it('do so for a named scalar too', () => {
    const sized = (values) =>
      root(
        [{ name: 'Size', type: 'Enum', enum_values: values }],
        [{ type: 'Size' }, { name: 'b', type: 'Array', item_type: 'Size' }],
      );
    expect(changesBetween(sized(['S', 'L']), sized(['S']))).toMatchObject([
      { rule: 'enum-value-removed', path: 'shop.Size' },
    ]);
  });

  it('change nothing when a shape moves into one', () => {
    const inline = [{ name: 'box', type: 'NestedObject', properties: [field({ required: true })] }];
    expect(changesBetween(root([], inline), root([box([{ required: true }])], uses.slice(0, 1)))).toEqual([]);
  });

  it('have a new field tested if any example sets it', () => {
    const products = (files) => loadProducts({ root: scratchRoot(files) });
    const examples = [{ name: 'e', values: { name: 'w' }, update: { spares: [{ b: 'x' }] } }];
    const after = root(
      [box([{}, { name: 'b' }, { name: 'c' }, { name: 'd', output: true }])],
      uses,
      examples,
    );
    expect(untestedFields(products(root([box([{}])], uses)), products(after))).toEqual(['shop.Box.c']);
  });
});

it('sees no change in a reformatted and reordered product', () => {
  const text = shippedFile('products/cloudrunv2/api.yaml');
  const definition = load(text);
  const reordered = {
    ...definition,
    types: definition.types.toReversed(),
    resources: definition.resources.toReversed(),
  };
  const rewritten = `\ufeff${dump(reordered, { sortKeys: true, indent: 4 }).replaceAll('\n', '\r\n')}`;
  expect(changesBetween({ 'products/run/api.yaml': text }, { 'products/run/api.yaml': rewritten })).toEqual(
    [],
  );
});

it.each([
  ['1.2.3', 'major', '2.0.0'],
  ['1.2.3', 'minor', '1.3.0'],
  ['1.2.3', 'patch', '1.2.4'],
  ['0.1.4', 'major', '0.2.0'],
  ['0.1.4', 'minor', '0.1.5'],
  ['2.0.0-rc.1', 'major', '2.0.0'],
  ['2.0.1-rc.1', 'minor', '2.1.0'],
  ['2.0.0-rc.1', 'none', '2.0.0-rc.1'],
])('follows %s, after a %s change, with %s', (current, bump, next) => {
  expect(nextVersion(current, bump)).toBe(next);
});
