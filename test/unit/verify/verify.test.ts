import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { formatJunit, formatVerification, verify } from '../../../generator/commands/verify/index.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { simpleDriver } from './simple-driver.js';

const example = (name, values = {}) => ({
  name,
  values: { name, colour: 'red', note: 'first', labels: { a: '1' }, ...values },
  update: { colour: 'blue', note: null },
});
const shop = (resource = {}) =>
  widgetProduct({
    update_mask: true,
    properties: [
      { name: 'colour', type: 'String', description: 'Its colour.' },
      { name: 'note', type: 'String', description: 'A note.' },
      { name: 'size', type: 'Integer', description: 'Its size.' },
      { name: 'labels', type: 'KeyValueLabels', description: 'Labels.' },
    ],
    examples: ['one', 'two', 'three'].map((name) => example(name)),
    ...resource,
  });
const rootWith = (resource, files) => scratchRoot({ 'products/shop/api.yaml': shop(resource), ...files });
const usualRoot = rootWith();
const assignedIdRoot = scratchRoot({
  'products/shop/api.yaml': widgetProduct({
    create_url: undefined,
    identity: ['title'],
    properties: [
      { name: 'name', type: 'String', description: 'Its id.', output: true },
      { name: 'title', type: 'String', description: 'Its title.', required: true },
    ],
    examples: ['a', 'b'].map((title) => ({ name: title, values: { title } })),
  }),
});

const kept = [];
afterEach(() => {
  vi.unstubAllEnvs();
  for (const folder of kept.splice(0)) if (folder) rmSync(folder, { recursive: true });
});

async function verifyWith(drivers, options = {}) {
  const result = await verify({ root: usualRoot, targets: Object.keys(drivers), drivers, ...options });
  kept.push(result.folder);
  return result;
}
const flawed = (flaws, options) => verifyWith({ ansible: simpleDriver(flaws) }, options);
const failuresOf = ({ checks }) =>
  checks.flatMap(({ name, failure }) => (failure ? [`${name} ${failure.step}: ${failure.message}`] : []));
const changingBody = (change) => ({
  request: (request, key) => (request.body ? { ...request, body: change(request.body, key) } : request),
});

describe('a sound tool', () => {
  it('passes in one stack, and leaves no files', async () => {
    const steps = [];
    const result = await flawed({}, { progress: (message) => steps.push(message) });
    expect(failuresOf(result)).toEqual([]);
    expect(result).toMatchObject({ passed: true, checks: { length: 3 } });
    expect(result.folder).toBeUndefined();
    expect(existsSync(join(usualRoot, 'out'))).toBe(false);
    const names = ['create', 'second run', 'update', 'repair', 'import', 'delete'];
    expect(steps).toEqual(['ansible: build', ...names.map((step) => `ansible: ${step}, 3 examples`)]);
    expect(formatVerification(result)).toMatch(/shop\.Widget +ok \(3\)\n\n3 passed, 0 failed/);
  });

  it('gets separate stacks for examples that name one resource', async () => {
    const root = rootWith({ examples: [example('one'), example('two', { name: 'one', size: 2 })] });
    expect(failuresOf(await flawed({}, { root }))).toEqual([]);
  });

  it('is judged on ids that the server assigns', async () => {
    expect(await flawed({}, { root: assignedIdRoot })).toMatchObject({ passed: true, checks: { length: 2 } });
  });

  it("is not blamed for the replacement of another resource's namesake", async () => {
    const product = shop({ examples: [example('one')] });
    const [widget] = product.resources;
    product.resources.push({
      ...widget,
      name: 'Gadget',
      base_url: 'projects/{{project}}/gadgets',
      create_url: 'projects/{{project}}/gadgets?gadgetId={{name}}',
      properties: widget.properties.map((field) => ({
        ...field,
        ...(field.name === 'colour' && { immutable: true }),
      })),
    });
    const root = scratchRoot({ 'products/shop/api.yaml': product });
    expect(await flawed({}, { root })).toMatchObject({ passed: true, checks: { length: 2 } });
  });

  it('is not asked for a repair that a rule refuses', async () => {
    const rules = [
      {
        name: 'fixed',
        when: [
          { field: 'colour', changed: true },
          { field: 'size', set: true },
        ],
        message: 'No.',
      },
    ];
    const result = await flawed({ neverRefreshes: true }, { root: rootWith({ rules }) });
    expect(failuresOf(result)[0]).toContain('After an outside change to labels.a');
  });

  it('has the steps that it cannot do listed, not passed', async () => {
    const limits = {
      createLimit: ({ key }) => (key.endsWith('one') ? 'no ones' : undefined),
      updateLimit: () => 'no updates',
    };
    const result = await flawed({
      neverUpdates: true,
      stack: () => ({ ...limits, repairLimit: () => 'blind' }),
    });
    const report = formatVerification(result);
    expect(report).toContain('No create step: no ones');
    expect(report).toContain('No update step: no updates\n    No repair step: blind');
    expect(report).toContain('2 passed, 0 failed, 1 skipped');
    expect(formatJunit(result).match(/<skipped\/>/g)).toHaveLength(1);
  });
});

