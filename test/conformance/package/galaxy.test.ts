// Ansible's own judges, on the tarball of the shipped products.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { buildPackages, startEmulator } from '../../../generator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { ansibleEnvironment } from '../../../generator/targets/ansible/verify/playbook.js';
import { moduleNames, sanityScript, validateModules } from '../../e2e/ansible/linters.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

/** ansible-test would download a script from Ansible's own host for each of these, so their checkers run directly. */
const DIRECT = [
  'ansible-doc',
  'import',
  'pep8',
  'pylint',
  'runtime-metadata',
  'validate-modules',
  'yamllint',
];

let tarball, emulator;
beforeAll(async () => {
  const { targets } = await buildPackages({ root: PACKAGE_ROOT, dest: scratchRoot(), targets: ['ansible'] });
  tarball = join(targets[0].folder, targets[0].files[0]);
  // As a proxy that refuses everything.
  emulator = await startEmulator({ root: PACKAGE_ROOT });
});
afterAll(() => emulator.close());

function environmentOf(bin, collections) {
  const environment = { ...emulator.environment, PATH: bin + delimiter + process.env.PATH };
  return ansibleEnvironment({ collections, folder: scratchRoot(), environment });
}

describeWith(['galaxy-importer'], 'galaxy-importer', () => {
  test('accepts it, and warns only of the waived GPL notice', async () => {
    const python = requireTool('galaxy-importer');
    const [cwd, env] = [scratchRoot(), environmentOf(dirname(python), scratchRoot())];
    const { output } = await run(python, ['-m', 'galaxy_importer.main', tarball], { cwd, env });
    expect(output).toContain('Importer processing completed successfully');
    expect(output).not.toMatch(/^(ERROR|WARNING(?!: Ignore files))/m);
    expect(readFileSync(join(cwd, 'importer_result.json'), 'utf8')).toContain('gcp_cloudscheduler_job');
  });
});

for (const tool of ['oldest-ansible-test', 'newest-ansible-test'] as const) {
  describeWith([tool], `sanity under ${tool}`, () => {
    const [bin, collections] = [dirname(requireTool(tool)), scratchRoot()];
    const [python, collection] = [join(bin, 'python'), join(collections, 'ansible_collections/modsmith/gcp')];
    const start = (program, args, { env = {}, ...options } = {}) =>
      run(program, args, {
        cwd: collection,
        env: { ...environmentOf(bin, collections), ...env },
        ...options,
      });
    const complaints = async (program, args, options = {}) => {
      const { code, output } = await start(program, args, { accept: 'any', ...options });
      return `${output}${code || ''}`;
    };
    const script = (name) => sanityScript(name, python);
    let sources;

    beforeAll(async () => {
      const env = environmentOf(bin, collections);
      await run(join(bin, 'ansible-galaxy'), ['collection', 'install', '--offline', tarball], { env });
      sources = filesBelow(collection).filter((path) => path.endsWith('.py'));
    });

    test('ansible-galaxy verifies its checksums', async () => {
      const args = ['collection', 'verify', '--offline', 'modsmith.gcp'];
      expect((await start(join(bin, 'ansible-galaxy'), args)).output).toContain('Successfully verified');
    });

    test('ansible-test', async () => {
      // Without the machine's other Pythons, which it would try in turn.
      const env = { PATH: [bin, '/usr/bin', '/bin'].join(delimiter) };
      const skipped = DIRECT.flatMap((name) => ['--skip-test', name]);
      const { output } = await start(requireTool(tool), ['sanity', '--local', ...skipped], { env });
      expect(output.match(/Running sanity test/g).length).toBeGreaterThan(12);
    });

    test('ansible-doc', async () => {
      const names = moduleNames(collection).map((name) => `modsmith.gcp.${name}`);
      expect((await start(join(bin, 'ansible-doc'), names)).stderr).not.toMatch(/WARNING|ERROR/);
    });

    test('import, with no library installed', async () => {
      const tests = join(await script('.'), '../../..');
      const [bare, libraries] = [scratchRoot(), scratchRoot()];
      await run(python, ['-m', 'venv', '--without-pip', bare]);
      for (const name of ['ansible', 'ansible_test'])
        symlinkSync(join(tests, '..', name), join(libraries, name));
      const env = {
        PYTHONPATH: libraries,
        SANITY_TEMP_PATH: scratchRoot(),
        SANITY_IMPORTER_TYPE: 'module',
        SANITY_COLLECTION_FULL_NAME: 'modsmith.gcp',
        SANITY_EXTERNAL_PYTHON: python,
        SANITY_YAML_TO_JSON: join(tests, '_util/controller/tools/yaml_to_json.py'),
        ANSIBLE_CONTROLLER_MIN_PYTHON_VERSION: '3.10',
      };
      const importer = join(tests, '_util/target/sanity/import/importer.py');
      expect(await complaints(join(bare, 'bin/python'), [importer, ...sources], { env })).toBe('');
    });

    test('pep8', async () => {
      const ignored = readFileSync(await script('pep8/current-ignore.txt'), 'utf8').match(/^[EW]\d+/gm);
      const flags = ['--max-line-length=160', '--config=/dev/null', `--ignore=${ignored.join()}`];
      expect(await complaints(python, ['-m', 'pycodestyle', ...flags, ...sources])).toBe('');
    });

    test('pylint', async () => {
      const folder = await script('pylint/plugins');
      const plugins = readdirSync(folder).flatMap((name) => /^([a-z_]+)\.py$/.exec(name)?.[1] ?? []);
      const flags = [
        `--rcfile=${await script('pylint/config/collection.cfg')}`,
        `--load-plugins=${plugins.join()}`,
        '--collection-name=modsmith.gcp',
        '--collection-version=0.1.0',
        ...(tool === 'newest-ansible-test' ? [`--collection-path=${collection}`] : []),
        '--score=n',
      ];
      const env = {
        PYTHONPATH: folder + delimiter + collections,
        PYLINTHOME: scratchRoot(),
        ANSIBLE_TEST_MODULES_PATH: join(collection, 'plugins/modules/'),
        ANSIBLE_TEST_MODULE_UTILS_PATH: join(collection, 'plugins/module_utils/'),
      };
      expect(await complaints(python, ['-m', 'pylint', ...flags, ...sources], { env })).toBe('');
    });

    test('runtime-metadata', async () => {
      const args = [await script('code-smell/runtime-metadata.py'), 'meta/runtime.yml'];
      expect(await complaints(python, args)).toBe('');
    });

    test('validate-modules', async () => {
      expect(await validateModules({ collections, collection }, python)).toEqual([]);
    });

    test('yamllint', async () => {
      const files = ['meta/runtime.yml', ...sources.filter((path) => path.startsWith('plugins/modules/'))];
      const { stdout } = await start(python, [await script('yamllint/yamllinter.py'), ...files]);
      expect(JSON.parse(stdout).messages.filter(({ level }) => level === 'error')).toEqual([]);
    });
  });
}
