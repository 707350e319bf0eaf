// Installs either provider, and switches a workspace from the official one to ours.
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { providerNames } from '../../../generator/targets/terraform/names.js';
import { buildProvider } from '../../../generator/targets/terraform/verify/workspace.js';
import { requireTool, run } from '../../support/needs.js';

/** Generates a root's provider into `folder`, and builds it there. */
export async function installProvider(folder, root = PACKAGE_ROOT) {
  await generate({ root, out: folder, targets: ['terraform'], cache: false });
  const [{ settings }] = loadProject({ root, targets: ['terraform'] }).views;
  return buildProvider(providerNames(settings), join(folder, 'terraform'), join(folder, 'bin'));
}

/** Builds the provider that a commit holds in `out/`. */
export async function releasedProvider(commit, folder) {
  await run('git', ['archive', '--output', join(folder, 'out.tar'), commit, 'out/terraform'], {
    cwd: PACKAGE_ROOT,
  });
  await run('tar', ['-xf', 'out.tar'], { cwd: folder });
  return buildProvider(providerNames({}), join(folder, 'out/terraform'), join(folder, 'bin'));
}

export const officialProvider = (tool = 'terraform-provider-google') => ({
  prefix: 'google',
  address: 'registry.terraform.io/hashicorp/google',
  folder: dirname(requireTool(tool)),
});

/** The first way in: change `source`, and tell the state. */
export async function switchProvider(workspace, ours, from = officialProvider()) {
  workspace.use([ours]);
  if (from.address !== ours.address)
    await workspace.run(['state', 'replace-provider', '-auto-approve', from.address, ours.address]);
}