describe('a tool that claims success', () => {
  const idle = async () => undefined;
  it.each([
    [
      'does nothing',
      { stack: () => ({ apply: idle }) },
      'create: The server does not hold projects/my-project/widgets/one',
    ],
    [
      'drops a field',
      changingBody(({ colour, ...body }) => body),
      'create: colour: the example has "red", but the server holds nothing',
    ],
    [
      'drops a label',
      changingBody((body) => ({ ...body, labels: {} })),
      'create: labels.a: the example has "1"',
    ],
    [
      'is never quiet',
      { stack: () => ({ pending: async (all) => new Map(all.map(({ key }) => [key, 'size'])) }) },
      'second run: Another run would change it: size',
    ],
    [
      'ignores updates',
      { neverUpdates: true },
      'update: colour: the example has "blue", but the server holds "red"',
    ],
    [
      'keeps a removed field',
      changingBody((body) => ({ note: 'first', ...body })),
      'update: note: the example has nothing, but the server holds "first"',
    ],
    ['replaces what it could update', { alwaysReplaces: true }, 'update: It was replaced'],
    [
      'trusts its state',
      { neverRefreshes: true },
      'repair: After an outside change to colour:\ncolour: the example has "blue"',
    ],
    [
      'writes while importing',
      { stack: ({ destroy }) => ({ adopt: (all) => destroy(all).then(() => new Map()) }) },
      'import: The tool wrote to it',
    ],
    [
      'does not delete',
      { stack: () => ({ destroy: idle }) },
      'delete: The server still holds projects/my-project/widgets/one',
    ],
  ])('fails if it %s', async (_what, flaws, expected) => {
    const result = await flawed(flaws);
    expect(result.passed).toBe(false);
    expect(failuresOf(result)[0]).toContain(`one ${expected}`);
  });

  it('fails if it leaves a duplicate', async () => {
    const twin = (subject) => ({ ...subject, key: 'twin', values: { name: 'twin' } });
    const result = await flawed({
      stack: ({ apply }) => ({ apply: (all) => apply([...all, twin(all[0])]) }),
    });
    expect(failuresOf(result)[0]).toMatch(
      /create: The server holds 2 resources in place of 1:\n.*one\n.*twin/,
    );
  });

  it('fails if it does not wait for an operation', async () => {
    const root = rootWith({ async: { type: 'OpAsync' } });
    expect((await flawed({}, { root })).passed).toBe(true);
    expect(failuresOf(await flawed({ neverWaits: true }, { root }))[0]).toContain(
      'create: The tool returned before',
    );
  });

  it('fails if its hook cases do not run', async () => {
    const hook = { file: 'hooks/h.py', function: 'same', cases: [{ input: 'a', expected: 'a' }] };
    const root = rootWith(undefined, {
      'overrides/shop/ansible.yaml': {
        resources: { Widget: { properties: { note: { custom_expand: hook } } } },
      },
      'overrides/shop/hooks/h.py': 'def same(value, context):\n    return value\n',
    });
    expect(failuresOf(await flawed({}, { root }))).toEqual([
      expect.stringMatching(
        /^same, case 1 hook: overrides\/shop\/ansible.yaml:\d+:\d+: The case did not run/,
      ),
    ]);
  });
});

