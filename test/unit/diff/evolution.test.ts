// What `diff` makes of renaming, moving and removing in a definition that has users.
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { diff, formatDiff } from '../../../generator/commands/diff/index.js';
import { isBlocking } from '../../../generator/commands/diff/types.js';
import { changesBetween, field, filesOf } from '../../support/diff.js';
import { scratchRoot } from '../../support/root.js';

const changes = (before, after) => changesBetween(filesOf(before), filesOf(after));
const said = (before, after) =>
  changes(before, after).map(({ message }) => message.replace('shop.Widget', ''));
const broken = (before, after) =>
  changes(before, after)
    .filter(isBlocking)
    .map(({ rule, breaks }) => `${rule} ${breaks}`);
const object = (name, names, keys) => ({
  name,
  type: 'NestedObject',
  properties: names.map((inner) => field(typeof inner === 'string' ? { name: inner } : inner)),
  ...keys,
});

/** The side with the printed YAML pasted where it says. */
function mended(before, after) {
  const copy = structuredClone(after);
  const withInner = (part) => [part, ...(part.properties ?? []).flatMap(withInner)];
  const parts = [copy.field ?? [], copy.properties ?? [], copy.resource ?? []].flat().flatMap(withInner);
  for (const { fix } of changes(before, after).filter((change) => change.fix))
    Object.assign(
      parts.find(({ name }) => name === fix.owner),
      load(fix.yaml),
    );
  return copy;
}

const KEY = { field: { name: 'kmsKeyName', immutable: true } };
const RENAMED_KEY = { field: { name: 'kmsKey', api_name: 'kmsKeyName', immutable: true } };

describe('the cost of a change', () => {
  const renamed = (keys) => [{ field: keys }, { field: { ...keys, name: 'b', api_name: 'a' } }];

  it.each([
    ['an updatable field is renamed', 'edit', ...renamed({})],
    ['an immutable one is', 'replace', KEY, RENAMED_KEY],
    ['a block that holds one is', 'replace', ...renamed(object('a', [{ name: 'x', immutable: true }]))],
    ['one that only state holds is', 'state', ...renamed({ ignore_read: true })],
    ['a type changes', 'state', { field: {} }, { field: { type: 'Integer' } }],
    ['a resource is renamed', 'replace', {}, { resource: { name: 'Gadget' } }],
    ['an immutable field gets a default', 'replace', KEY, { field: { ...KEY.field, default_value: 'k' } }],
  ])('when %s: %s', (_what, cost, before, after) => {
    const [first] = changes(before, after).filter(({ uncertain }) => !uncertain);
    expect(first.costs).toMatchObject({ terraform: cost, pulumi: cost, ansible: 'edit' });
  });

  it('is in the report, with the YAML that avoids it', async () => {
    const report = await diff({
      root: scratchRoot(filesOf(RENAMED_KEY)),
      base: scratchRoot(filesOf(KEY)),
      targets: ['terraform', 'ansible'],
    });
    const yaml = '# products/shop/api.yaml:1, on kmsKey\nformer_names: [kmsKeyName]\n';
    expect(formatDiff(report, 'text')).toContain(
      'breaks terraform: the resource is replaced; breaks ansible: users edit their files',
    );
    expect(formatDiff(report, 'markdown')).toContain('| **breaks**: the resource is replaced |');
    for (const format of ['text', 'markdown']) expect(formatDiff(report, format)).toContain(yaml);
  });

  it('is lower for a resource that is listed as removed', () => {
    const gadget = { name: 'Gadget', base_url: 'projects/{{project}}/gadgets', create_url: null };
    const removal = (product) =>
      changes({}, { resource: gadget, product }).find(({ rule }) => rule === 'resource-removed');
    expect(removal()).toMatchObject({
      costs: { terraform: 'state' },
      fix: { yaml: 'removed: [{name: Widget, message: ""}]' },
    });
    const listed = removal({ removed: [{ name: 'Widget', message: 'Use Gadget instead.' }] });
    expect([listed.costs.terraform, listed.fix]).toEqual(['edit', undefined]);
    expect(listed.wordings[0].note).toBe(
      '`google_shop_widget` was removed. Use `google_shop_gadget` instead.',
    );
  });
});

const placed = (name) => ({
  resource: {
    base_url: `projects/{{project}}/locations/{{${name}}}/widgets`,
    create_url: `projects/{{project}}/locations/{{${name}}}/widgets?widgetId={{name}}`,
    iam_policy: {},
  },
  field: { name, url_param_only: true, required: true },
});
const RETRY = { field: object('retryConfig', ['maxAttempts', 'minBackoff']) };
const SPLIT = {
  properties: [
    object('attempts', ['maxAttempts'], { api_name: 'retryConfig' }),
    object('backoff', ['minBackoff'], { api_name: 'retryConfig' }),
  ],
};
const referring = (name, keys) => ({
  properties: [
    { name, ...keys },
    { name: 'other', conflicts: ['third'], required_with: [name] },
    { name: 'third', default_from: `self.${name}` },
  ],
  resource: { rules: [{ name: 'short', assert: `self.${name}.size() < 9`, message: 'Too long.' }] },
});

