import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { migrateProvider } from '../../../generator/commands/migrate/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { runCli, scratchRoot, widgetProduct } from '../../support/root.js';
import { flat, readFolder } from './support.js';

const FIXTURE = join(PACKAGE_ROOT, 'test/fixtures/switching');

const topic = (name = 't', lines = '') =>
  `resource "google_pubsub_topic" "${name}" {\n  name = "t"\n${lines}}\n`;
const provider = (name, lines) => `provider "${name}" {\n${lines}\n}\n`;
const call = (source, lines = '') => `module "m" {\n  source = "${source}"\n${lines}}\n`;
const requiring = (lines) => `terraform {\n  required_providers {\n${lines}\n  }\n}\n`;

/** Migrates, and checks that a second run would change nothing. */
async function migrate(files, options = { prefix: 'gcp' }) {
  const folder = scratchRoot(files);
  const result = await migrateProvider({ folder, write: true, ...options });
  expect((await migrateProvider({ folder, ...options })).changes).toEqual([]);
  const after = readFolder(folder);
  return { ...result, after, text: (path = 'main.tf') => flat(after[path]) };
}

describe('moving to the generated provider', () => {
  it('turns the fixture into its expected files, and says what stays', async () => {
    const { after, advice, diagnostics } = await migrate(readFolder(join(FIXTURE, 'before')));
    expect(after).toEqual(readFolder(join(FIXTURE, 'after')));
    expect(diagnostics).toEqual([]);
    expect(advice[0]).toContain('google_secret_manager_secret, google_service_account.');
  });

  it('only names the provider where the prefix stays "google"', async () => {
    const { text } = await migrate({ 'main.tf': topic() }, {});
    expect(text()).toBe(
      'terraform { required_providers { modsmith = { source = "modsmith/google" } } } resource "google_pubsub_topic" "t" { provider = modsmith name = "t" } ',
    );
  });

  it("takes the prefix, the source and the types from the root's definitions", async () => {
    const root = scratchRoot({
      'products/shop/api.yaml': widgetProduct(),
      'products/provider.yaml': { terraform: { prefix: 'acme', source: 'example.com/acme/cloud' } },
    });
    const { text } = await migrate(
      { 'main.tf': `resource "google_shop_widget" "w" { name = "w" }\n${topic()}` },
      { root },
    );
    expect(text()).toContain('acme = { source = "example.com/acme/cloud" }');
    expect(text()).toMatch(/resource "acme_shop_widget" "w" .* resource "google_pubsub_topic"/);
  });

  it('renames references, but not in text, in the past or to the other mode', async () => {
    const uses = `output "o" {
  value      = ["google_pubsub_topic.t", "\${google_pubsub_topic.t.id}/x", data.google_project.t.id, [for t in google_pubsub_topic.t[*] : t]]
  depends_on = [google_pubsub_topic.t]
}
removed {
  from = google_pubsub_topic.gone
}
check "c" {
  data "google_cloud_run_v2_service" "s" {
    name = "s"
  }
  assert {
    condition = data.google_cloud_run_v2_service.s.uri != ""
  }
}
`;
    const { text } = await migrate({ 'main.tf': topic(), 'uses.tf': uses });
    const renamed = uses
      .replace(/(?<!")google_(pubsub_topic\.t)/g, 'gcp_$1')
      .replaceAll('google_cloud', 'gcp_cloud');
    expect(text('uses.tf')).toBe(flat(renamed));
  });

  it('renames what an import leads to in a module, and lets it use that provider', async () => {
    const block =
      'import {\n  to       = module.m.google_pubsub_topic.t\n  id       = "t"\n  provider = google\n}\n';
    const { after } = await migrate({ 'main.tf': call('./m') + block, 'm/main.tf': topic() });
    expect(after['main.tf']).toContain('import {\n  to = module.m.gcp_pubsub_topic.t\n  id = "t"\n}\n');
  });

  it('exits with 1 for what it leaves, and prints a diff of the rest', async () => {
    const files = { 'main.tf': topic() + topic('odd', '  colour = "red"\n') };
    const cwd = scratchRoot(files);
    const { code, stdout, stderr } = await runCli(['migrate', 'provider', '.', '--prefix', 'gcp'], { cwd });
    expect([code, readFolder(cwd)]).toEqual([1, files]);
    expect(stdout).toContain('+resource "gcp_pubsub_topic" "t" {');
    expect(stderr).toContain('main.tf:6:3: error [cannot-migrate]');
  });

  it('refuses a prefix that no provider can have', async () => {
    await expect(migrate({ 'main.tf': topic() }, { prefix: 'My_Cloud' })).rejects.toThrow(/is not a prefix/);
  });
});

describe('provider configurations', () => {
  const both = topic('a') + topic('b', '  provider = google-beta\n');

  it('are one where google and google-beta have the same settings', async () => {
    const main =
      provider('google', '  project = var.p\n  region = "r"') +
      provider('google-beta', '  region  = "r"\n  project = var.p');
    const { text } = await migrate({ 'main.tf': main + call('./m'), 'm/main.tf': both });
    expect(text().match(/provider "gcp"|providers =/g)).toEqual(['provider "gcp"']);
    expect(text('m/main.tf')).toContain('"b" { name = "t" provider = gcp }');
  });

  it('keep apart a google-beta that has no block', async () => {
    const { text } = await migrate({ 'main.tf': provider('google', '  project = "p"') + both });
    expect(text()).toContain('provider "gcp" { project = "p" } provider "gcp" { alias = "beta" }');
    expect(text()).toContain('provider = gcp.beta');
  });

  it('reach a module that uses only google-beta, through one that uses neither', async () => {
    const main =
      provider('google', '  project = "p"') + provider('google-beta', '  project = "q"') + call('./a');
    const { text } = await migrate({
      'main.tf': main,
      'a/main.tf': call('../b'),
      'b/main.tf': topic('b', '  provider = google-beta\n'),
    });
    expect(text()).toContain(
      'provider "gcp" { alias = "beta" project = "q" } module "m" { source = "./a" providers = { gcp = gcp.beta } }',
    );
    expect(text('a/main.tf')).toBe(
      `terraform { required_providers { gcp = { source = "modsmith/gcp" } } } ${flat(call('../b'))}`,
    );
  });

  it('follow a provider that a module knows by another name', async () => {
    const main =
      requiring('    cloud = { source = "registry.terraform.io/hashicorp/google" }') +
      provider('cloud', '  project = "p"');
    const { text } = await migrate({ 'main.tf': main + topic('t', '  provider = cloud\n') });
    expect(text()).toMatch(/provider "gcp" \{ project = "p" \} .* provider = gcp \}/);
  });

  it("lose the official version and other products' endpoints, and keep the rest", async () => {
    const lines = [
      'version = "~> 4.0"',
      'sql_custom_endpoint = "x"',
      'pubsub_custom_endpoint = "y"',
      'impersonate_service_account = "z"',
    ];
    const { text } = await migrate({ 'main.tf': provider('google', lines.join('\n')) + topic() });
    expect(text()).toContain(`provider "gcp" { ${lines.slice(2).join(' ')} }`);
  });

  it('are copied in an override file too', async () => {
    const files = {
      'main.tf': provider('google', '  project = "p"') + topic(),
      'override.tf': provider('google', '  project = "q"'),
    };
    expect((await migrate(files)).text('override.tf')).toContain('provider "gcp" { project = "q" }');
  });

  it('never borrow one of ours that has other settings', async () => {
    const main =
      requiring('    gcp = { source = "modsmith/gcp" }') +
      provider('gcp', '  project = "ours"') +
      provider('google', '  project = "p"');
    const { text } = await migrate({ 'main.tf': main + topic() + call('./m'), 'm/main.tf': topic() });
    expect(text()).toContain(
      'provider "gcp" { alias = "google" project = "p" } resource "gcp_pubsub_topic" "t" { provider = gcp.google',
    );
    expect(text()).toContain('providers = { gcp = gcp.google }');
  });

  it('gain an alias that a module did not expect before', async () => {
    const aliased = (name, source) =>
      `    ${name} = { source = "${source}", configuration_aliases = [${name}.ALIAS] }`;
    const main = requiring(
      `${aliased('google', 'hashicorp/google').replace('ALIAS', 'b')}\n${aliased('gcp', 'modsmith/gcp').replace('ALIAS', 'a')}`,
    );
    const { text, advice } = await migrate({ 'main.tf': main + topic('t', '  provider = google.b\n') });
    expect(text()).toContain('configuration_aliases = [gcp.b, gcp.a]');
    expect(advice.at(-1)).toContain('does not configure its provider');
  });

  it('are mocked in a test as the official one was', async () => {
    const mocks = (type) => `  mock_resource "${type}" {\n    defaults = { id = "x" }\n  }\n`;
    const test = `mock_provider "google" {\n  alias = "fake"\n${mocks('google_pubsub_topic')}${mocks('google_sql_user')}}
run "r" {\n  providers = { google = google.fake }\n}\n`;
    const { text } = await migrate({
      'main.tf': topic(),
      'tests/a.tftest.hcl': test,
      'b.tftest.hcl': 'mock_provider "google" {}\nrun "r" {}\n',
    });
    expect(text('tests/a.tftest.hcl')).toContain(
      `mock_provider "gcp" { alias = "fake"${flat(mocks('gcp_pubsub_topic'))}} run "r" { providers = { google = google.fake, gcp = gcp.fake } }`,
    );
    expect(text('b.tftest.hcl')).toContain('mock_provider "gcp" {}');
  });
});

describe('what is left', () => {
  const cluster = (lines) => `resource "google_container_cluster" "c" {\n  name = "c"\n${lines}}\n`;

  it.each([
    [
      { 'main.tf': cluster('  dynamic "node_pool" {\n    for_each = []\n    content {}\n  }\n') },
      3,
      'no argument "node_pool"',
    ],
    [
      { 'main.tf': topic('t', '  message_storage_policy {\n    colour = 1\n  }\n') },
      4,
      'no argument "message_storage_policy.colour"',
    ],
    [
      { 'main.tf': cluster('  lifecycle {\n    ignore_changes = [node_pool]\n  }\n') },
      4,
      'no attribute "node_pool"',
    ],
    [
      {
        'main.tf': `${cluster('')}locals {\n  c = google_container_cluster.c\n  p = local.c.node_pool[0]\n}\n`,
      },
      6,
      'no attribute "node_pool"',
    ],
    [{ 'main.tf': topic(), 'a_override.tf': topic() }, 1, 'declared here too'],
    [
      { 'main.tf': requiring('    gcp = { source = "hashicorp/google" }') + topic() },
      6,
      'another provider named "gcp"',
    ],
    [
      { 'main.tf': topic(), 'p.tf.json': '{"provider": {"google": {}}}' },
      1,
      'p.tf.json configures providers',
    ],
    [
      { 'main.tf': `${call('./m')}locals {`, 'm/main.tf': topic() },
      1,
      'calls its module, and cannot be rewritten',
    ],
    [{ 'main.tf': call('./') + topic() }, 4, 'calls itself'],
  ])('%j is reported at line %i, and nothing changes', async (files, line, message) => {
    const { after, diagnostics } = await migrate(files);
    expect(after).toEqual(files);
    expect(diagnostics.findLast(({ code }) => code === 'cannot-migrate')).toMatchObject({
      message: expect.stringContaining(message),
      location: { line },
    });
  });

  it.each([
    ['GoogleCloudPlatform/cloud-run/google', 'is a remote module'],
    ['../shared', 'is outside this folder'],
  ])('includes the module %s, with a warning', async (source, message) => {
    const { diagnostics, moves } = await migrate({ 'main.tf': call(source) + topic() });
    expect(diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining(message) }]);
    expect(moves).toHaveLength(1);
  });

  it('includes the resources of a fork', async () => {
    const files = { 'main.tf': requiring('    google = { source = "example/google" }') + topic() };
    expect(await migrate(files)).toMatchObject({ after: files, diagnostics: [] });
  });
});
