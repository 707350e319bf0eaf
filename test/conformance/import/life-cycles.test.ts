import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, expect, it } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { hclResource } from '../../../generator/targets/terraform/hcl.js';
import { typeName } from '../../../generator/targets/terraform/names.js';
import { Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { describeWith, requireTool } from '../../support/needs.js';
import { runCli, scratchRoot } from '../../support/root.js';
import { addExample, importTree, providerOf } from './corpus.js';

const EXAMPLES = load(readFileSync(new URL('examples.yaml', import.meta.url), 'utf8'));
const productOf = (label) => label.split('.')[0];

async function rootWith(labels) {
  const { root, reports } = await importTree('2026', labels.map(productOf));
  for (const label of labels) addExample(root, label, EXAMPLES[label]);
  const complete = reports.flatMap(({ id, complete: names }) => names.map((name) => `${id}.${name}`));
  expect(complete).toEqual(expect.arrayContaining(labels));
  return root;
}

describeWith(
  ['reference', 'go', 'terraform', 'pulumi', 'python', 'ansible-playbook'],
  'imported resources',
  () => {
    it('twenty complete ones, of twenty products, pass verify', async () => {
      const resources = Object.keys(EXAMPLES);
      expect(new Set(resources.map(productOf)).size).toBe(20);
      const root = await rootWith(resources);
      const chosen = resources.flatMap((label) => ['--resource', label]);
      const junit = join(root, 'verify.xml');
      const { code, stdout, stderr } = await runCli([
        'verify',
        '--root',
        root,
        '--api-version',
        'beta',
        '--junit',
        junit,
        ...chosen,
      ]);
      process.stdout.write(stdout);
      expect(code, stderr).toBe(0);
      expect(readFileSync(junit, 'utf8').match(/<testcase /g)).toHaveLength(4 * resources.length);
    });
  },
);

describeWith(
  ['reference', 'go', 'terraform', 'terraform-provider-google'],
  "the official provider's create request",
  () => {
    const labels = Object.keys(EXAMPLES).filter((label) => EXAMPLES[label].official);
    const sent = {};

    async function createRequests(root, provider, configuration) {
      const emulator = await startEmulator({ root });
      try {
        const workspace = new Workspace(scratchRoot(), emulator.environment, [provider]);
        workspace.write('main.tf', configuration);
        await workspace.apply();
        // `alt=json` asks for the format that is the default.
        return emulator.requests
          .filter(({ method }) => method === 'POST')
          .map(({ host, path, query: { alt: _alt, ...query }, body }) => ({ host, path, query, body }));
      } finally {
        await emulator.close();
      }
    }

    beforeAll(async () => {
      const root = await rootWith(labels);
      await generate({ root, targets: ['terraform'] });
      const [view] = loadProject({ root, targets: ['terraform'] }).views;
      const blocks = labels.map((label) => {
        const product = view.products.find(({ id }) => id === productOf(label));
        const resource = product.resources.find(({ name }) => label.endsWith(`.${name}`));
        return hclResource(
          `google_${typeName(product, resource)}`,
          'example',
          resource,
          EXAMPLES[label].values,
        );
      });
      const folder = dirname(requireTool('terraform-provider-google'));
      const official = { prefix: 'google', address: 'registry.terraform.io/hashicorp/google', folder };
      const unlabelled = 'provider "google" {\n  add_terraform_attribution_label = false\n}';
      const configuration = [unlabelled, ...blocks].join('\n\n');
      sent.ours = await createRequests(
        root,
        await providerOf({ ...view, folder: `${root}/out/terraform` }),
        configuration,
      );
      sent.official = await createRequests(root, official, configuration);
    });

    it.each(labels)('equals ours for %s', (label) => {
      const [ours, official] = [sent.ours, sent.official].map((requests) =>
        requests.filter(({ host }) => host === `${productOf(label)}.googleapis.com`),
      );
      expect(official).toHaveLength(1);
      expect(ours).toEqual(official);
    });
  },
);
