// From `init` to a resource, in folders that have nothing but what `package` built. Then the next version.
import { once } from 'node:events';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { buildPackages, startEmulator } from '../../../generator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { ansibleEnvironment } from '../../../generator/targets/ansible/verify/playbook.js';
import { sha256 } from '../../../generator/targets/kit/archive.js';
import { HOST_PLATFORM } from '../../../generator/targets/kit/tools/index.js';
import { offlineEnvironment } from '../../../generator/targets/pulumi/verify/project.js';
import { commit, git } from '../../support/diff.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { acmeRoot, addField, setVersion } from '../../support/packages.js';
import { runCli, scratchRoot, writeFiles } from '../../support/root.js';
import { blocksOf } from '../../support/tutorials.js';
import { mockGitHub, modsmithSource, runWorkflow } from '../../support/workflows.js';

const VERSIONS = ['0.1.0', '0.1.1'];

const configuration = (name, version) => `terraform {
  required_providers {
    acme = { source = "acme/acme", version = "${version}" }
  }
}
resource "acme_pubsub_topic" "a" {
  name   = "${name}"
  labels = { team = "shop" }
}
`;

const playbook = (name) => [
  { hosts: 'localhost', gather_facts: false, tasks: [{ 'acme.cloud.gcp_pubsub_topic': { name } }] },
];

