// The resources that Cloud Run's users need beside it, from YAML alone.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { installProvider, switchProvider } from '../../e2e/terraform/providers.js';
import * as tf from '../../e2e/terraform/support.js';
import { expectToPass, RUNTIMES, TOOLS } from '../../e2e/verify/support.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

function neighbours(files = {}) {
  const root = scratchRoot(files);
  cpSync(join(PACKAGE_ROOT, 'products/pubsub'), join(root, 'products/pubsub'), { recursive: true });
  cpSync(join(PACKAGE_ROOT, 'test/fixtures/neighbours'), root, { recursive: true });
  return root;
}

/** Fixed answers to the two reads that only hashicorp/google makes. */
const FOR_THE_OFFICIAL_PROVIDER = {
  'overrides/resourcemanager/emulator.yaml': {
    routes: [
      {
        url: 'https://cloudresourcemanager.googleapis.com/v1/projects/{{project}}',
        reply: { projectId: '{{project}}', projectNumber: '123456789012', lifecycleState: 'ACTIVE' },
      },
      {
        url: 'https://secretmanager.googleapis.com/v1/projects/{{project}}/secrets/{{secret}}/versions/{{version}}:access',
        reply: { payload: { data: btoa('correct horse') } },
      },
    ],
  },
};

describeWith(TOOLS, "Cloud Run's neighbours", () => {
  it('pass verify in the three tools', { timeout: 1_800_000 }, async () => {
    const { checks } = await expectToPass({ root: neighbours(), targets: RUNTIMES });
    expect(new Set(checks.map(({ resource }) => resource)).size).toBe(9);
    const notCreated = checks.filter(({ skipped }) => skipped.some(({ step }) => step === 'create'));
    // Nothing but its number tells one version from another, and Ansible has no state to keep that in.
    expect(notCreated.map(({ target, resource }) => `${target} ${resource}`)).toEqual([
      'ansible secretmanager.SecretVersion',
    ]);
  });
});

describeWith(['go', 'terraform', 'terraform-provider-google'], "Cloud Run's neighbours", () => {
  it('take over the state of hashicorp/google with an empty plan, and then update and destroy it', async () => {
    const root = neighbours(FOR_THE_OFFICIAL_PROVIDER);
    const [emulator, ours] = [await tf.openEmulator(root), await installProvider(scratchRoot(), root)];
    const workspace = tf.openWorkspace(emulator, [tf.officialProvider()]);
    const configuration = readFileSync(join(import.meta.dirname, 'main.tf'), 'utf8');
    // The official provider reaches service accounts under this name.
    workspace.environment.GOOGLE_IAM_BETA_CUSTOM_ENDPOINT = emulator.environment.GOOGLE_IAM_CUSTOM_ENDPOINT;
    workspace.write('provider.tf', 'provider "google" { poll_interval = "20ms" }');
    workspace.write('main.tf', configuration);
    await workspace.apply();
    expect(tf.storedState(workspace).resources).toHaveLength(13);

    await switchProvider(workspace, ours);
    expect(tf.summaries(await workspace.plan())).toEqual([]);

    workspace.write(
      'main.tf',
      configuration.replace('"Shop"', '"New shop"').replace('wo_version = 1', 'wo_version = 2'),
    );
    expect((await workspace.plan()).map(({ address, actions }) => `${address} ${actions}`)).toEqual([
      'google_secret_manager_secret_version.write_only delete,create',
      'google_service_account.web update',
    ]);
    await workspace.apply();
    expect(emulator.stored({ product: 'iam' })).toMatchObject([{ body: { displayName: 'New shop' } }]);

    await workspace.apply(['-destroy']);
    expect(emulator.stored().map(({ id, policy }) => [id, policy?.bindings])).toEqual([
      ['projects/my-project', undefined],
      ['my-project/run.googleapis.com', undefined],
    ]);
  });
});
