// Definitions that no shipped product resembles.
import fc from 'fast-check';
import { expect, it } from 'vitest';

import { runHookCases } from '../../../generator/targets/kit/python/hook-cases.js';
import { coreBody, expandedBody, generatedPackage } from '../../support/deployment-manager.js';
import { describeWith } from '../../support/needs.js';
import { runCli, scratchRoot, widgetProduct } from '../../support/root.js';

const field = (name, type, more) => ({ name, type, description: 'A field.', ...more });
const object = (name, properties, more) => field(name, 'NestedObject', { properties, ...more });
const itemsOf = (properties) => ({ type: 'NestedObject', properties });
const rootOf = (resource, files) =>
  scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource), ...files });
const widget = (dm, values) => dm.instance('shop.Widget', { name: 'w', ...values });

const AWKWARD = '$(ref.x.y) {{ 1 }} {% if %} {# #} "\' \\ `é😀\n- a: b #';

const HOOKS = `
def shout(value, context):
    if value == "bad":
        raise ValueError("too quiet")
    return f"{value.upper()}/{context['siblings'].get('unit')}/{context['project']}/{context['identity']['name']}"


def wrap(body, context):
    return {**body, "note": f"{len(body['parts'])} parts"}
`;

describeWith(['python'], 'Deployment Manager templates for any definition', () => {
  it('convert values as the core does', async () => {
    const part = [
      field('count', 'Integer', { int64: true }),
      field('kind', 'String', { api_name: 'spec.kind', default_value: 'no' }),
      field('topic', 'String', {
        name_format: 'full',
        name_pattern: 'projects/{{project}}/topics/{{topic}}',
      }),
    ];
    const dm = await generatedPackage(
      rootOf({
        body_constants: { 'meta.kind': 'Widget', on: { off: [1, null] } },
        properties: [
          object('meta', [
            field('labels', 'KeyValueLabels'),
            field('owner', 'String', { default_from: 'project' }),
          ]),
          field('title', 'String', { api_name: 'meta.display.title' }),
          field('items', 'Array', { item_type: itemsOf(part) }),
          field('values', 'Map', { value_type: itemsOf(part) }),
          field('grid', 'Array', {
            item_type: { type: 'Array', item_type: { type: 'Integer', int64: true } },
          }),
          field('zone', 'String', { name_format: 'short' }),
          field('active', 'Boolean', { send_empty_value: true }),
          field('hidden', 'Boolean', { default_value: false }),
          field('extra', 'Json'),
          field('ttl', 'String', { default_value: '60s', conflicts: ['until'] }),
          field('until', 'String'),
          object('outer', [object('inner', [field('note', 'String')], { required: true })], {
            required: true,
          }),
          object('marker', [field('size', 'Integer', { int64: true })], { allow_empty_object: true }),
        ],
      }),
    );
    const text = fc.oneof(
      fc.constantFrom('no', '0123', '*/5 * * * *', '1:30', '~', 'a/b'),
      fc.string({ minLength: 1, unit: 'grapheme' }),
    );
    const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
    const keyed = (value) => fc.dictionary(text, value, { minKeys: 1, maxKeys: 2, noNullPrototype: true });
    const parts = some({ count: fc.nat(), kind: text, topic: text });
    const values = some({
      meta: some({ labels: keyed(text), owner: text }),
      title: text,
      items: fc.array(parts, { maxLength: 2 }),
      values: keyed(parts),
      grid: fc.array(fc.array(fc.nat(), { maxLength: 2 }), { maxLength: 2 }),
      zone: fc.constantFrom('a', 'zones/b'),
      active: fc.boolean(),
      hidden: fc.boolean(),
      extra: fc.constantFrom('{"a":[1,"no"]}', '"yes"', '3.5'),
      until: text,
      marker: some({ size: fc.nat() }),
    });
    const instances = fc
      .sample(values, { numRuns: 60, seed: 1 })
      .map((sample) =>
        widget(dm, { ...sample, outer: { inner: sample.title ? { note: sample.title } : {} } }),
      );
    const expansions = await dm.expand(instances.map((instance) => dm.config(instance)));
    expect(expansions.map(expandedBody)).toEqual(instances.map(coreBody));
  });

  it('leave to the server an omitted id, and under omit_zeros an omitted field', async () => {
    const dm = await generatedPackage(
      rootOf({
        omit_zeros: true,
        parameters: [],
        properties: [
          field('name', 'String', { default_from_api: true }),
          field('active', 'Boolean', { send_empty_value: true }),
          field('size', 'Integer', { default_value: 1 }),
        ],
      }),
    );
    const instances = [{}, { name: 'w', active: false }].map((values) => dm.instance('shop.Widget', values));
    const expansions = await dm.expand(instances.map((instance) => dm.config(instance)));
    expect(expansions.map(expandedBody)).toEqual([{ size: 1 }, { name: 'w', active: false, size: 1 }]);
  });

  it('keep text from the definition as text, all the way to the server', async () => {
    const dm = await generatedPackage(
      rootOf({
        description: AWKWARD,
        body_constants: { kind: AWKWARD },
        properties: [
          field('note', 'String', {
            description: AWKWARD,
            default_value: AWKWARD,
            validation: { max_length: 99, hint: AWKWARD },
          }),
          field('title', 'String'),
        ],
        rules: [
          {
            name: 'titled',
            when: [{ field: 'name', matches: '^w$|\\{%' }],
            severity: 'warning',
            message: AWKWARD,
          },
        ],
        examples: [{ name: 'awkward', description: AWKWARD, values: { name: 'w', title: AWKWARD } }],
      }),
    );
    await dm.withDeployment(async (deployment, emulator) => {
      const { warnings } = await deployment.apply(`${dm.folder}/shop/examples/widget.awkward.yaml`);
      expect(emulator.requests[0].body).toEqual({ kind: AWKWARD, note: AWKWARD, title: AWKWARD });
      expect(warnings).toEqual([expect.stringContaining('{{ 1 }} {% if %}')]);
    });
  });

  it('run hooks in lists, encoders, renames and checks', async () => {
    const hook = (name) => ({ file: 'hooks/dm.py', function: name });
    const part = [field('label', 'String', { api_name: 'spec.label' }), field('unit', 'String')];
    const dm = await generatedPackage(
      rootOf(
        {
          create_body_key: 'widget',
          properties: [
            field('parts', 'Array', { item_type: itemsOf(part) }),
            field('wait', 'String', { validation: { format: 'duration', min: 15, max: 60 } }),
          ],
        },
        {
          'overrides/shop/hooks/dm.py': HOOKS,
          'overrides/shop/deploymentmanager.yaml': {
            resources: {
              Widget: {
                encoder: hook('wrap'),
                properties: { parts: { name: 'pieces' }, 'parts.label': { custom_expand: hook('shout') } },
              },
            },
          },
        },
      ),
    );
    const [good, ...bad] = await dm.expand([
      dm.config(widget(dm, { parts: [{ label: 'é😀', unit: 'kg' }, { unit: 'm' }], wait: '15s' })),
      dm.config(widget(dm, { parts: [{ label: 'bad' }] })),
      dm.config(widget(dm, { wait: '60.5s' })),
      dm.config(widget(dm, {}), (_config, properties) => (properties.parts = [])),
      dm.config(widget(dm, {}), (_config, properties) => (properties.pieces = '$(ref.other.parts)')),
    ]);
    expect(expandedBody(good)).toEqual({
      widget: {
        parts: [{ spec: { label: 'É😀/kg/my-project/w' }, unit: 'kg' }, { unit: 'm' }],
        wait: '15s',
        note: '2 parts',
      },
    });
    expect(bad.map(({ error }) => error)).toEqual(
      [
        'expanding label: too quiet',
        'wait must be at most 60s',
        "'parts' was unexpected",
        'pieces must be written out',
      ].map((text) => expect.stringContaining(text)),
    );
  });

  it('expand although the server assigns a part of the path', async () => {
    const dm = await generatedPackage(
      rootOf({
        self_link: 'projects/{{project}}/shelves/{{shelf}}/widgets/{{name}}',
        properties: [field('shelf', 'String', { output: true }), field('note', 'String')],
      }),
    );
    expect((await dm.expand([dm.config(widget(dm, { note: 'a' }))])).map(expandedBody)).toEqual([
      { note: 'a' },
    ]);
  });

  it('run the cases of a hook that was saved in UTF-16', async () => {
    const source = '# coding: latin-1\ndef accent(value, context):\n    return "é"\n';
    const hook = { file: 'hooks/dm.py', function: 'accent', cases: [{ input: 'e', expected: 'é' }] };
    const { products } = await generatedPackage(
      rootOf(
        { properties: [field('note', 'String')] },
        {
          'overrides/shop/hooks/dm.py': Buffer.from(`\uFEFF${source}`, 'utf16le'),
          'overrides/shop/deploymentmanager.yaml': {
            resources: { Widget: { properties: { note: { custom_expand: hook } } } },
          },
        },
      ),
    );
    expect((await runHookCases(products, scratchRoot())).map(({ failure }) => failure)).toEqual([undefined]);
  });

  it('refuse a config over 1 MB, and warn of one that is near it', async () => {
    const dm = await generatedPackage(rootOf({ properties: [field('note', 'String')] }));
    const config = (length) => dm.config(widget(dm, { note: 'x'.repeat(length) }));
    await dm.withDeployment(async (deployment) => {
      await expect(deployment.apply(config(1_000_000))).rejects.toThrow('allows 1 MB');
      expect((await deployment.apply(config(900_000))).warnings).toEqual([
        expect.stringContaining('allows 1 MB'),
      ]);
    });
  });

  it('pass verify with an id that the server assigns, and fail it with a wrong hook case', async () => {
    const cases = [{ input: 'a', context: { identity: { name: 'n' } }, expected: 'something else' }];
    const root = rootOf(
      {
        create_url: 'projects/{{project}}/widgets',
        update_mask: true,
        update_body_key: 'widget',
        async: {},
        properties: [
          field('name', 'String', { output: true }),
          field('description', 'String'),
          field('size', 'String'),
        ],
      },
      {
        'overrides/shop/hooks/dm.py': HOOKS,
        'overrides/shop/deploymentmanager.yaml': {
          resources: {
            Widget: {
              properties: { size: { custom_expand: { file: 'hooks/dm.py', function: 'shout', cases } } },
            },
          },
        },
      },
    );
    const { code, stdout } = await runCli(['verify', '--root', root, '--target', 'deploymentmanager'], {
      env: { TMPDIR: scratchRoot() },
    });
    expect(code).toBe(1);
    expect(stdout).toMatch(/returned "A\/None\/\/n".*shop\.Widget +ok/s);
    expect(stdout).not.toContain('No update step');
  });
});