describe('a move', () => {
  it('is found by its place in the API', () => {
    expect(said(RETRY, SPLIT)).toEqual([
      '.retryConfig.maxAttempts was moved to attempts.maxAttempts',
      '.retryConfig.minBackoff was moved to backoff.minBackoff',
    ]);
    const lifted = { properties: [{ name: 'limit', api_name: 'retryConfig.maxAttempts', required: true }] };
    expect(said(RETRY, lifted)).toEqual([
      '.limit became required',
      '.retryConfig.maxAttempts was moved to limit',
      '.retryConfig.minBackoff was removed',
    ]);
  });

  it('is found by its place in the URL', () => {
    const found = said(placed('location'), placed('region'));
    expect(found).toContain('.location was moved to region');
    expect(found.filter((message) => /was (added|removed)|changed:/.test(message))).toEqual([]);
  });

  const ONLY_DM = ['field-moved deploymentmanager'];
  it.each([
    ['a rename', KEY, RENAMED_KEY, []],
    [
      'a second rename',
      { field: { ...RENAMED_KEY.field, former_names: ['kmsKeyName'] } },
      { field: { ...RENAMED_KEY.field, name: 'key', former_names: ['kmsKeyName'] } },
      [],
    ],
    ['a rename that others refer to', referring('first'), referring('prime', { api_name: 'first' }), []],
    ['a renamed block', RETRY, { field: { ...RETRY.field, name: 'retry', api_name: 'retryConfig' } }, []],
    ['a renamed variable', placed('location'), placed('region'), []],
    ['a renamed resource', {}, { resource: { name: 'Gadget' } }, []],
    ['a move into a block', { field: { api_name: 'box.b' } }, { field: object('box', ['b']) }, ONLY_DM],
    ['a split', RETRY, SPLIT, [...ONLY_DM, ...ONLY_DM]],
    [
      'a split in which one half keeps the name',
      RETRY,
      { properties: [object('retryConfig', ['maxAttempts']), SPLIT.properties[1]] },
      ONLY_DM,
    ],
    [
      'a new name and type',
      { field: {} },
      { field: { name: 'b', api_name: 'a', type: 'Integer' } },
      ['field-renamed deploymentmanager', 'field-type-changed deploymentmanager'],
    ],
  ])('is safe with the YAML that is printed: %s', (_what, before, after, left) => {
    expect(broken(before, after).join()).toContain('terraform,pulumi,ansible');
    expect(broken(before, mended(before, after))).toEqual(left);
  });

  it('of a resource asks Terraform users for a moved block', () => {
    const [{ wordings }] = changes({}, { resource: { name: 'Gadget', former_names: ['Widget'] } });
    expect(wordings.map(({ step }) => step.includes('`moved` block'))).toEqual([true, false, false]);
    expect(wordings[2].note).toBe('`gcp_shop_widget` is now `gcp_shop_gadget`.');
  });

  it('still shows a change that comes with it', () => {
    const after = { field: { name: 'b', former_names: ['a'] } };
    expect(said({ field: {} }, after)).toContain('.b changed: api_path from "a" to "b"');
    const overrides = { ansible: { properties: { kmsKeyName: { name: 'key' } } } };
    expect(broken({ ...KEY, overrides }, mended(KEY, RENAMED_KEY))).toEqual(['field-renamed ansible']);
  });
});

it("writes release notes and an upgrade guide in each tool's names", async () => {
  const before = { ...KEY, properties: [{ name: 'shelfLife' }, { name: 'oldSize' }] };
  const after = {
    ...mended(KEY, RENAMED_KEY),
    properties: [{ name: 'shelfLife', deprecation_message: 'Use bestBefore.' }, { name: 'bestBefore' }],
  };
  const report = await diff({ root: scratchRoot(filesOf(after)), base: scratchRoot(filesOf(before)) });
  const [terraform, pulumi, ansible, manager] = report.releases;
  expect(terraform.changelog).toEqual([
    'Breaking: `google_shop_widget.old_size` was removed.',
    'New: `google_shop_widget.best_before` was added.',
    'Deprecated: `google_shop_widget.kms_key_name` is now `kms_key`.',
    'Deprecated: `google_shop_widget.shelf_life` is deprecated: Use `best_before`.',
  ]);
  expect(pulumi.changelog).toContain('Deprecated: `shop.Widget.kmsKeyName` is now `kmsKey`.');
  expect(ansible.changelog).toContain('Breaking: `gcp_shop_widget.old_size` was removed.');
  expect(manager.changelog.join()).not.toContain('kmsKey');
  expect(report.untested).toEqual(['shop.Widget.bestBefore']);
  expect(formatDiff(report, 'notes')).toContain(`### Upgrading from 0.1.0

1. \`google_shop_widget.old_size\` was removed. Change your files to match.
2. In place of \`google_shop_widget.kms_key_name\`, write \`kms_key\`. Until you do, the old name works, with a warning.
`);
});
