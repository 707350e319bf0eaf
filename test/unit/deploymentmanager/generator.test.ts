import fc from 'fast-check';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { FORMAT_PATTERNS } from '../../../generator/targets/deploymentmanager/patterns.js';
import { FORMATS } from '../../../generator/core/formats.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

async function rendered({ resource, product, override, files }) {
  const root = scratchRoot({
    'products/shop/api.yaml': widgetProduct(resource, product),
    ...(override && { 'overrides/shop/deploymentmanager.yaml': override }),
    ...files,
  });
  const { targets, diagnostics } = await render({ root, targets: ['deploymentmanager'], cache: false });
  const output = targets.get('deploymentmanager');
  return {
    problems: diagnostics.map(({ code, location }) => `${code} ${location.file}`),
    paths: [...(output?.keys() ?? [])],
    text: (path) => output.get(path).text,
  };
}

const text = (name, more) => ({ name, type: 'String', description: 'Text.', ...more });
const OVERRIDE = 'overrides/shop/deploymentmanager.yaml';

describe('the Deployment Manager package', () => {
  it('has a descriptor for each region, hosted where the override says', async () => {
    const { paths, text: read } = await rendered({
      resource: { parameters: [text('location')] },
      product: { versions: [{ name: 'ga', base_url: 'https://{{location}}-shop.googleapis.com/v1/' }] },
      override: { regions: ['asia-east1'], descriptor_base_url: 'https://example.com/dm/' },
    });
    expect(paths.filter((path) => path.endsWith('.json'))).toEqual([
      'shop/descriptor.asia-east1.json',
      'shop/descriptor.us-central1.json',
    ]);
    const descriptor = JSON.parse(read('shop/descriptor.asia-east1.json'));
    expect(descriptor.rootUrl).toBe('https://asia-east1-shop.googleapis.com/');
    expect(descriptor.resources.projects.resources.widgets.methods.update).toMatchObject({
      httpMethod: 'PATCH',
      path: 'v1/{+name}',
    });
    expect(load(read('shop/type-provider.jinja.schema'))).toMatchObject({
      required: ['region'],
      properties: { descriptorBaseUrl: { default: 'https://example.com/dm/' } },
    });
  });

  it('needs no provider for a built-in type', async () => {
    const { paths, text: read } = await rendered({ override: { built_in_type: 'gcp-types/shop-v1' } });
    expect(paths.filter((path) => /provider|descriptor/.test(path))).toEqual([]);
    expect(read('shop/widget.jinja')).toContain('type: gcp-types/shop-v1:projects.widgets');
  });

  it('masks what users can change, and so preserves a hidden field', async () => {
    const { text: read } = await rendered({
      resource: {
        update_mask: true,
        properties: [text('a'), text('b', { immutable: true }), text('c'), text('d', { api_name: 'x.d' })],
      },
      override: { resources: { Widget: { properties: { c: { exclude: true } } } } },
    });
    expect(read('shop/type-provider.jinja')).toContain('$.concat("a,x.d")');
  });

  it("gives a field the name of one of the template's own properties", async () => {
    const { text: read } = await rendered({ resource: { properties: [text('dependsOn')] } });
    expect(load(read('shop/widget.jinja.schema')).properties).toMatchObject({
      dependsOn: { type: 'string' },
      dependsOn_: { type: 'array' },
    });
  });

  it("uses a root's own template", async () => {
    const { text: read } = await rendered({
      files: { 'templates/deploymentmanager/resource.jinja.hbs': '{{header}}\nresources: []\n' },
    });
    expect(read('shop/widget.jinja')).toMatch(/generate`\.\nresources: \[\]\n$/);
  });

  const hooked = (kind, source) => ({
    override: { resources: { Widget: { [kind]: { file: 'hooks/h.py', function: 'hook' } } } },
    files: { 'overrides/shop/hooks/h.py': source },
  });

  it.each([
    [
      'name-collision',
      OVERRIDE,
      {
        resource: { properties: [text('a')] },
        override: { resources: { Widget: { properties: { a: { name: 'name' } } } } },
      },
    ],
    ['reserved-name', 'products/shop/api.yaml', { resource: { properties: [text('urlParameters')] } }],
    [
      'unused-key',
      OVERRIDE,
      { override: { resources: { Widget: { google_name: 'projects/{{project}}/widgets/{{name}}' } } } },
    ],
    [
      'unknown-url-variable',
      OVERRIDE,
      {
        override: {
          google_descriptor: 'https://shop.googleapis.com/d?version=v1',
          resources: { Widget: { google_name: 'projects/{{project}}/widgets/{{id}}' } },
        },
      },
    ],
    ['hook-signature', OVERRIDE, hooked('encoder', 'def hook(value):\n    return value\n')],
    ['unused-hook', OVERRIDE, hooked('decoder', 'def hook(value, context):\n    return value\n')],
    [
      'config-size',
      'products/shop/api.yaml',
      { resource: { properties: [text('a', { description: 'word '.repeat(170_000) })] } },
    ],
  ])('reports %s', async (code, file, input) => {
    expect((await rendered(input)).problems).toEqual([`${code} ${file}`]);
  });
});

describe('format patterns', () => {
  it('judge schedules as the runtimes do', () => {
    const part = fc.constantFrom(
      '*',
      '*/5',
      '*/0',
      '0',
      '7',
      '12',
      '23',
      '31',
      '59',
      '60',
      '1-5',
      '1,2',
      '1,',
      '1-5/2',
      '**',
      '',
    );
    const schedule = fc.array(part, { minLength: 4, maxLength: 6 }).map((parts) => parts.join(' '));
    const samples = [
      ...fc.sample(schedule, { numRuns: 3000, seed: 1 }),
      'every 2 hours',
      '1st monday of month 09:00',
      '0 9 * jan MON-fri',
    ];
    const pattern = new RegExp(FORMAT_PATTERNS.cron.pattern);
    expect(samples.filter((sample) => pattern.test(sample))).toEqual(samples.filter(FORMATS.cron.accepts));
  });
});
