// Applies v1 configurations, migrates them, and checks that Terraform then only moves them.
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { migrateTerraform } from '../../../generator/commands/migrate/index.js';
import { generate } from '../../../generator/build/generate.js';
import { providerNames } from '../../../generator/targets/terraform/names.js';
import { buildProvider, Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { requireTool } from '../../support/needs.js';
import { scratchRoot, writeFiles } from '../../support/root.js';

/** Who applies the v1 configuration, and whether the generated provider then replaces it or joins it. */
export const JOURNEYS = [
  { first: 'generated', then: 'kept' },
  { first: 'official', then: 'replaced' },
  { first: 'official', then: 'joined' },
];

async function buildOurs() {
  const out = scratchRoot();
  await generate({ root: PACKAGE_ROOT, out, targets: ['terraform'], cache: false });
  return buildProvider(providerNames({}), join(out, 'terraform'), scratchRoot());
}

let building;

const official = () => ({
  prefix: 'google',
  address: 'registry.terraform.io/hashicorp/google',
  folder: dirname(requireTool('terraform-provider-google')),
});

/** `files` are by path, and each top folder is a module. Gives how many services there were. */
export async function checkMigration(files, { first, then }) {
  const ours = await (building ??= buildOurs());
  const emulator = await startEmulator({ root: PACKAGE_ROOT, polls: 0 });
  try {
    const workspace = new Workspace(scratchRoot(files), emulator.environment, [ours]);
    const use = (...providers) => {
      workspace.use(providers);
      const folders = Object.keys(files).map(dirname);
      const versions = folders.map((folder) => [`${folder}/versions.tf`, `${workspace.requirements}\n`]);
      writeFiles(workspace.folder, Object.fromEntries(versions));
    };
    const outputs = async () => JSON.parse((await workspace.run(['output', '-json'])).stdout);
    const modules = [...new Set(Object.keys(files).map((path) => path.split('/')[0]))];
    const calls = modules.map(
      (name) =>
        `module "${name}" {\n  source = "./${name}"\n}\n\noutput "${name}" {\n  value = module.${name}\n}`,
    );
    workspace.write('main.tf', calls.join('\n\n'));
    use(first === 'official' ? official() : ours);
    await workspace.run(['get']);
    await workspace.apply(['-parallelism=40']);
    const before = { stored: structuredClone(emulator.stored()), outputs: await outputs() };

    const provider = then === 'joined' ? 'modsmith' : undefined;
    const { diagnostics } = await migrateTerraform({ folder: workspace.folder, provider, write: true });
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    await workspace.run(['fmt', '-check', '-diff', '-recursive']);
    if (provider) use(official(), { ...ours, prefix: provider });
    if (then === 'replaced') {
      use(ours);
      await workspace.run(['state', 'replace-provider', '-auto-approve', official().address, ours.address]);
    }

    emulator.requests.length = 0;
    expect(
      (await workspace.plan()).map(({ address, actions, paths }) => ({ address, actions, paths })),
    ).toEqual([]);
    await workspace.run(['apply', 'plan.tfplan']);
    await workspace.run(['plan', '-detailed-exitcode']);
    expect(emulator.requests.filter(({ method }) => !['GET', 'CONNECT'].includes(method))).toEqual([]);
    // This holds each service's uid, generation, latest revision and IAM policy.
    expect(emulator.stored()).toEqual(before.stored);
    expect(await outputs()).toEqual(before.outputs);
    expect((await workspace.run(['state', 'list'])).stdout).not.toContain('google_cloud_run_service');
    return emulator.stored({ resource: 'Service' }).length;
  } finally {
    await emulator.close();
  }
}
