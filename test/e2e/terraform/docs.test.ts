// The provider's pages, as HashiCorp's checker and Terraform itself read them.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';
import { installProvider } from './providers.js';
import { openEmulator, openWorkspace, summaries } from './support.js';

const blocksIn = (page, language) =>
  [...page.matchAll(new RegExp(`^\`{3}${language}\\n([^]*?)^\`{3}`, 'gm'))].map(([, code]) => code);

describeWith(['go', 'terraform', 'tfplugindocs'], 'the Terraform pages', () => {
  const folder = scratchRoot();
  const source = join(folder, 'terraform');
  const pageOf = (name) => readFileSync(join(source, 'docs/resources', name), 'utf8');
  let provider, schema;
  const validate = (...flags) =>
    run(requireTool('tfplugindocs'), ['validate', '--provider-name', 'google', ...flags], {
      cwd: source,
      accept: 'any',
    });
  const open = async () => openWorkspace(await openEmulator(), [provider]);

  beforeAll(async () => {
    provider = await installProvider(folder);
    const printed = JSON.parse((await (await open()).run(['providers', 'schema', '-json'])).stdout);
    schema = printed.provider_schemas[provider.address];
    // The checker looks for a provider under its short name.
    writeFiles(folder, {
      'schema.json': JSON.stringify({ ...printed, provider_schemas: { google: schema } }),
    });
  });

  test('name every argument and attribute of each resource', () => {
    const namesIn = ({ attributes = {}, block_types: blocks = {} }) => [
      ...Object.keys({ ...attributes, ...blocks }),
      ...Object.values(blocks).flatMap(({ block }) => namesIn(block)),
    ];
    const missing = Object.entries(schema.resource_schemas).flatMap(([type, { block }]) => {
      const page = pageOf(`${type.replace('google_', '')}.md`);
      return namesIn(block)
        .filter((name) => !page.includes(`\`${name}\``))
        .map((name) => `${type}.${name}`);
    });
    expect(missing).toEqual([]);
  });

  test('have examples that apply, and imports that find them', async () => {
    const pages = readdirSync(join(source, 'docs/resources'))
      .filter((name) => /^(cloud_scheduler|pubsub)/.test(name) && !/_iam_(policy|binding)/.test(name))
      .map(pageOf);
    expect(pages).toHaveLength(3);
    const workspace = await open();
    for (const [index, page] of pages.entries()) {
      workspace.write(`${index}.tf`, blocksIn(page, 'terraform')[0]);
      await workspace.apply();
    }
    rmSync(join(workspace.folder, 'terraform.tfstate'));
    const options = {
      cwd: workspace.folder,
      env: { ...workspace.variables, TOOL: requireTool('terraform') },
    };
    for (const page of pages)
      await run('sh', ['-c', blocksIn(page, 'sh')[0].replace('terraform', '"$TOOL"')], options);
    expect(summaries(await workspace.plan()).filter((change) => !/ update: /.test(change))).toEqual([]);
  });

  test('pass tfplugindocs validate with guides, and fail it when a page is missing', async () => {
    const root = scratchRoot({
      'products/shop/api.yaml': widgetProduct(),
      'guides/start.md': '# Start: "here"\n\nText.\n',
      'guides/terraform/more.md': '---\ntitle: More\nlayout: old\nsubcategory: Shop\n---\nText.\n',
    });
    await generate({ root, out: join(root, 'out'), targets: ['terraform'], cache: false });
    for (const name of ['start', 'more']) {
      const path = `docs/guides/${name}.md`;
      writeFiles(source, { [path]: readFileSync(join(root, 'out/terraform', path)) });
    }
    const flags = ['--providers-schema', join(folder, 'schema.json')];
    const { code, output } = await validate(...flags);
    expect(code, output).toBe(0);
    rmSync(join(source, 'docs/resources/pubsub_topic.md'));
    expect((await validate(...flags)).output).toMatch(
      /missing documentation file for resource: google_pubsub_topic\b/,
    );
  });
});