describe('under faults', () => {
  // This seed loses the reply to the first create.
  const faults = { faultRate: 0.2, seed: 52 };

  it('a tool that finds its lost create passes', async () => {
    const result = await flawed({}, faults);
    expect(failuresOf(result)).toEqual([]);
    expect(result.traffic.ansible.faults).toBeGreaterThan(0);
  });

  it('one that forgets it fails for the orphan', async () => {
    expect(failuresOf(await flawed({ disownsLostCreates: true }, faults))).toContain(
      'one delete: The server still holds projects/my-project/widgets/one.',
    );
  });

  it('one that creates it again fails for the duplicate', async () => {
    const result = await flawed({}, { ...faults, root: assignedIdRoot });
    expect(failuresOf(result)[0]).toContain('a create: The server holds 2 resources in place of 1');
  });
});

describe('comparing targets', () => {
  const withExtra = (extra) => simpleDriver(changingBody((body) => extra(body)));

  it('blames the one that stores something else, and names the field', async () => {
    const odd = withExtra((body) => ({ ...body, size: 7 }));
    const quiet = async (setup) => {
      const installation = await odd.install(setup);
      const nothing = async () => new Map();
      const openStack = (...given) => ({
        ...installation.openStack(...given),
        pending: nothing,
        adopt: nothing,
      });
      return { ...installation, openStack };
    };
    const drivers = {
      terraform: { install: quiet },
      ansible: simpleDriver(),
      deploymentmanager: simpleDriver(),
    };
    const result = await verifyWith(drivers);
    expect(new Set(result.checks.filter((check) => check.failure).map((check) => check.target))).toEqual(
      new Set(['terraform']),
    );
    expect(failuresOf(result)[0]).toContain('size: terraform stored 7, but ansible stored nothing');
  });

  it('notices a field that no definition has', async () => {
    const result = await verifyWith({
      terraform: simpleDriver(),
      ansible: withExtra((body) => ({ ...body, stray: 1 })),
    });
    expect(failuresOf(result)[0]).toContain('stray: ansible stored 1, but terraform stored nothing');
  });

  it.each([
    ['goog-terraform-provisioned', true],
    ['stray', false],
  ])('with the extra label %s, passing is %s', async (key, passed) => {
    const labelling = withExtra((body) => ({ ...body, labels: { ...body.labels, [key]: 'true' } }));
    expect((await verifyWith({ terraform: labelling, ansible: simpleDriver() })).passed).toBe(passed);
  });
});

describe('a tool that fails', () => {
  const refusesTwo = changingBody((body, key) => (key.endsWith('two') ? { ...body, size: 'bogus' } : body));

  it.each([false, true])('has the failure pinned on one example (anonymous: %s)', async (anonymous) => {
    const result = await flawed({ ...refusesTwo, anonymous });
    expect(failuresOf(result)).toEqual([expect.stringMatching(/^two create: .*bogus/)]);
    const { folder } = result.checks.find((check) => check.failure).failure;
    expect(readFileSync(join(folder, 'requests.jsonl'), 'utf8')).toContain('"status":400');
    expect(formatVerification(result)).toContain(`Files: ${folder}`);
  });

  it('does not pass because a rerun did', async () => {
    const alone = ({ apply }) => ({
      apply: (all) => (all.length > 1 ? Promise.reject(new Error('crowded')) : apply(all)),
    });
    expect(failuresOf(await flawed({ stack: alone }))).toContain(
      'one create: This failed only beside other examples.\ncrowded',
    );
  });

  it('fails every example if it cannot be built, in valid XML', async () => {
    const result = await verifyWith({
      ansible: { install: () => Promise.reject(new Error('a < b & "c" \u001b[0m')) },
    });
    expect(failuresOf(result)).toHaveLength(3);
    const xml = formatJunit(result);
    expect(xml).toContain('<testsuite name="ansible" tests="3" failures="3">');
    expect(xml).toContain('type="build" message="a &#60; b &#38; &#34;c&#34; \ufffd[0m"');
  });
});

describe('wrong usage', () => {
  it('suggests the nearest resource', async () => {
    await expect(flawed({}, { resources: ['Widgt'] })).rejects.toThrow(
      'Unknown resource "Widgt". Did you mean "Widget"?',
    );
  });

  it('names each missing tool, with how to get it', async () => {
    vi.stubEnv('PATH', '');
    vi.stubEnv('MODSMITH_CACHE_DIR', scratchRoot());
    await expect(verify({ root: usualRoot, targets: ['terraform'] })).rejects.toThrow(
      /go is missing. Get it from https:\/\/go.dev\/dl.*\nterraform is missing. Run `modsmith tools install terraform`/,
    );
  });
});
