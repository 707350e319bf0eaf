import { readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ansibleEnvironment } from '../../../generator/targets/ansible/verify/playbook.js';
import { requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

export const moduleNames = (collection) =>
  readdirSync(join(collection, 'plugins/modules')).map((file) => file.replace('.py', ''));

export const runIn = (generated, tool, args, options = {}) =>
  runProgramIn(generated, requireTool(tool), args, options);

function runProgramIn({ collections, collection }, program, args, options) {
  const env = ansibleEnvironment({
    collections,
    folder: scratchRoot(),
    environment: { PYTHONPATH: collections },
  });
  return run(program, args, { cwd: collection, env, ...options });
}

/** ansible-test would download its own Python environment, so its checkers are run directly. */
export async function sanityScript(name, python = requireTool('python')) {
  const { stdout } = await run(python, ['-c', 'import ansible_test; print(ansible_test.__file__)']);
  return join(dirname(stdout.trim()), '_util/controller/sanity', name);
}

/** Every error of Ansible's own validate-modules, as `code: message`, apart from the licence header. */
export async function validateModules(generated, python = requireTool('python')) {
  const files = moduleNames(generated.collection).map((name) => `plugins/modules/${name}.py`);
  const script = await sanityScript('validate-modules/validate.py', python);
  const flags = [
    '--arg-spec',
    '--format',
    'json',
    '--collection',
    relative(generated.collections, generated.collection),
  ];
  const { stdout } = await runProgramIn(
    generated,
    python,
    [script, ...flags, '--collection-version', '0.1.0', ...files],
    {
      accept: [0, 3],
      timeoutMinutes: 120,
    },
  );
  const report = JSON.parse(stdout);
  return files.flatMap((file) =>
    (report[file]?.errors ?? [{ code: 'not-checked', msg: '' }])
      .filter(({ code }) => code !== 'missing-gplv3-license')
      .map(({ code, msg }) => `${file} ${code}: ${msg}`),
  );
}
