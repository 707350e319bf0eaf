import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { environmentFor } from '../../../generator/targets/kit/process.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import * as tf from './support.js';

const { idOf, instanceOf, job, openConfiguration: open, service, storedService, summaries, writesTo } = tf;

const cluster = (version, extra = '') => `resource "google_container_cluster" "c" {
  name                = "c"
  location            = "us-central1-a"
  deletion_protection = false
  min_master_version  = "${version}"
  ${extra}
  addons_config {
    cloudrun_config { disabled = false }
  }
}`;

describeWith(['go', 'terraform'], 'the generated provider', () => {
  const packageFolder = async () => join((await tf.ourProvider()).folder, '../terraform');

  it('passes go vet and gofmt', async () => {
    await runGo('vet', ['./...'], { cwd: await packageFolder() });
    expect((await run(requireTool('gofmt'), ['-l', await packageFolder()])).stdout).toBe('');
  });

  it('has a page for every type, whose examples are valid and formatted', async () => {
    const docs = join(await packageFolder(), 'docs');
    const pagesIn = (folder) => readdirSync(join(docs, folder)).map((name) => join(docs, folder, name));
    const examples = [...pagesIn('resources'), ...pagesIn('data-sources')].map((page) =>
      readFileSync(page, 'utf8').match(/^(resource|data) "[^]*?^}$|^data .*{}$/gm),
    );
    const { workspace } = await open(examples.flat().join('\n\n'));
    await workspace.run(['validate']);
    await workspace.run(['fmt', '-check', '-diff', 'main.tf']);
    const [schema] = Object.values(
      JSON.parse((await workspace.run(['providers', 'schema', '-json'])).stdout).provider_schemas,
    );
    const pageNames = (types) =>
      Object.keys(types)
        .map((type) => `${type.replace('google_', '')}.md`)
        .sort();
    expect(readdirSync(join(docs, 'resources')).sort()).toEqual(pageNames(schema.resource_schemas));
    expect(readdirSync(join(docs, 'data-sources')).sort()).toEqual(pageNames(schema.data_source_schemas));
  });

  it('is found by `terraform init` where its README puts it', async () => {
    const { workspace } = await open(job('j'));
    const platform = (await run(requireTool('go'), ['env', 'GOOS', 'GOARCH'])).stdout
      .trim()
      .split(/\s+/)
      .join('_');
    const folder = /\$HOME\/(.*?)\/\$\(go env/.exec(
      readFileSync(join(await packageFolder(), 'README.md'), 'utf8'),
    )[1];
    cpSync((await tf.ourProvider()).folder, join(workspace.folder, 'home', folder, platform), {
      recursive: true,
    });
    workspace.write('terraformrc', '');
    const env = { HOME: join(workspace.folder, 'home') };
    expect((await workspace.run(['init'], { env })).output).toContain('Installed modsmith/google v0.1.0');
    await workspace.run(['validate'], { env });
  });

  it('opens the state of the first release, and still knows what was configured', async () => {
    const workspace = tf.openWorkspace({ environment: {} }, [await tf.ourProvider()]);
    cpSync(new URL('../../fixtures/released/terraform', import.meta.url), workspace.folder, {
      recursive: true,
    });
    const emulator = await tf.openEmulator(undefined, { state: join(workspace.folder, 'emulator.json') });
    Object.assign(workspace.environment, emulator.environment);
    const text = readFileSync(join(workspace.folder, 'main.tf'), 'utf8');
    workspace.write('main.tf', text.replace(/ *paused += true\n/, ''));
    expect(summaries(await workspace.plan())).toEqual(['google_cloud_scheduler_job.tick update: paused']);
    expect(tf.storedState(workspace).resources).toHaveLength(8);
  });

  it('merges default labels, and leaves those of others alone', async () => {
    const labelled = (defaults) =>
      `provider "google" {\n default_labels = { ${defaults} }\n}\n${service('a', { top: 'labels = { team = "web" }' })}`;
    const { emulator, workspace, write } = await open(labelled('team = "any", env = "prod"'));
    await workspace.apply();
    emulator.edit('cloudrunv2', 'Service', idOf('services', 'a'), (body) => (body.labels.theirs = 'yes'));
    write(labelled('tier = "gold"'));
    await workspace.apply();
    const managed = { team: 'web', tier: 'gold', 'goog-terraform-provisioned': 'true' };
    const { labels, terraform_labels, effective_labels } = instanceOf(workspace, 'a').attributes;
    expect([labels, terraform_labels, effective_labels]).toEqual([
      { team: 'web' },
      managed,
      { ...managed, theirs: 'yes' },
    ]);
    expect(storedService(emulator, 'a').labels).toEqual(effective_labels);
  });

  it('honours deletion_policy, whose change makes no request', async () => {
    const { emulator, workspace, write, failure } = await open(
      job('j', { top: 'deletion_policy = "PREVENT"' }),
    );
    await workspace.apply();
    expect(await failure('destroy', '-auto-approve')).toMatch(
      /This plan deletes it, but its deletion_policy is "PREVENT"/,
    );
    write(`provider "google" { deletion_policy = "ABANDON" }\n${job('j')}`);
    await workspace.apply();
    await workspace.apply(['-destroy']);
    expect([writesTo(emulator).length, emulator.stored().length, instanceOf(workspace, 'j')]).toEqual([
      1,
      1,
      undefined,
    ]);
  });

  it('plans to create what was deleted outside, and takes a 403 for an error', async () => {
    const { emulator, workspace, failure } = await open(job('j'));
    await workspace.apply();
    emulator.inject({ method: 'GET', status: 403, reason: 'PERMISSION_DENIED', message: 'Not for you.' });
    expect(await failure('plan')).toMatch(
      /Cannot read google_cloud_scheduler_job .*GET \S+\/jobs\/j answered 403 PERMISSION_DENIED: Not for you. Check that/,
    );
    emulator.remove('cloudscheduler', 'Job', idOf('jobs', 'j'));
    expect(await workspace.plan()).toMatchObject([{ actions: ['create'] }]);
  });

  it('points at the attribute that breaks a constraint', async () => {
    const { workspace } = await open(
      job('j', { schedule: '61 * * * *', top: 'retry_config { retry_count = 9 }', target: '' }),
    );
    const { diagnostics } = JSON.parse((await workspace.run(['validate', '-json'], { accept: [1] })).stdout);
    const errors = diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ range, detail }) => `${range.start.line}: ${detail}`);
    expect(errors.sort()).toEqual([
      '1: This block needs exactly one of pubsub_target, http_target, app_engine_http_target.',
      '3: schedule must be a schedule of five cron fields, such as "*/5 * * * *".',
      '4: retry_config.retry_count must be at most 5.',
    ]);
  });

  it('tolerates unknown values, whether or not they turn out to be changes', async () => {
    const text = (round, variables) => `resource "terraform_data" "later" {
        input = { round = ${round}, cpu = "1", names = ${JSON.stringify(variables)}, labels = { a = "b" }, cron = "0 9 * * 1" }
      }
      locals { later = terraform_data.later.output }
      ${job('j', { schedule: '${local.later.cron}' })}
      ${service('a', {
        top: 'labels = local.later.labels',
        container: `resources { limits = { cpu = local.later.cpu } }
          dynamic "env" {
            for_each = local.later.names
            content { name = env.value }
          }`,
      })}
      resource "google_cloud_run_v2_service_iam_member" "m" {
        name   = google_cloud_run_v2_service.a.id
        role   = "roles/run.invoker"
        member = "allUsers"
      }`;
    const { emulator, workspace, write } = await open(text(1, ['A']));
    await workspace.apply();
    emulator.requests.length = 0;
    write(text(2, ['A']));
    await workspace.apply();
    expect(writesTo(emulator)).toEqual([]);
    write(text(3, ['A', 'B']));
    await workspace.apply();
    expect([writesTo(emulator).length, summaries(await workspace.plan())]).toEqual([1, []]);
  });

  it('leaves alone what ignore_changes names, while it changes something else', async () => {
    const text = (description) =>
      service('a', {
        top: `description = "${description}"\n lifecycle { ignore_changes = [template[0].containers[0].image] }`,
      });
    const { emulator, workspace, write } = await open(text('First'));
    await workspace.apply();
    emulator.edit(
      'cloudrunv2',
      'Service',
      idOf('services', 'a'),
      (body) => (body.template.containers[0].image = 'from/ci'),
    );
    write(text('Second'));
    await workspace.apply();
    expect(storedService(emulator, 'a')).toMatchObject({
      description: 'Second',
      template: { containers: [{ image: 'from/ci' }] },
    });
  });

  it('gets there although the reply to every kind of write is lost once', async () => {
    const target = 'pubsub_target {\n topic_name = "t"\n data = "aGk="\n}';
    const top = 'attempt_deadline = "60s"';
    const { emulator, workspace, write } = await open(
      service('a') + job('j', { top: `${top}\n paused = true`, target }),
    );
    const writes = [
      ['POST', '/services'],
      ['POST', ':pause'],
      ['POST', ':resume'],
      ['PATCH', '/services/a'],
      ['PATCH', '/jobs/j'],
      ['DELETE', '/services/a'],
    ];
    for (const [method, path] of writes) emulator.inject({ method, path, drop: 'reply' });
    await workspace.apply();
    // The deadline, which a Pub/Sub job ignores, has to go with the change of target.
    write(service('a', { top: 'description = "New"' }) + job('j', { top }));
    await workspace.apply();
    expect(summaries(await workspace.plan())).toEqual([]);
    await workspace.apply(['-destroy']);
    expect([emulator.requests.filter(({ status }) => status === 0).length, emulator.stored()]).toEqual([
      6,
      [],
    ]);
  });

  it('stops waiting on Ctrl-C, and keeps the resource in state, untainted', async () => {
    const { emulator, workspace } = await open(service('a'));
    emulator.inject({ method: 'POST', polls: 1e6 });
    const options = { cwd: workspace.folder, env: environmentFor(workspace.variables), stdio: 'ignore' };
    const terraform = spawn(requireTool('terraform'), ['apply', '-auto-approve'], options);
    await vi.waitUntil(() => emulator.requests.some(({ path }) => path.includes('/operations/')), 120_000);
    terraform.kill('SIGINT');
    await once(terraform, 'exit');
    const { status, attributes } = instanceOf(workspace, 'a');
    expect([status, attributes.id]).toEqual([undefined, idOf('services', 'a')]);
  });

  it('names the time limit that passed', async () => {
    const { emulator, workspace, failure } = await open(service('a', { top: 'timeouts { create = "1s" }' }));
    emulator.inject({ method: 'POST', polls: 1e6 });
    expect(await failure('apply', '-auto-approve')).toMatch(
      /timed out after 1s while waiting for operation \S+ timeouts.create raises/,
    );
    expect(instanceOf(workspace, 'a').status).toBe('tainted');
  });

  it('refuses a cluster that would fail before any request, and reports the failure in full if told to try', async () => {
    const { emulator, workspace, write, failure } = await open(cluster('1.25'));
    expect(await failure('plan')).toMatch(/1\.22 or older.*set skip_cloud_run_check to true/);
    expect(emulator.requests).toEqual([]);
    write(cluster('1.25', 'skip_cloud_run_check = true'));
    expect(await failure('apply', '-auto-approve')).toMatch(
      /operation operation-\S+ failed: code \w+; Failed to create cluster.*clusterConditions/,
    );
    for (const version of ['1.22', '1.23']) {
      write(cluster(version));
      await workspace.apply();
    }
    expect(instanceOf(workspace, 'c').attributes.master_version).toMatch(/^1\.23/);
  });

  it('looks up and lists resources, policies and locations', async () => {
    const { workspace, write } = await open(
      service('a', { top: 'labels = { team = "web" }' }) + tf.serviceV1('b'),
    );
    await workspace.apply();
    rmSync(join(workspace.folder, 'terraform.tfstate'));
    write(`data "google_cloud_run_v2_service" "one" { name = "a" }
      data "google_cloud_run_services" "all" {}
      data "google_cloud_run_locations" "all" {}
      data "google_iam_policy" "open" {
        binding {
          role    = "roles/run.invoker"
          members = ["user:b@example.com", "allUsers"]
        }
      }
      resource "google_cloud_run_service_iam_policy" "open" {
        service     = "a"
        policy_data = data.google_iam_policy.open.policy_data
      }
      data "google_cloud_run_v2_service_iam_policy" "read" { name = google_cloud_run_service_iam_policy.open.id }
      output "all" {
        value = [
          data.google_cloud_run_v2_service.one.labels.team,
          data.google_cloud_run_v2_service.one.template[0].containers[0].image,
          sort(data.google_cloud_run_services.all.services[*].name),
          contains(data.google_cloud_run_locations.all.locations, "us-central1"),
          data.google_cloud_run_v2_service_iam_policy.read.policy_data,
        ]
      }`);
    await workspace.apply();
    const policy = '{"bindings":[{"members":["allUsers","user:b@example.com"],"role":"roles/run.invoker"}]}';
    expect(tf.storedState(workspace).outputs.all.value).toEqual(['web', tf.IMAGE, ['a', 'b'], true, policy]);
  });

  it('moves a v1 service and its grants to v2 with no request, and still owns its labels', async () => {
    const grant = (type, parent) => `resource "${type}_iam_member" "m" {
      ${parent} = ${type}.a.name
      role   = "roles/run.invoker"
      member = "allUsers"
    }\n`;
    const { emulator, workspace, write } = await open(
      tf.serviceV1('a', { top: 'metadata { labels = { team = "web" } }' }) +
        grant('google_cloud_run_service', 'service'),
    );
    await workspace.apply();
    const moves = ['.a', '_iam_member.m']
      .map(
        (rest) =>
          `moved {\n from = google_cloud_run_service${rest}\n to = google_cloud_run_v2_service${rest}\n}\n`,
      )
      .join('');
    const migrated = (top) =>
      service('a', { top, protect: true }) + grant('google_cloud_run_v2_service', 'name') + moves;
    write(migrated('labels = { team = "web" }'));
    expect(summaries(await workspace.plan())).toEqual([]);
    write(migrated(''));
    await workspace.apply();
    expect(storedService(emulator, 'a').labels).toEqual({ 'goog-terraform-provisioned': 'true' });
  });
});
