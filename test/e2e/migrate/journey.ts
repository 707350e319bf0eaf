// Applies v1 configurations, migrates them, and checks that Terraform then only moves them.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { migrateProvider, migrateTerraform } from '../../../generator/commands/migrate/index.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { scratchRoot, writeFiles } from '../../support/root.js';
import { installProvider, officialProvider, switchProvider } from '../terraform/providers.js';

/** Who applies the v1 configuration, and whether the generated provider then replaces it or joins it. */
export const JOURNEYS = [
  { first: 'generated', then: 'kept' },
  { first: 'official', then: 'replaced' },
  { first: 'official', then: 'joined' },
];

const FIXTURES = join(PACKAGE_ROOT, 'test/fixtures/migrate');

export const fixtureFiles = (...names) =>
  Object.fromEntries(
    names.flatMap((name) =>
      filesBelow(join(FIXTURES, name, 'before')).map((path) => [
        `${name}/${path}`,
        readFileSync(join(FIXTURES, name, 'before', path), 'utf8'),
      ]),
    ),
  );

let building;

export async function withEmulator(use) {
  const emulator = await startEmulator({ root: PACKAGE_ROOT, polls: 0 });
  try {
    return await use(emulator);
  } finally {
    await emulator.close();
  }
}

export const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');

export const outputsOf = async (workspace) => {
  const outputs = JSON.parse((await workspace.run(['output', '-json'])).stdout);
  return Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value]));
};

/** The plan changes nothing, and applying it sends no write and keeps every output. */
export async function expectOnlyMoves(workspace, emulator, outputs) {
  // This holds each service's uid, generation, latest revision and IAM policy.
  const stored = structuredClone(emulator.stored());
  emulator.requests.length = 0;
  const planned = await workspace.plan();
  expect(planned.map(({ address, actions, paths }) => ({ address, actions, paths }))).toEqual([]);
  await workspace.run(['apply', 'plan.tfplan']);
  await workspace.run(['plan', '-detailed-exitcode']);
  expect(emulator.requests.filter(({ method }) => !['GET', 'CONNECT'].includes(method))).toEqual([]);
  expect(emulator.stored()).toEqual(stored);
  if (outputs) expect(await outputsOf(workspace)).toEqual(outputs);
}

/**
 * `files` are by path, and each top folder is a module. Gives how many services there were. `meanwhile` runs between
 * the apply and the migration, and `afterwards` at the end.
 */
export async function checkMigration(files, { first, then }, { meanwhile, afterwards } = {}) {
  const ours = await (building ??= installProvider(scratchRoot()));
  return withEmulator(async (emulator) => {
    const workspace = new Workspace(scratchRoot(files), emulator.environment, [
      first === 'official' ? officialProvider() : ours,
    ]);
    const requireEverywhere = () => {
      const versions = Object.keys(files).map((path) => [
        `${dirname(path)}/versions.tf`,
        `${workspace.requirements}\n`,
      ]);
      writeFiles(workspace.folder, Object.fromEntries(versions));
    };
    const modules = [...new Set(Object.keys(files).map((path) => path.split('/')[0]))];
    const calls = modules.map(
      (name) =>
        `module "${name}" {\n  source = "./${name}"\n}\n\noutput "${name}" {\n  value = module.${name}\n}`,
    );
    workspace.write('main.tf', calls.join('\n\n'));
    requireEverywhere();
    await workspace.run(['get']);
    await workspace.apply(['-parallelism=40']);
    const outputs = await outputsOf(workspace);
    meanwhile?.(emulator);

    const options = { folder: workspace.folder, root: PACKAGE_ROOT, write: true };
    if (then === 'joined') {
      workspace.use([officialProvider(), { ...ours, prefix: 'modsmith' }]);
      expect(errorsOf(await migrateProvider(options))).toEqual([]);
    }
    expect(errorsOf(await migrateTerraform(options))).toEqual([]);
    await workspace.run(['fmt', '-check', '-diff', '-recursive']);
    if (then === 'replaced') {
      workspace.use([ours]);
      requireEverywhere();
      await switchProvider(workspace, ours);
    }

    await expectOnlyMoves(workspace, emulator, outputs);
    expect((await workspace.run(['state', 'list'])).stdout).not.toContain('google_cloud_run_service');
    await afterwards?.(workspace, emulator);
    return emulator.stored({ resource: 'Service' }).length;
  });
}
