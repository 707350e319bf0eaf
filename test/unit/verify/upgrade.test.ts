import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { formatVerification, verify } from '../../../generator/commands/verify/index.js';
import { commit, filesOf, git } from '../../support/diff.js';
import { scratchRoot, writeFiles } from '../../support/root.js';
import { simpleDriver } from './simple-driver.js';

const shop = ({ values = { colour: 'red' }, colour = {}, more = [], resource, files } = {}) =>
  filesOf({
    properties: [{ name: 'colour', ...colour }, ...more],
    resource: {
      update_mask: true,
      examples: [
        { name: 'one', values: { name: 'one', ...values } },
        { name: 'two', values: { name: 'two' } },
      ],
      ...resource,
    },
    files,
  });

async function upgrade(before, after, { flaws, ...options } = {}) {
  const steps = [];
  const result = await verify({
    root: scratchRoot(shop(after)),
    base: scratchRoot(shop(before)),
    targets: ['terraform'],
    drivers: { terraform: simpleDriver(flaws) },
    progress: (message) => steps.push(message),
    ...options,
  });
  if (result.folder) rmSync(result.folder, { recursive: true });
  const failures = result.checks.flatMap(({ name, failure }) =>
    failure ? `${name}, ${failure.step}: ${failure.message}` : [],
  );
  return { ...result, steps, failures };
}

const SIZE = { name: 'size', default_value: 'L' };
const acknowledged = (rule, path) => ({
  'products/breaking-changes.yaml': { acknowledged: [{ rule, path, reason: 'Intended.' }] },
});

describe('verify --base', () => {
  it('passes an addition, against a git ref', async () => {
    const root = scratchRoot();
    git(root, 'init');
    commit(root, shop());
    writeFiles(root, shop({ more: [{ name: 'size' }] }));
    const { steps, failures, checks } = await upgrade({}, {}, { root, base: 'HEAD' });
    expect([failures, checks.length]).toEqual([[], 2]);
    expect(steps.slice(2)).toEqual(
      ['create', 'old example', 'new example'].map((step) => `terraform: ${step}, 2 examples`),
    );
  });

  it('names the example that an upgrade writes to, and the request', async () => {
    const { failures } = await upgrade({}, { colour: { default_value: 'blue' } });
    expect(failures).toEqual([expect.stringMatching(/^two, new example: .*\nPATCH .*widgets.two$/)]);
  });

  it('lets a changed example write, but not replace', async () => {
    const after = { values: { colour: 'blue' } };
    expect((await upgrade({}, after)).failures).toEqual([]);
    expect((await upgrade({}, after, { flaws: { alwaysReplaces: true } })).failures).toEqual([
      expect.stringMatching(/^one, new example: It was replaced/),
    ]);
    expect((await upgrade({}, after, { flaws: { neverUpdates: true } })).failures).toEqual([
      expect.stringMatching(/^one, new example: colour/),
    ]);
    const fixed = { colour: { immutable: true } };
    expect((await upgrade(fixed, { ...fixed, ...after })).failures).toEqual([]);
  });

  it('does not take an example with new names for a changed one', async () => {
    const after = { colour: { name: 'paint', api_name: 'colour' }, values: { paint: 'red' } };
    const stack = (own) => ({
      apply: (subjects) =>
        own.apply(
          subjects.map((one) => (one.values.paint ? { ...one, values: { ...one.values, paint: 'x' } } : one)),
        ),
    });
    expect((await upgrade({}, after)).failures).toEqual([]);
    expect((await upgrade({}, after, { flaws: { stack } })).failures).toEqual([
      expect.stringMatching(/^one, new example: The upgrade wrote/),
    ]);
  });

  it('finds the resource on the server under a new name, with a renamed variable', async () => {
    const placed = (name, variable) => ({
      more: [{ name: variable, url_param_only: true, default_value: 'north' }],
      resource: {
        name,
        base_url: `projects/{{project}}/shelves/{{${variable}}}/widgets`,
        create_url: `projects/{{project}}/shelves/{{${variable}}}/widgets?widgetId={{name}}`,
      },
    });
    const { failures, checks } = await upgrade(placed('Widget', 'shelf'), placed('Gadget', 'rack'), {
      resources: ['Gadget'],
    });
    expect([failures, checks.flatMap(({ skipped }) => skipped), checks.length]).toEqual([[], [], 2]);
  });

  it('asks less of a break that is acknowledged', async () => {
    expect((await upgrade({}, { more: [SIZE] })).failures).toHaveLength(2);
    const result = await upgrade(
      {},
      { more: [SIZE], files: acknowledged('default-added', 'shop.Widget.size') },
    );
    expect(result.failures).toEqual([]);
    expect(formatVerification(result)).toMatch(/No old example step: the break is acknowledged.*2 passed/s);
  });

  it('fails for a resource that is gone, until that is acknowledged', async () => {
    const resource = { name: 'Gadget', base_url: 'projects/{{project}}/gadgets', create_url: null };
    expect((await upgrade({}, { resource })).failures[0]).toContain('lacks this resource');
    const files = acknowledged('resource-removed', 'shop.Widget');
    expect(formatVerification(await upgrade({}, { resource, files }))).toContain(
      '0 passed, 0 failed, 2 skipped',
    );
  });

  it('excuses a base that fails only if the product has changed since', async () => {
    const flaws = { stack: () => ({ apply: () => Promise.reject(new Error('No.')) }) };
    expect((await upgrade({}, {}, { flaws })).passed).toBe(false);
    expect(formatVerification(await upgrade({}, { more: [SIZE] }, { flaws }))).toMatch(
      /base's own package fails.*2 skipped/s,
    );
  });

  it('says when there is nothing to run', async () => {
    const base = scratchRoot({ 'products/provider.yaml': 'version: 1.0.0\n' });
    expect(formatVerification(await upgrade({}, {}, { base }))).toContain('nothing to upgrade');
    await expect(upgrade({}, {}, { targets: ['deploymentmanager'] })).rejects.toThrow('real tool');
    await expect(upgrade({}, {}, { faultRate: 0.1 })).rejects.toThrow('--fault-rate');
  });
});
