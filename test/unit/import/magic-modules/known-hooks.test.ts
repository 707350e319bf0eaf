// The data files that say what known hooks do, and their pins.
import { describe, expect, test } from 'vitest';
import { importMagicModules } from '../../../../generator/commands/import/magic-modules/index.js';
import { closeGaps } from '../../../../generator/commands/import/magic-modules/known-hooks/close-gaps.js';
import {
  dataFiles,
  readEntries,
} from '../../../../generator/commands/import/magic-modules/known-hooks/entries.js';
import { hashOf, HookFiles } from '../../../../generator/commands/import/magic-modules/known-hooks/pins.js';
import { Notes } from '../../../../generator/formats/magic-modules/notes.js';
import { scratchRoot } from '../../../support/root.js';
import { field, importWidget, object, servedAt, shopFiles, template, widget } from './sources.js';

const ENCODER = template('encoders', 'widget');
const WRAPPING = {
  closes: ['encoder:widget'],
  resource: { requests: { create: { body: '{"widget": body}' } } },
  pins: { [ENCODER]: hashOf('wrap\n'), 'helpers.go': hashOf('help\n') },
};

/** Applies entries to a widget that has an encoder, and an expander on one field. */
function closeWith(entries, tree = {}) {
  const notes = new Notes();
  notes.on({}, { resource: 'Widget' }).gap('encoder', 'widget', ENCODER);
  notes
    .on({}, { resource: 'Widget', field: 'parts.size' })
    .gap('custom_expand', 'size', template('expand', 'size'));
  const parts = field('parts', {
    type: 'Array',
    item_type: { type: 'NestedObject', properties: [field('size')] },
  });
  const resources = [
    widget({ properties: [parts, object('box', [field('lid')], { flatten_object: true })] }),
  ];
  const definition = { name: 'Shop', ...servedAt('https://shop.googleapis.com/v1/'), resources };
  const own = entries.map((entry, index) => ({ ...entry, origin: { file: 'products/shop.yaml', index } }));
  closeGaps('shop', definition, { entries: own, files: new HookFiles(scratchRoot(tree)) }, notes);
  const { findings } = notes.ledger;
  const gaps = Object.fromEntries(
    findings.filter(({ sort }) => sort === 'gap').map((gap) => [gap.kind, gap.advice]),
  );
  return { resource: definition.resources[0], gaps, findings };
}

describe('an entry', () => {
  test.each([
    ['lacks its files', {}],
    ['holds them unchanged', { [ENCODER]: 'wrap\n', 'helpers.go': 'help\n' }],
    ['holds them with other line ends', { [ENCODER]: '\uFEFFwrap\r\n' }],
  ])('closes its gaps if the tree %s', (_name, tree) => {
    const { resource, gaps } = closeWith([WRAPPING], tree);
    expect([resource.requests, Object.keys(gaps)]).toEqual([WRAPPING.resource.requests, ['custom_expand']]);
  });

  test.each([ENCODER, 'helpers.go'])('leaves them open if %s has changed', (file) => {
    const { resource, gaps } = closeWith([WRAPPING], { [file]: 'other\n' });
    expect(resource.requests).toBeUndefined();
    expect(gaps.encoder.missing).toContain(`${file} is not the file that the importer knows`);
  });

  test('does nothing for a resource that has only some of its gaps, or has another name', () => {
    const others = [{ closes: ['encoder:widget', 'decoder:widget'] }, { resources: ['Shelf'] }];
    for (const keys of others)
      expect(closeWith([{ ...WRAPPING, ...keys }]).resource.requests).toBeUndefined();
  });

  test('patches fields inside lists and flattened objects', () => {
    const entry = {
      closes: ['custom_expand:size'],
      field: { compare: 'case' },
      fields: { lid: { immutable: true } },
    };
    const [, parts, box] = closeWith([entry]).resource.properties;
    expect([parts.item_type.properties[0].compare, box.properties[0].immutable]).toEqual(['case', true]);
  });

  test.each([
    [{ fields: { colour: { immutable: true } } }, 'It has no field colour'],
    [{ resource: { requests: { create: { query: { colour: 'self.colour' } } } } }, 'colour'],
    [{ resource: { settle_seconds: 'long' } }, 'whole number'],
  ])('that does not fit leaves the resource as it was: %j', (patch, reason) => {
    const { resource, gaps } = closeWith([{ ...WRAPPING, ...patch }]);
    expect(resource).toEqual(closeWith([]).resource);
    expect(gaps.encoder.missing).toContain(reason);
  });

  test('can say what is missing, of a gap or of a resource without one', () => {
    const lacks = { missing: 'A second call.', next_step: 'Write a hook.' };
    const { gaps } = closeWith([
      { closes: ['encoder:widget'], lacks },
      { resources: ['Widget'], lacks },
    ]);
    const advice = { missing: 'A second call.', nextStep: 'Write a hook.' };
    expect(gaps).toMatchObject({ encoder: advice, behaviour: advice });
  });

  test('reports a known difference', () => {
    const { findings } = closeWith([{ ...WRAPPING, differs: 'It waits less.' }]);
    expect(findings).toContainEqual(
      expect.objectContaining({ sort: 'difference', detail: 'It waits less.' }),
    );
  });
});

test('a hook that the converter restates is a gap once its file has changed', async () => {
  const file = 'templates/terraform/custom_flatten/name_from_self_link.tmpl';
  const files = shopFiles([widget({ properties: [field('owner', { output: true, custom_flatten: file })] })]);
  const tree = Object.fromEntries(Object.entries(files).map(([path, data]) => [`products/${path}`, data]));
  const completeIn = async (more) =>
    (await importMagicModules({ from: scratchRoot({ ...tree, ...more }), root: scratchRoot() }))[0].complete;
  expect([await completeIn({}), await completeIn({ [file]: 'other' })]).toEqual([['Widget'], []]);
});

test('the report gives a next step for a hook that nothing describes', async () => {
  const { read } = await importWidget({ custom_code: { encoder: ENCODER } });
  expect(read('products/shop/import-report.md')).toMatch(
    /\| encoder \| widget \|.*\| State it in `body` under/,
  );
});

test('every entry says something, and is pinned if it names a hook file', () => {
  const entries = [...dataFiles('common'), ...dataFiles('products')].flatMap(readEntries);
  const namesFile = (gap) => /^(custom_(?!diff)|pre_|post_|constants|(update_)?encoder|decoder)/.test(gap);
  const faulty = entries.filter((entry) => {
    const gaps = [...(entry.closes ?? []), ...(entry.closes_any ?? [])];
    const says = ['does', 'resource', 'field', 'fields', 'terraform', 'lacks', 'differs'].some(
      (key) => key in entry,
    );
    return !says || (gaps.length === 0 && !entry.resources) || (gaps.some(namesFile) && !entry.pins);
  });
  expect(entries.length).toBeGreaterThan(0);
  expect(faulty.map(({ origin }) => origin)).toEqual([]);
});
