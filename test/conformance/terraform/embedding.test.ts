// Follows docs/how-to/embedding.md, with the hand-written provider of test/fixtures/embedding.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import * as tf from '../../e2e/terraform/support.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { runCli, scratchRoot, shippedFile, widgetProduct, writeFiles } from '../../support/root.js';

const shown = (language) =>
  new RegExp(`\`\`\`${language}\n([^]*?) *\`\`\``)
    .exec(shippedFile('docs/how-to/embedding.md'))[1]
    .replace(/^ {3}/gm, '');

const colour = { name: 'colour', type: 'String', description: 'Its colour.' };
const shop = widgetProduct({
  properties: [
    colour,
    { name: 'labels', type: 'KeyValueLabels', description: 'Its labels.' },
    { name: 'createTime', type: 'Time', output: true, description: 'When it was made.' },
  ],
});
const shelves = 'projects/{{project}}/shelves';
const shelf = { name: 'Shelf', base_url: shelves, create_url: `${shelves}?shelfId={{name}}` };
shop.resources.push(widgetProduct({ ...shelf, properties: [colour] }).resources[0]);

const WIDGET = 'resource "acme_shop_widget" "w" {\n name = "w"\n colour = acme_shop_shelf.s.colour\n}';
const SHELF = 'resource "acme_shop_shelf" "s" {\n name = "s"\n colour = "red"\n}';

describeWith(['go', 'terraform'], 'a hand-written provider with generated resources', () => {
  const folder = scratchRoot({
    'generated/products/shop/api.yaml': shop,
    'generated/products/provider.yaml': shown('yaml'),
    'generated/overrides/shop/terraform.yaml': {
      resources: { Widget: { decoder: { file: 'hooks/body.go', function: 'same' } } },
    },
    'generated/overrides/shop/hooks/body.go':
      'package hooks\nimport "modsmith/hook"\nfunc same(body any, _ hook.Context) (any, error) { return body, nil }',
    'main.go': shown('go'),
  });
  const handWritten = shippedFile('test/fixtures/embedding/provider.go');

  async function rebuild(main, provider = handWritten) {
    writeFiles(folder, { 'main.go': main, 'provider.go': provider });
    await runGo('build', ['-buildvcs=false', '-o', 'terraform-provider-acme', '.'], { cwd: folder });
  }

  /** The provider block is the only source of settings. */
  async function open(main) {
    const emulator = await tf.openEmulator(join(folder, 'generated'));
    const workspace = tf.openWorkspace(emulator, [
      { prefix: 'acme', address: 'example.com/acme/acme', folder },
    ]);
    const {
      GOOGLE_SHOP_CUSTOM_ENDPOINT: url,
      GOOGLE_OAUTH_ACCESS_TOKEN: token,
      ...rest
    } = emulator.environment;
    Object.assign(workspace, { environment: rest });
    const block = `project = "theirs"\n token = "${token}"\n api { url = "${url}" }`;
    workspace.write('provider.tf', `provider "acme" {\n ${block}\n}`);
    workspace.write('main.tf', main);
    return { emulator, workspace };
  }

  beforeAll(async () => {
    cpSync(join(PACKAGE_ROOT, 'test/fixtures/embedding'), folder, { recursive: true });
    for (const line of shown('sh').trim().split('\n')) {
      const [program, ...args] = line.split(' ');
      if (program === 'npx') expect(await runCli(args.slice(1), { cwd: folder })).toMatchObject({ code: 0 });
      else
        await run(requireTool(program), args, { cwd: folder, env: { GOFLAGS: '-trimpath -buildvcs=false' } });
    }
  }, 900_000);

  it('applies both kinds together, and then hands the hand-written one over with an empty plan', async () => {
    const { emulator, workspace } = await open(`${SHELF}\n${WIDGET}`);
    await workspace.apply();
    expect(tf.writesTo(emulator).map(({ path }) => path.split('/').slice(-2).join('/'))).toEqual([
      'theirs/shelves',
      'theirs/widgets',
    ]);
    const widget = emulator.get('shop', 'Widget', 'projects/theirs/widgets/w');
    expect([widget.colour, widget.labels]).toEqual(['red', undefined]);
    expect(await workspace.plan()).toEqual([]);

    await rebuild(
      shown('go').replace('"acme_shop_widget"', '$&, "acme_shop_shelf"'),
      handWritten.replace(/return \[\]func\(\) resource.*/, 'return nil'),
    );
    expect(await workspace.plan()).toEqual([]);
    workspace.write('main.tf', `${SHELF.replace('red', 'blue')}\n${WIDGET}`);
    await workspace.apply();
    expect(emulator.get('shop', 'Shelf', 'projects/theirs/shelves/s').colour).toBe('blue');
    await workspace.apply(['-destroy']);
    expect(tf.writesTo(emulator).filter(({ method }) => method === 'DELETE')).toHaveLength(2);
  });

  it('serves over protocol 6, and generates the configuration of an import', async () => {
    const upgraded = `upgraded, _ := tf5to6server.UpgradeServer(context.Background(), generated)
      mux, err := tf6muxserver.NewMuxServer(context.Background(), providerserver.NewProtocol6(&acmeProvider{}),
        func() tfprotov6.ProviderServer { return upgraded })`;
    const imports = ['mux/tf5to6server', 'go/tfprotov6'].map(
      (path) => `"github.com/hashicorp/terraform-plugin-${path}"`,
    );
    const main = shown('go').replace(/tf(proto)?(v?)5(?=mux|server|\/)/g, 'tf$1$26');
    await rebuild(main.replace(/mux, err := .*/, upgraded).replace('"log"', `$&\n${imports.join('\n')}`));
    const { workspace } = await open(`${SHELF}\n${WIDGET}`);
    await workspace.apply();

    rmSync(join(workspace.folder, 'terraform.tfstate'));
    workspace.write('main.tf', 'import {\n to = acme_shop_widget.w\n id = "projects/theirs/widgets/w"\n}');
    await workspace.run(['plan', '-generate-config-out=made.tf']);
    const made = readFileSync(join(workspace.folder, 'made.tf'), 'utf8');
    expect(made).toMatch(/colour += "red"/);
    expect(made).not.toContain('create_time');
    expect((await workspace.plan()).flatMap(({ paths }) => paths)).toEqual([]);
  });

  it.each([
    [
      '"acme_shop_widget"',
      '"acme_shop_widgit"',
      'no resource type "acme_shop_widgit"; it has acme_shop_shelf',
    ],
    ['"api.url"', '"api.uri"', 'shop_custom_endpoint is to be read from api.uri'],
  ])('names a mistake in %s', async (right, wrong, message) => {
    await rebuild(shown('go').replace(right, wrong));
    const { workspace } = await open(SHELF);
    const result = await workspace.run(['validate'], { accept: [1], env: { TF_LOG: 'debug' } });
    expect(tf.unwrapped(result).replaceAll('\\"', '"')).toContain(message);
  });
});