describeWith(['go', 'terraform', 'tofu', 'ansible-playbook', 'gpg', 'gh'], 'a new root', () => {
  const [root, dest] = [acmeRoot(), scratchRoot()];
  const mirror = join(dest, 'terraform/mirror');
  let emulator;

  const exists = async (name) =>
    (await fetch(`${emulator.environment.GOOGLE_PUBSUB_CUSTOM_ENDPOINT}projects/my-project/topics/${name}`))
      .ok;

  beforeAll(async () => {
    await buildPackages({ root, dest, platforms: ['host'] });
    addField(root, 'owner');
    setVersion(root, VERSIONS[1]);
    await buildPackages({ root, dest, platforms: ['host'], base: acmeRoot() });
    emulator = await startEmulator({ root });
  });
  afterAll(() => emulator?.close());

  test('gives the same bytes from another folder, time zone and cache', async () => {
    const again = scratchRoot();
    const env = { TZ: 'Asia/Tokyo', MODSMITH_CACHE_DIR: scratchRoot() };
    const result = await runCli(['package', '--dest', again, '--platform', 'host'], { cwd: acmeRoot(), env });
    expect(result).toMatchObject({ code: 0 });
    const files = filesBelow(again).filter((file) => !file.endsWith('index.json'));
    const hashes = (folder) => files.map((file) => `${file} ${sha256(readFileSync(join(folder, file)))}`);
    expect(files).toHaveLength(11);
    expect(hashes(again)).toEqual(hashes(dest));
  });

  describe.each(['terraform', 'tofu'] as const)('%s', (tool) => {
    async function installAndUpgrade(name, rc, variables = {}) {
      const cwd = scratchRoot({ rc });
      const env = { ...emulator.environment, ...variables, TF_CLI_CONFIG_FILE: join(cwd, 'rc') };
      const start = (...args) => run(requireTool(tool), [...args, '-no-color'], { cwd, env });
      const lock = () => readFileSync(join(cwd, '.terraform.lock.hcl'), 'utf8');
      writeFiles(cwd, { 'main.tf': configuration(name, VERSIONS[0]) });
      await start('init');
      const host = tool === 'tofu' ? 'registry.opentofu.org' : 'registry.terraform.io';
      const { archives } = JSON.parse(readFileSync(join(mirror, host, 'acme/acme/0.1.0.json'), 'utf8'));
      expect(lock()).toContain(archives[HOST_PLATFORM].hashes[0]);
      await run('rm', ['-r', '.terraform'], { cwd });
      await start('init', '-lockfile=readonly');
      await start('apply', '-auto-approve');
      expect(await exists(name)).toBe(true);

      writeFiles(cwd, { 'main.tf': configuration(name, '~> 0.1.0') });
      await start('init', '-upgrade');
      expect(lock()).toMatch(/version += "0\.1\.1"/);
      expect((await start('plan', '-detailed-exitcode')).stdout).toContain('No changes.');
    }

    test("installs from the folder by the manual's settings, and upgrades with an empty plan", () => {
      const settings = blocksOf('docs/how-to/releasing.md')('terraform')[0];
      return installAndUpgrade(`${tool}-folder`, settings.replace('/shared/mirror', mirror));
    });

    test('does so from the same folder over HTTPS', async () => {
      const folder = scratchRoot();
      const [key, cert] = [join(folder, 'key'), join(folder, 'cert')];
      const subject = ['-subj', '/CN=mirror', '-addext', 'subjectAltName=IP:127.0.0.1'];
      await run('openssl', [
        'req',
        '-x509',
        '-nodes',
        '-newkey',
        'rsa',
        '-keyout',
        key,
        '-out',
        cert,
        ...subject,
      ]);
      const server = createServer(
        { key: readFileSync(key), cert: readFileSync(cert) },
        ({ url }, response) => {
          const file = join(mirror, url);
          if (!existsSync(file)) return void response.writeHead(404).end();
          response.setHeader('content-type', `application/${url.split('.').at(-1)}`).end(readFileSync(file));
        },
      );
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const source = `network_mirror { url = "https://127.0.0.1:${server.address().port}/" }`;
      await installAndUpgrade(`${tool}-network`, `provider_installation {\n${source}\n}\n`, {
        SSL_CERT_FILE: cert,
      }).finally(() => server.close());
    });
  });

  test('Ansible installs the tarball, and the next version changes nothing', async () => {
    const cwd = scratchRoot({ 'play.yml': playbook('ansible') });
    const env = ansibleEnvironment({
      collections: scratchRoot(),
      folder: cwd,
      environment: emulator.environment,
    });
    for (const [index, version] of VERSIONS.entries()) {
      const tarball = join(dest, `ansible/acme-cloud-${version}.tar.gz`);
      const installed = await run(requireTool('ansible-galaxy'), ['collection', 'install', tarball], { env });
      expect(installed.stdout).toContain(`acme.cloud:${version} was installed`);
      const { stdout } = await run(requireTool('ansible-playbook'), ['play.yml'], { cwd, env });
      expect(stdout).toContain(`changed=${1 - index}`);
    }
    expect(await exists('ansible')).toBe(true);
  });

  test('its release has checksums, and a signature that gpg accepts', async () => {
    const [env, passphrase] = [{ GNUPGHOME: scratchRoot() }, 'two words'];
    const unlock = ['--batch', '--pinentry-mode', 'loopback', '--passphrase', passphrase];
    const gpg = (args, cwd = root) => run(requireTool('gpg'), args, { cwd, env });
    const mock = await mockGitHub();
    try {
      await gpg([...unlock, '--quick-generate-key', 'releases@acme.test', 'rsa2048', 'sign']);
      vi.stubEnv('GNUPGHOME', env.GNUPGHOME);
      await expect(buildPackages({ root, dest, sign: 'nobody' })).rejects.toThrow('Give --sign a key');
      const { stdout: key } = await gpg([...unlock, '--armor', '--export-secret-keys']);
      await runCli(['generate'], { cwd: root });
      git(root, 'init');
      commit(root);
      const results = await runWorkflow(root, 'release.yml', {
        jobs: ['build', 'publish'],
        github: { ref_name: 'v0.1.1' },
        vars: { MODSMITH_SOURCE: modsmithSource('--platform host') },
        secrets: { GPG_PRIVATE_KEY: key, GPG_PASSPHRASE: passphrase },
        mock,
      });
      expect(results.publish?.passed, JSON.stringify(results)).toBe(true);
      const folder = scratchRoot(Object.fromEntries(mock.releases[0].files));
      const sums = 'terraform-provider-acme_0.1.1_SHA256SUMS';
      expect((await gpg(['--verify', `${sums}.sig`, sums], folder)).output).toContain('Good signature');
      expect((await run('sha256sum', ['--check', sums], { cwd: folder })).stdout).toMatch(
        /zip: OK\n.*manifest.json: OK/,
      );
      expect(filesBelow(folder)).toHaveLength(8);
    } finally {
      vi.unstubAllEnvs();
      mock.close();
      await run('gpgconf', ['--kill', 'gpg-agent'], { env });
    }
  });

  test('`emulate --` runs a playbook', async () => {
    const cwd = scratchRoot({ 'play.yml': playbook('tried') });
    const result = await runCli(['emulate', '--root', root, '--', 'ansible-playbook', 'play.yml'], { cwd });
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('changed=1') });
  });

  describeWith(['pulumi'], 'in Pulumi', () => {
    test('Pulumi installs the npm tarball, upgrades with no change, and runs the plugin from its archive', async () => {
      const project = { name: 'shop', runtime: 'nodejs' };
      const cwd = scratchRoot({
        'package.json': '{}',
        'program.js': "new (require('@acme/cloud').pubsub.Topic)('a', { name: 'pulumi' });\n",
        'Pulumi.yaml': {
          ...project,
          plugins: { providers: [{ name: 'acme', path: 'node_modules/@acme/cloud' }] },
        },
      });
      copyFileSync(join(PACKAGE_ROOT, 'templates/pulumi/verify/run.cjs'), join(cwd, 'run.cjs'));
      const env = { ...emulator.environment, ...offlineEnvironment(scratchRoot(), scratchRoot()) };
      const pulumi = requireTool('pulumi');
      const install = (version) =>
        run(
          'npm',
          ['install', '--prefer-offline', '--no-audit', join(dest, `pulumi/acme-cloud-${version}.tgz`)],
          { cwd },
        );
      const up = (...flags) =>
        run(process.execPath, ['run.cjs', pulumi, 'up', '--yes', '--skip-preview', ...flags], { cwd, env });
      await install(VERSIONS[0]);
      await run(pulumi, ['stack', 'init', 'test'], { cwd, env });
      await up();
      expect(await exists('pulumi')).toBe(true);

      await install(VERSIONS[1]);
      expect((await up('--refresh', '--expect-no-changes')).stdout).toContain('2 unchanged');

      writeFiles(cwd, { 'Pulumi.yaml': project });
      const archive = join(
        dest,
        `pulumi/pulumi-resource-acme-v0.1.1-${HOST_PLATFORM.replace('_', '-')}.tar.gz`,
      );
      await run(pulumi, ['plugin', 'install', 'resource', 'acme', '0.1.1', '--file', archive], { cwd, env });
      expect((await up('--refresh', '--expect-no-changes')).stdout).toContain('2 unchanged');
    });

    test('`emulate --` gives Pulumi a stack, the SDK and the plugin', async () => {
      const cwd = scratchRoot({
        'Pulumi.yaml': { name: 'shop', runtime: 'nodejs' },
        'program.js': "new (require('@acme/cloud').pubsub.Topic)('a', { name: 'tried' });\n",
        'run.cjs': readFileSync(join(PACKAGE_ROOT, 'templates/pulumi/verify/run.cjs')),
      });
      const command = ['node', 'run.cjs', 'pulumi', 'up', '--yes', '--skip-preview'];
      const result = await runCli(['emulate', '--root', root, '--target', 'pulumi', '--', ...command], {
        cwd,
      });
      expect(result, result.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining('2 created') });
    });
  });
});
