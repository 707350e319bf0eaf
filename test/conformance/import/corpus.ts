// Imports Google's own definitions, and has each language's tools judge what is generated from them.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { importMagicModules } from '../../../generator/commands/import/magic-modules/index.js';
import { toYaml } from '../../../generator/formats/yaml/write.js';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { providerNames, typeName } from '../../../generator/targets/terraform/names.js';
import { buildPackage } from '../../../generator/targets/pulumi/verify/build.js';
import { buildProvider, Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { referencePath, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

/** Imports some products of one year's tree, or all of them. */
export async function importTree(year, products) {
  const tree = referencePath('magic-modules', year);
  const [from, root] = [products ? scratchRoot() : tree, scratchRoot()];
  for (const id of products ?? []) cpSync(join(tree, id), join(from, id), { recursive: true });
  return { root, reports: await importMagicModules({ from, root, withIncomplete: true }) };
}

export async function generateAll(root) {
  await generate({ root, apiVersion: 'beta' });
  const { views } = loadProject({ root, apiVersion: 'beta' });
  return (name) => ({ ...views.find(({ target }) => target.name === name), folder: join(root, 'out', name) });
}

export function addExample(root, label, { values, update }) {
  const [id, name] = label.split('.');
  const file = join(root, 'products', id, 'api.yaml');
  const definition = load(readFileSync(file, 'utf8'));
  definition.resources.find((resource) => resource.name === name).examples = [
    { name: 'basic', values, update },
  ];
  writeFileSync(file, toYaml(definition));
}

export const providerOf = ({ settings, folder }) =>
  buildProvider(providerNames(settings), folder, scratchRoot());

async function expectProviderToLoad(view) {
  const provider = await providerOf(view);
  const { stdout } = await new Workspace(scratchRoot(), {}, [provider]).run(['providers', 'schema', '-json']);
  const loaded = JSON.parse(stdout).provider_schemas[provider.address].resource_schemas;
  const expected = view.products.flatMap((product) =>
    product.resources
      .filter((one) => !one.policyOnly)
      .map((one) => `${provider.prefix}_${typeName(product, one)}`),
  );
  expect(expected.filter((type) => !loaded[type])).toEqual([]);
}

async function expectPythonToCompile({ folder }) {
  const { output, code } = await run(requireTool('python'), ['-m', 'compileall', '-q', folder], {
    accept: 'any',
  });
  expect([output, code]).toEqual(['', 0]);
}

async function expectTypeScriptToCompile({ folder, products }) {
  const built = await buildPackage(folder, join(scratchRoot(), 'package'), () => undefined);
  const { resources } = JSON.parse(readFileSync(join(built.folder, 'schema.json'), 'utf8'));
  expect(Object.keys(resources).length).toBeGreaterThanOrEqual(
    products.flatMap((one) => one.resources).length,
  );
}

/** One test for each target. `viewOf` is called once they run. */
export function testEachTarget(viewOf) {
  it('the Go compiles, and Terraform loads every type', () => expectProviderToLoad(viewOf('terraform')));
  it('the TypeScript type-checks', () => expectTypeScriptToCompile(viewOf('pulumi')));
  it.each(['ansible', 'deploymentmanager'])('the Python of %s compiles', (name) =>
    expectPythonToCompile(viewOf(name)),
  );
}
