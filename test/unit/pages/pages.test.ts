import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { render } from '../../../generator/build/render.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';

const COLLECTION = 'ansible_collections/modsmith/gcp';
const text = (name, more = {}) => ({ name, type: 'String', description: 'Text.', ...more });
const rootWith = (resource, files = {}) =>
  scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource), ...files });

async function pagesOf(root, options = {}) {
  const { targets, diagnostics } = await render({
    root,
    targets: ['terraform', 'pulumi', 'ansible'],
    ...options,
  });
  const read = (target, path) => targets.get(target)?.get(path)?.text;
  const module = read('ansible', `${COLLECTION}/plugins/modules/gcp_shop_widget.py`);
  return {
    diagnostics,
    read,
    terraform: read('terraform', 'docs/resources/shop_widget.md'),
    pulumi: read('pulumi', 'docs/shop/widget.md'),
    ansible: (section) => load(new RegExp(`^${section} = r"""([^]*?)^"""`, 'm').exec(module)[1]),
  };
}

describe("a resource's page", async () => {
  const { terraform, pulumi, ansible } = await pagesOf(
    rootWith({
      references: { guides: { 'Widgets [new]': 'https://example.com/a(b)' }, api: 'https://example.com/api' },
      properties: [
        text('age', { output: true }),
        { name: 'retryCount', type: 'Integer', validation: { min: 0, max: 5 }, server_default: 2 },
        text('colour', { conflicts: ['paintCode'], description: '<b>*Any*</b>, or `a_*`.' }),
        text('paintCode'),
        text('zest', { required: true }),
      ],
      rules: [{ name: 'red', assert: 'self.paintCode != "red"', message: 'No red.' }],
      examples: [{ name: 'one', title: 'A first one', values: { name: "it's", zest: 'z' } }],
    }),
  );
  const listed = (page) => [...page.matchAll(/^- `(\w+)` \(/gm)].map(([, name]) => name).join(' ');

  test('lists required arguments, then optional ones, then attributes', () => {
    expect(listed(terraform)).toBe('name zest colour deletion_policy paint_code project retry_count age id');
    expect(listed(pulumi)).toMatch(/^(name )?zest colour .* retryCount age id$/);
    expect(Object.keys(ansible('DOCUMENTATION').options).slice(0, 2)).toEqual(['name', 'zest']);
  });

  test("gives limits, defaults, exclusions and rules in the tool's spelling", () => {
    const { options, notes } = ansible('DOCUMENTATION');
    for (const [page, name] of [
      [terraform, 'paint_code'],
      [pulumi, 'paintCode'],
    ]) {
      expect(page).toContain('Must be from 0 to 5. Defaults to `2`.');
      expect(page).toContain(`Cannot be set together with \`${name}\`.`);
      expect(page).toContain(`- \`${name}\`: No red.`);
    }
    expect(options.retry_count.description.join(' ')).toContain(
      'from 0 to 5. If omitted on creation, it is C(2).',
    );
    expect(options.colour.description).toContain('Cannot be set together with C(paint_code).');
    expect(notes).toContain('C(paint_code): No red.');
  });

  test('keeps descriptions, links and ids as text', () => {
    for (const page of [terraform, pulumi]) {
      expect(page).toContain('&lt;b>\\*Any\\*&lt;/b>, or `a_*`.');
      expect(page).toContain('- [Widgets \\[new\\]](https://example.com/a%28b%29)');
      expect(page).toContain('### A first one');
      expect(page).toContain(`'projects/my-project/widgets/it'\\''s'\n`);
    }
    expect(ansible('DOCUMENTATION').seealso.at(-1).link).toBe('https://example.com/api');
  });
});

describe('an example that uses another product', () => {
  const depot = () =>
    widgetProduct(
      {
        name: 'Shelf',
        base_url: 'projects/{{project}}/shelves',
        create_url: undefined,
        properties: [text('url', { output: true })],
      },
      { name: 'Depot' },
    );
  const shelf = { name: 'top', resource: 'depot.Shelf', values: { name: 'top' } };
  const stocked = (example = {}, files = {}) =>
    rootWith(
      {
        properties: [text('note')],
        examples: [
          { name: 'stocked', uses: [shelf], values: { name: 'w', note: '${{top.url}}`' }, ...example },
        ],
      },
      { 'products/depot/api.yaml': depot(), ...files },
    );

  test("refers in each tool's own way", async () => {
    const { terraform, pulumi, ansible, diagnostics } = await pagesOf(stocked());
    expect(diagnostics).toEqual([]);
    expect(terraform).toContain('note = "${"$"}${google_depot_shelf.top.url}`"');
    expect(pulumi).toContain('note: pulumi.interpolate`\\$${topShelf.url}\\``');
    const [create, destroy] = ansible('EXAMPLES').map(({ block }) => block);
    expect(create).toMatchObject([
      { register: 'top_shelf' },
      { 'modsmith.gcp.gcp_shop_widget': { note: '${{ top_shelf.url }}`' } },
    ]);
    expect(destroy.map(({ name }) => name)).toEqual(['Delete the widget stocked', 'Delete the shelf top']);
  });

  test("follows that product's overrides, in spite of the cache", async () => {
    const root = stocked();
    const override = (url) => ({ resources: { Shelf: { properties: { url } } } });
    await pagesOf(root, { cache: true });
    writeFiles(root, {
      'overrides/depot/terraform.yaml': override({ name: 'link' }),
      'overrides/depot/pulumi.yaml': override({ exclude: true }),
    });
    const { terraform, pulumi } = await pagesOf(root, { cache: true });
    expect(terraform).toContain('google_depot_shelf.top.link');
    expect(pulumi).not.toContain('Shelf');
  });

  test.each([
    [{ values: { name: 'w', note: '{{top.uri}}' } }, 'Shelf has no field "uri"'],
    [{ values: { name: 'w', note: '{{tip.url}}' } }, 'is called "tip"'],
    [{ uses: [{ ...shelf, resource: 'depot.Shelve' }] }, 'Shelve'],
    [{ uses: [{ ...shelf, resource: 'deport.Shelf' }] }, 'no product "deport"'],
    [{ uses: [{ ...shelf, values: {} }] }, 'name'],
    [{ uses: [shelf, shelf] }, 'already has something called "top"'],
    [{ uses: [{ ...shelf, grants: [{ role: 'r', member: 'm' }] }] }, 'no `iam_policy`'],
    [{ update: { note: '{{tip.url}}' } }, 'is called "tip"'],
  ])('with %j is reported', async (example, message) => {
    expect((await pagesOf(stocked(example))).diagnostics).toMatchObject([
      { message: expect.stringContaining(message), location: { file: 'products/shop/api.yaml' } },
    ]);
  });
});

describe('a guide', () => {
  test("reaches each package, unless the target's own takes its place", async () => {
    const { read, diagnostics } = await pagesOf(
      rootWith(
        {},
        {
          'guides/start.md': '\uFEFF```sh\r\n# Not it\r\n```\r\n\r\n# Start {{here}}\r\n',
          'guides/ansible/start.md': '---\ntitle: Playbooks\n---\nFor Ansible.',
          'guides/plan.png': 'x',
          'guides/.DS_Store': 'x',
        },
      ),
    );
    expect(diagnostics).toMatchObject([{ code: 'guide-left-out', location: { file: 'guides/plan.png' } }]);
    expect(load(read('terraform', 'docs/guides/start.md').split('---\n')[1])).toEqual({
      page_title: 'Start {{here}}',
    });
    expect(read('pulumi', 'docs/_guides/start.md')).toContain('\n# Start {{here}}\n');
    expect(read('pulumi', 'docs/index.md')).toContain('(_guides/start.md)');
    expect(read('ansible', `${COLLECTION}/docs/start.md`)).toMatch(/-->\n\nFor Ansible.\n$/);
    expect(read('ansible', `${COLLECTION}/README.md`)).toContain('[Playbooks](docs/start.md)');
  });

  test('is rendered anew when it changes', async () => {
    const root = rootWith({}, { 'guides/start.md': 'One.' });
    await pagesOf(root, { cache: true });
    writeFiles(root, { 'guides/start.md': 'Two.' });
    expect((await pagesOf(root, { cache: true })).read('terraform', 'docs/guides/start.md')).toContain(
      'Two.',
    );
  });
});
