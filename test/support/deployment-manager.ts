import { join } from 'node:path';
import { startEmulator } from '../../generator/emulator/index.js';
import { createRequest, reconcile, resolveIdentity } from '../../generator/core/index.js';
import { toSpec } from '../../generator/compiler/model/spec.js';
import { generate } from '../../generator/build/generate.js';
import { loadProject } from '../../generator/build/project.js';
import { buildConfig } from '../../generator/targets/deploymentmanager/config.js';
import { expandAll } from '../../generator/targets/deploymentmanager/verify/expand.js';
import { openDeployment } from '../../generator/targets/deploymentmanager/verify/index.js';
import { scratchRoot, writeFiles } from './root.js';

export const DEFAULTS = { project: 'my-project', region: 'us-central1', zone: 'us-central1-a' };

/** Generates a root's Deployment Manager package, with ways to write, expand and deploy configs for it. */
export async function generatedPackage(root, options = {}) {
  const selection = { root, targets: ['deploymentmanager'], ...options };
  const out = scratchRoot();
  await generate({ ...selection, out });
  const [{ products, settings }] = loadProject(selection).views;
  const folder = join(out, 'deploymentmanager');
  let configs = 0;
  const write = (config) => {
    writeFiles(out, { [`config-${++configs}.yaml`]: config });
    return join(out, `config-${configs}.yaml`);
  };
  return {
    folder,
    products,
    write,
    /** `label` is `product.Resource`, and `values` are by field name. */
    instance(label, values, more = {}) {
      const product = products.find(({ id }) => id === label.split('.')[0]);
      const resource = product.resources.find(({ name }) => name === label.split('.')[1]);
      return { name: 'subject', product, resource, values, ...more };
    },
    /** `edit` may change the config, which lets a test write what only a user would. */
    config(instances, edit = () => {}) {
      const config = buildConfig([instances].flat(), settings, 'deploymentmanager');
      edit(config, config.resources.at(-1).properties);
      return write(config);
    },
    expand: (files) => expandAll(files, DEFAULTS.project),
    async withDeployment(use, discovery = undefined) {
      const emulator = await startEmulator({ root, requireToken: true });
      try {
        return await use(
          openDeployment(emulator.environment, { products, packageFolder: folder, discovery }),
          emulator,
        );
      } finally {
        await emulator.close();
      }
    },
  };
}

/** The body that the other targets' runtimes send to create this instance. */
export function coreBody({ product, resource, values }) {
  const spec = toSpec(product, resource);
  const identity = resolveIdentity(spec, values, DEFAULTS);
  return createRequest(
    spec,
    reconcile(spec, { config: values, omitted: 'reset' }, identity).desired,
    identity,
  ).body;
}

export function expandedBody(expansion) {
  if (expansion.error) throw new Error(expansion.error);
  const { urlParameters, ...body } = expansion.resources.find(({ name }) => name === 'subject').properties;
  return body;
}
