// Runs the commands of docs/how-to/switching.md, with both providers installed by a real `terraform init`.
import { chmodSync, cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { withEmulator } from '../../e2e/migrate/journey.js';
import { installProvider } from '../../e2e/terraform/providers.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot, shippedFile, writeFiles } from '../../support/root.js';
import { startOtherApis } from './other-apis.js';

const PAGE = shippedFile('docs/how-to/switching.md');
const blocksIn = (language) =>
  [...PAGE.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map(([, text]) => text);
const [STEPS, GOING_BACK, GOING_BACK_LATER] = blocksIn('sh');

const PLATFORM = `${process.platform}_${{ x64: 'amd64' }[process.arch] ?? process.arch}`;

async function buildOurs(prefix) {
  if (!prefix) return installProvider(scratchRoot());
  const root = scratchRoot();
  for (const name of ['products', 'overrides'])
    cpSync(join(PACKAGE_ROOT, name), join(root, name), { recursive: true });
  writeFiles(root, { 'products/provider.yaml': blocksIn('yaml')[0] });
  return installProvider(scratchRoot(), root);
}

/** The variables under which `modsmith` is a command, and Terraform finds providers only in a local mirror. */
function toolsWith(ours) {
  const folder = scratchRoot();
  const official = requireTool('terraform-provider-google');
  for (const [address, version, executable] of [
    ['registry.terraform.io/hashicorp/google', '7.33.0', official],
    ['registry.terraform.io/hashicorp/google-beta', '7.33.0', official],
    [ours.address, '0.1.0', join(ours.folder, readdirSync(ours.folder)[0])],
  ]) {
    const place = join(folder, 'mirror', address, version, PLATFORM);
    mkdirSync(place, { recursive: true });
    symlinkSync(executable, join(place, `terraform-provider-${address.split('/').at(-1)}`));
  }
  writeFiles(folder, {
    terraformrc: `provider_installation {\n  filesystem_mirror {\n    path = "${folder}/mirror"\n  }\n}\n`,
    modsmith: `#!/bin/sh\nexec "${process.execPath}" "${PACKAGE_ROOT}/generator/bin.js" "$@"\n`,
  });
  chmodSync(join(folder, 'modsmith'), 0o755);
  return {
    PATH: [folder, dirname(requireTool('terraform')), process.env.PATH].join(delimiter),
    TF_CLI_CONFIG_FILE: join(folder, 'terraformrc'),
    TF_CLI_ARGS_apply: '-auto-approve -no-color',
    TF_CLI_ARGS_plan: '-no-color',
    TF_INPUT: '0',
  };
}

async function switchAndReturn(prefix, emulator, others) {
  const cwd = scratchRoot({ '.gitignore': '.terraform\n*.tfstate*\n' });
  cpSync(join(PACKAGE_ROOT, 'test/fixtures/switching/before'), cwd, { recursive: true });
  const env = { ...emulator.environment, ...others.environment, ...toolsWith(await buildOurs(prefix)) };
  const shell = async (commands) =>
    (await run('bash', ['-ec', commands], { cwd, env, timeoutMinutes: 25 })).stdout;
  emulator.request('PUT', 'https://pubsub.googleapis.com/v1/projects/my-project/topics/orders', {});
  await shell(`terraform init && terraform apply
    git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm before`);
  const before = { stored: structuredClone(emulator.stored()), outputs: await shell('terraform output') };
  const expectNoWrites = () => {
    expect([
      ...others.writes,
      ...emulator.requests.filter(({ method }) => !['GET', 'CONNECT'].includes(method)),
    ]).toEqual([]);
    expect(emulator.stored()).toEqual(before.stored);
  };
  emulator.requests.length = others.writes.length = 0;

  const flags = prefix ? ` --prefix ${prefix}` : '';
  const steps = STEPS.replaceAll('migrate provider .', `$&${flags}`);
  expect(await shell(steps)).toContain('Resources: 0 added, 0 changed, 0 destroyed');
  expectNoWrites();
  await shell(`terraform validate && terraform fmt -check -recursive && terraform plan -detailed-exitcode`);
  await shell('cd modules/app && terraform init && terraform validate && rm -r .terraform*');
  expect(await shell(`modsmith migrate provider .${flags}`)).toBe('');
  expect(await shell('terraform output')).toBe(before.outputs);
  const { resources } = JSON.parse(await shell('terraform state pull'));
  const providers = new Set(
    resources.map(
      ({ type, provider }) =>
        `${type.replace(/^\w+?_/, '')} ${/\.io\/(\w+)[^\]]*\](.*)/.exec(provider).slice(1).join('')}`,
    ),
  );
  expect([...providers].sort()).toEqual([
    'cloud_run_v2_service modsmith',
    'cloud_run_v2_service modsmith.eu',
    'cloud_run_v2_service_iam_member modsmith',
    'cloud_run_v2_service_iam_member modsmith.eu',
    'cloud_scheduler_job modsmith.eu',
    'pubsub_topic modsmith',
    'pubsub_topic modsmith.beta',
    'secret_manager_secret hashicorp',
    'secret_manager_secret hashicorp.eu',
    'service_account hashicorp',
    'service_account hashicorp.eu',
  ]);

  if (prefix) {
    await shell(GOING_BACK_LATER);
    const addresses = await shell('terraform state list');
    expect(addresses).toMatch(/^google_pubsub_topic\.orders$/m);
    expect(addresses).not.toContain('gcp_');
  }
  expect(await shell(GOING_BACK)).toContain('No changes.');
  expectNoWrites();
}

describeWith(['terraform', 'go', 'terraform-provider-google'], 'the page on switching', () => {
  it.each([undefined, 'gcp'])('moves to both providers and back, under the prefix %s', async (prefix) => {
    const others = await startOtherApis();
    await withEmulator((emulator) => switchAndReturn(prefix, emulator, others)).finally(others.close);
  });
});
