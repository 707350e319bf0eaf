// `terraform plan` of Cloud Run services, with our provider and with hashicorp/google, on one emulator.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { startEmulator } from '../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { Workspace } from '../../generator/targets/terraform/verify/workspace.js';
import { environmentFor } from '../../generator/targets/kit/process.js';
import { requireTool } from '../../generator/targets/kit/tools/index.js';
import { installProvider, officialProvider, switchProvider } from '../e2e/terraform/providers.js';
import { measure, medians } from './measure.js';

const configuration = (count) => `provider "google" { poll_interval = "20ms" }
resource "google_cloud_run_v2_service" "app" {
  count    = ${count}
  name     = "app-\${count.index}"
  location = "us-central1"
  labels   = { team = "web" }
  template {
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
      env {
        name  = "MODE"
        value = "production"
      }
      resources { limits = { cpu = "1", memory = "512Mi" } }
    }
  }
}`;

/** It fails unless the plan is empty. */
const plan = ({ folder, variables }) =>
  measure(requireTool('terraform'), ['plan', '-detailed-exitcode'], {
    cwd: folder,
    env: environmentFor(variables),
  });

/** Ours is built from `root`. */
export async function comparePlans({ folder, root, count, runs }) {
  const emulator = await startEmulator({ root: PACKAGE_ROOT });
  try {
    const [theirs, ours] = ['official', 'ours'].map(
      (name) => new Workspace(join(folder, name), emulator.environment, [officialProvider()]),
    );
    for (const workspace of [theirs, ours]) workspace.write('main.tf', configuration(count));
    await theirs.apply();
    cpSync(join(theirs.folder, 'terraform.tfstate'), join(ours.folder, 'terraform.tfstate'));
    await switchProvider(ours, await installProvider(join(folder, 'build'), root));
    const pairs = [];
    for (let run = 0; run < runs; run++) pairs.push([await plan(theirs), await plan(ours)]);
    return {
      official: medians(pairs.map(([first]) => first)),
      ours: medians(pairs.map(([, second]) => second)),
    };
  } finally {
    await emulator.close();
  }
}
