// Installs either provider, and switches a workspace from the official one to ours.
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { providerNames } from '../../../generator/targets/terraform/names.js';
import { buildProvider } from '../../../generator/targets/terraform/verify/workspace.js';
import { requireTool } from '../../../generator/targets/kit/tools/index.js';

/** Generates a root's provider into `folder`, and builds it there. */
export async function installProvider(folder, root = PACKAGE_ROOT) {
  await generate({ root, out: folder, targets: ['terraform'], cache: false });
  const [{ settings }] = loadProject({ root, targets: ['terraform'] }).views;
  return buildProvider(providerNames(settings), join(folder, 'terraform'), join(folder, 'bin'));
}

export const officialProvider = () => ({
  prefix: 'google',
  address: 'registry.terraform.io/hashicorp/google',
  folder: dirname(requireTool('terraform-provider-google')),
});

/** The first way in: change `source`, and tell the state. */
export async function switchProvider(workspace, ours) {
  workspace.use([ours]);
  await workspace.run([
    'state',
    'replace-provider',
    '-auto-approve',
    officialProvider().address,
    ours.address,
  ]);
}
