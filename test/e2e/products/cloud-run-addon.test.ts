// The Cloud Run add-on on GKE, in each target's real tool. Deployment Manager's is a simulator.
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const NEEDS = {
  terraform: ['terraform', 'go'],
  pulumi: ['pulumi'],
  ansible: ['ansible-playbook'],
  deploymentmanager: ['python'],
};

const ADDONS = { httpLoadBalancing: { disabled: false }, cloudrunConfig: { disabled: false } };
const CLUSTER = {
  name: 'x-cluster-1',
  location: 'us-central1-a',
  deletionProtection: false,
  nodeConfig: { machineType: 'e2-standard-4' },
  addonsConfig: ADDONS,
};

const plain = (failure) => failure.message.replace(/[\s│\\]+/g, ' ');

for (const [target, needs] of Object.entries(NEEDS)) {
  describeWith([...needs, 'reference'], `a cluster with the Cloud Run add-on, in ${target}`, () => {
    let emulator, stack, installation, view;

    beforeAll(async () => {
      const [selection, out] = [
        { root: PACKAGE_ROOT, products: ['container'], targets: [target] },
        scratchRoot(),
      ];
      await generate({ ...selection, out, cache: false });
      [view] = loadProject(selection).views;
      const { driver } = await import(`../../../generator/targets/${target}/verify/index.ts`);
      const folders = { packageFolder: join(out, target), workFolder: scratchRoot() };
      installation = await driver.install({ view, ...folders, progress: () => {} });
      emulator = await startEmulator({ root: PACKAGE_ROOT, discovery: referencePath('discovery') });
    });
    afterAll(() => emulator?.close());
    beforeEach(() => {
      emulator.reset();
      emulator.requests.length = 0;
      stack = installation.openStack(scratchRoot(), emulator.environment);
    });

    function apply(changes) {
      const [product] = view.products;
      const [resource] = product.resources;
      const offered = ([name]) => resource.fields.some((field) => field.name === name && !field.hidden);
      const values = Object.fromEntries(Object.entries({ ...CLUSTER, ...changes }).filter(offered));
      return stack.apply([{ key: 'cluster', product, resource, values }]);
    }
    const failureOf = (changes) => apply(changes).then(() => 'It succeeded.', plain);
    const requests = () => emulator.requests.filter(({ host }) => host === 'container.googleapis.com');

    it('is refused before it is sent, if it names no version', async () => {
      const message = await failureOf({});
      expect(message).toContain('GKE 1.22 or older');
      expect(message).toMatch(/set skip_?cloud_?run_?check to true/i);
      // Ansible keeps no state, so only a read can tell it that the add-on is being turned on.
      expect(requests().map(({ method }) => method)).toEqual(target === 'ansible' ? ['GET'] : []);
    });

    it('is created on 1.22', async () => {
      await apply({ name: 'cluster-4', minMasterVersion: '1.22.17-gke.7500' });
      expect(emulator.stored().map(({ body }) => body)).toMatchObject([
        {
          name: 'cluster-4',
          status: 'RUNNING',
          currentMasterVersion: '1.22.17-gke.7500',
          nodeConfig: { machineType: 'e2-standard-4' },
        },
      ]);
      const [create] = requests().filter(({ method }) => method === 'POST');
      expect(create.body.cluster.addonsConfig.cloudRunConfig).toEqual({ disabled: false });
    });

    it("fails with GKE's whole error after the opt-out", async () => {
      const message = await failureOf({ skipCloudRunCheck: true });
      const operation = requests().findLast(({ path }) => path.includes('/operations/'));
      expect(message).toContain(operation.path.split('/').at(-1));
      expect(message).toContain('Failed to create cluster');
      expect(message).toMatch(/code\W+2\b/);
      expect(message).toMatch(/canonicalCode\W+UNKNOWN/);
    });
  });
}
