import { join } from 'node:path';
import { expect, it } from 'vitest';
import { importMagicModules } from '../../../generator/commands/import/magic-modules/index.js';
import { loadProject } from '../../../generator/build/project.js';
import { hclResource } from '../../../generator/targets/terraform/hcl.js';
import { typeName } from '../../../generator/targets/terraform/names.js';
import { Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { installProvider } from '../../e2e/terraform/providers.js';
import { describeWith, referencePath, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

describeWith(['go', 'terraform', 'reference'], 'a provider of all of Magic Modules', () => {
  it('is gofmt-clean, builds, and has a schema that Terraform accepts', async () => {
    const root = scratchRoot({ 'products/provider.yaml': { api_version: 'beta' } });
    await importMagicModules({ root, from: referencePath('magic-modules/2026'), withIncomplete: true });
    const provider = await installProvider(join(root, 'out'), root);
    expect((await run(requireTool('gofmt'), ['-l', join(root, 'out/terraform')])).stdout).toBe('');
    const [{ products }] = loadProject({ root, targets: ['terraform'] }).views;
    const types = products.flatMap((product) =>
      product.resources
        .filter(({ policyOnly }) => !policyOnly)
        .map((resource) => [`google_${typeName(product, resource)}`, resource]),
    );
    const workspace = new Workspace(join(root, 'workspace'), {}, [provider]);
    workspace.write(
      'main.tf',
      types
        .map(([type, resource]) => hclResource(type, 'example', resource, resource.examples[0].values))
        .join('\n'),
    );
    const { diagnostics } = JSON.parse(
      (await workspace.run(['validate', '-json'], { accept: 'any' })).stdout,
    );
    // A made-up example may miss a pattern, a constraint or a rule of its definition, which the provider then reports.
    const ofRules = new Set(types.flatMap(([, { rules = [] }]) => rules.map(({ message }) => message)));
    const others = diagnostics.filter(
      ({ severity, detail }) =>
        severity === 'error' &&
        !ofRules.has(detail) &&
        !/^\S+( block)? (must|needs|cannot have|is required)/.test(detail),
    );
    expect(others.map(({ address, summary, detail }) => `${address} ${summary} ${detail}`)).toEqual([]);
    expect(types.length).toBeGreaterThan(850);
  });
});
