import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffLines } from 'diff';
import { expect, it } from 'vitest';
import { diff, drift, mergeDrift } from '../../../generator/index.js';
import { expectToPass, failuresOf, RUNTIMES, TOOLS } from '../../e2e/verify/support.js';
import { commit, field, filesOf, git } from '../../support/diff.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { edit } from '../../support/packages.js';
import { runCli, scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';

const FILE = 'products/run/api.yaml';

const EXAMPLE = `    examples:
      - name: hello
        values:
          serviceId: hello
          location: europe-west1
          labels: { team: a }
          revision:
            containers: [{ image: hello, env: [{ name: A, value: b }] }]
            scaling: { maxInstanceCount: 3 }
`;

const HAND_EDITS = [
  [
    '      - name: template\n',
    '      # Our word for it.\n      - name: revision\n        api_name: template\n',
  ],
  ['      - name: clientVersion\n', '      - name: clientVersion # Set by gcloud.\n        stamp: true\n'],
  ['    iam_policy: {}\n', '    iam_policy: {}\n    omitted: [sshEnabled]\n'],
  [/ {4}examples:\n.*|$/s, EXAMPLE],
];

describeWith([...TOOLS, 'reference'], 'the Cloud Run service of 2024, edited by hand', () => {
  it('follows the document of 2026, and upgrades without a write', async () => {
    const root = scratchRoot({ 'products/provider.yaml': 'version: 1.0.0\n' });
    const [old, file] = ['run.v2.20241025.json', 'run.v2.json'].map((name) =>
      referencePath('discovery', name),
    );
    const imported = await runCli([
      'import',
      'discovery',
      old,
      '--resource',
      'projects.locations.services',
      '--root',
      root,
    ]);
    expect(imported.code).toBe(0);
    for (const [from, to] of HAND_EDITS) edit(root, FILE, from, to);
    git(root, 'init');
    commit(root, {});
    const before = readFileSync(join(root, FILE), 'utf8');

    expect((await mergeDrift({ root, file })).written.added).toHaveLength(30);
    const after = readFileSync(join(root, FILE), 'utf8');
    for (const [, text] of HAND_EDITS) expect(after).toContain(text);
    const touched = diffLines(before, after).flatMap(({ removed, value }) => (removed ? value.trim() : []));
    expect(touched).toEqual(['enum_values: [MEMORY]']);
    expect(drift({ root, file }).findings).toEqual([]);
    expect((await diff({ root, base: 'HEAD' })).breaking).toBe(false);

    writeFiles(root, { 'products/provider.yaml': 'version: 1.1.0\n' });
    const { checks } = await expectToPass({ root, base: 'HEAD' });
    expect(checks).toMatchObject(RUNTIMES.map((target) => ({ target, name: 'hello', skipped: [] })));
  });
});

describeWith(TOOLS, 'verify --base in the real tools', () => {
  it('catches a new default, in each tool that applies it', async () => {
    const side = (colour) =>
      scratchRoot(
        filesOf({
          field: { default_value: colour },
          resource: { examples: [{ name: 'basic', values: { name: 'one' } }] },
        }),
      );
    const failures = await failuresOf({ root: side('blue'), base: side('red') });
    expect(failures).toMatchObject(
      ['terraform', 'pulumi'].map((target) => ({
        target,
        step: 'old example',
        message: expect.stringContaining('PATCH'),
      })),
    );
  });

  it('passes declared renames, a changed example, and one that uses another resource', async () => {
    const side = (name, key, note, former = {}) => {
      const [widget] = widgetProduct({
        name,
        former_names: former.resource,
        update_mask: true,
        properties: [
          field({ name: key, api_name: 'kmsKeyName', immutable: true, former_names: former.field }),
          field({ name: 'note' }),
        ],
        examples: [
          { name: 'same', values: { name: 'one', [key]: 'k' } },
          { name: 'changed', values: { name: 'two', [key]: 'k', note } },
        ],
      }).resources;
      const [shelf] = widgetProduct({
        name: 'Shelf',
        base_url: 'projects/{{project}}/shelves',
        create_url: 'projects/{{project}}/shelves?shelfId={{name}}',
        properties: [field({ name: 'below' })],
        examples: [
          {
            name: 'stacked',
            uses: [{ name: 'low', resource: 'Shelf', values: { name: 'low' } }],
            values: { name: 'top', below: '{{low.id}}' },
          },
        ],
      }).resources;
      return scratchRoot({
        'products/shop/api.yaml': JSON.stringify(widgetProduct({}, { resources: [widget, shelf] })),
      });
    };
    const { checks } = await expectToPass({
      base: side('Widget', 'kmsKeyName', 'first'),
      root: side('Gadget', 'kmsKey', 'second', { resource: ['Widget'], field: ['kmsKeyName'] }),
    });
    expect(checks.flatMap(({ skipped }) => skipped)).toEqual([]);
    expect(checks.filter(({ name }) => ['same', 'changed', 'stacked'].includes(name))).toHaveLength(9);
  });
});
