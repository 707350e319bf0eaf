// What depends on the order and the form in which each tool calls a provider.
import { describe, expect, it } from 'vitest';
import * as tf from '../../e2e/terraform/support.js';
import { describeWith } from '../../support/needs.js';

const { grant, IMAGE, instanceOf, job, openConfiguration: open, service, summaries, writesTo } = tf;
const TOOLS = ['oldest-terraform', 'terraform', 'tofu'];
const FIRST_THE_NEW = 'lifecycle { create_before_destroy = true }';
const PUBLIC = grant('member', 'm', 'member = "allUsers"', 'google_cloud_run_v2_service.a.name');

function editState(workspace, edit) {
  const state = tf.storedState(workspace);
  for (const { type, instances } of state.resources) for (const instance of instances) edit(instance, type);
  workspace.write('terraform.tfstate', JSON.stringify(state));
}

describeWith(['go', ...TOOLS], 'a plan', () => {
  describe.each(TOOLS)('under %s', (tool) => {
    it('changes only the service, although a grant takes its name through try()', async () => {
      const text = (changes) => `${service('a', { top: 'count = 1', ...changes })}
        locals { s = try(google_cloud_run_v2_service.a[0], null) }
        ${grant('member', 'm', 'member = "allUsers"\n location = local.s.location', 'local.s.name')}`;
      const { emulator, workspace, write } = await open(
        text({ template: 'service_account = "a@example.com"' }),
        tool,
      );
      await workspace.apply();
      const onlyTheService = [{ address: 'google_cloud_run_v2_service.a[0]', actions: ['update'] }];
      write(text({ image: `${IMAGE}:next`, container: 'ports { container_port = 81 }\n resources {}' }));
      expect(await workspace.plan()).toMatchObject(onlyTheService);
      emulator.inject({ method: 'PATCH', operationError: { message: 'It did not start.' } });
      await workspace.run(['apply', 'plan.tfplan'], { accept: [1] });
      expect(await workspace.plan()).toMatchObject(onlyTheService);
      await workspace.run(['apply', 'plan.tfplan']);
      expect([summaries(await workspace.plan()), writesTo(emulator, 'IamPolicy').length]).toEqual([[], 1]);
    });

    it('fails if it would delete a protected service, however that comes about', async () => {
      const guarded = (top = '') => service('a', { protect: true, top }) + PUBLIC;
      const renamed = (text) => text.replace('= "a"', '= "b"');
      const { emulator, workspace, write, failure } = await open(guarded(), tool);
      await workspace.apply();
      emulator.requests.length = 0;
      const remedy = 'set deletion_protection = false and apply that first';
      expect(await failure('plan', '-destroy')).toContain(remedy);
      expect(await failure('plan', '-refresh=false', '-replace=google_cloud_run_v2_service.a')).toContain(
        remedy,
      );
      for (const text of ['', renamed(guarded()), renamed(guarded(FIRST_THE_NEW))]) {
        write(text);
        expect(await failure('apply', '-auto-approve')).toContain(remedy);
      }
      write(guarded());
      await workspace.run(['taint', 'google_cloud_run_v2_service.a']);
      expect(await failure('plan')).toContain('terraform untaint');
      expect(writesTo(emulator)).toEqual([]);

      await workspace.run(['untaint', 'google_cloud_run_v2_service.a']);
      for (const text of [service('a') + PUBLIC, renamed(guarded(FIRST_THE_NEW))]) {
        write(text);
        await workspace.apply();
      }
      expect(emulator.stored().map(({ identity }) => identity.name)).toEqual(['b']);
    });

    it('gives a remedy that works for a protected service that is already deposed', async () => {
      const { emulator, workspace, write, failure } = await open(service('a', { protect: true }), tool);
      await workspace.apply();
      editState(workspace, (instance) => (instance.deposed = '00000001'));
      write(service('a').replace('= "a"', '= "b"'));
      expect(await failure('plan')).toMatch(/deposed object.*Delete it outside Terraform/);
      emulator.remove('cloudrunv2', 'Service', tf.idOf('services', 'a'));
      await workspace.apply();
      expect(tf.storedState(workspace).resources[0].instances).toMatchObject([{ attributes: { name: 'b' } }]);
    });

    it('shows no sensitive label or annotation when it creates or updates', async () => {
      const maps = 'labels = { k = var.secret }\n annotations = { k = var.secret }';
      const text = (secret) => `variable "secret" {\n default = "${secret}"\n sensitive = true\n}
        ${service('a', { top: maps })}${tf.serviceV1('b', { top: `metadata {\n${maps}\n}` })}`;
      const { emulator, workspace, write, output } = await open('', tool);
      for (const secret of ['hunter-one', 'hunter-two']) {
        write(text(secret));
        expect(await output('apply', '-auto-approve')).not.toContain('hunter');
        expect(tf.storedService(emulator, 'b')).toMatchObject({
          labels: { k: secret },
          annotations: { k: secret },
        });
      }
      expect(instanceOf(workspace, 'a').attributes.effective_annotations).toEqual({ k: 'hunter-two' });
      write(service('a') + tf.serviceV1('b'));
      const removal = await output('apply', '-auto-approve');
      expect([/(effective|terraform)_\w+ += \{/.test(removal), summaries(await workspace.plan())]).toEqual([
        false,
        [],
      ]);
    });
  });

  it('is empty for state with no identity, or with that of a later official release', async () => {
    const others = grant(
      'binding',
      'b',
      'role = "roles/run.viewer"\n members = ["allUsers"]',
      'google_cloud_run_v2_service.a.name',
    );
    const { workspace } = await open(service('a') + job('j') + PUBLIC + others);
    await workspace.apply();
    editState(workspace, (instance, type) => {
      const { project, location, name, role, member } = instance.attributes;
      const identity = { project, location, name, role, member, condition_title: null };
      Object.assign(
        instance,
        type.includes('_iam_')
          ? { identity_schema_version: 1, identity }
          : { identity_schema_version: 0, identity: undefined },
      );
    });
    for (const refresh of ['-refresh=true', '-refresh=false'])
      expect(summaries(await workspace.plan([refresh]))).toEqual([]);
    await workspace.apply();
    expect(instanceOf(workspace, 'j').identity).toEqual({
      name: 'j',
      project: 'my-project',
      region: 'us-central1',
    });
  });

  it('imports a grant by its identity', async () => {
    const { emulator, workspace } = await open(service('a') + PUBLIC);
    await workspace.apply();
    const address = 'google_cloud_run_v2_service_iam_member.m';
    await workspace.run(['state', 'rm', address]);
    workspace.write(
      'import.tf',
      `import {\n to = ${address}\n identity = { name = "a", role = "roles/run.invoker", member = "allUsers" }\n}`,
    );
    await workspace.apply();
    expect([instanceOf(workspace, 'm').attributes.member, writesTo(emulator, 'IamPolicy').length]).toEqual([
      'allUsers',
      1,
    ]);
  });

  it('sends no setting that is not known yet', async () => {
    const topic = 'resource "google_pubsub_topic" "t" { name = "events" }\n';
    const { emulator, workspace, write } = await open(job('j') + topic);
    await workspace.apply();
    write(`resource "terraform_data" "later" { input = { token = "later-token", project = "later-project", reason = "why" } }
      provider "google" {
        access_token   = terraform_data.later.output.token
        project        = terraform_data.later.output.project
        request_reason = terraform_data.later.output.reason
      }
      data "google_pubsub_topic" "t" { name = "events" }
      ${job('j')}${job('new')}${topic}`);
    await workspace.apply();
    expect(JSON.stringify(emulator.requests)).not.toContain('04da6b54');
    expect(writesTo(emulator).at(-1)).toMatchObject({
      token: 'later-token',
      path: expect.stringContaining('later-project'),
    });
  });

  it('refuses an output that is configured, at any depth, and a wish for regional endpoints', async () => {
    const { write, failure } = await open(
      `${service('a', { top: 'uri = "https://example.com"' })}${tf.serviceV1('b', { top: 'metadata { uid = "u" }' })}
      data "google_pubsub_topic" "t" {\n name = "events"\n labels = { a = "b" }\n}`,
    );
    expect((await failure('validate')).match(/\S+(?= is an output)/g).sort()).toEqual([
      'labels',
      'metadata.uid',
      'uri',
    ]);
    write(`provider "google" { prefer_regional_endpoints = true }\n${job('j')}`);
    expect(await failure('plan')).toContain('prefer_regional_endpoints cannot be honoured');
  });

  it("follows the provider's new deletion policy without an apply in between", async () => {
    const { emulator, workspace, write, failure } = await open(job('j'));
    await workspace.apply();
    write(`provider "google" { deletion_policy = "PREVENT" }\n${job('j')}`);
    expect(await failure('destroy', '-auto-approve')).toContain('"PREVENT"');
    expect(emulator.stored()).toHaveLength(1);
  });

  it('says that an argument keeps its value if it is removed before anything was applied', async () => {
    const { workspace, write, output } = await open(job('j', { top: 'paused = true' }));
    await workspace.apply();
    await workspace.run(['state', 'rm', 'google_cloud_scheduler_job.j']);
    await workspace.run(['import', 'google_cloud_scheduler_job.j', 'j']);
    expect(await output('plan')).not.toContain('keeps the value');
    write(job('j'));
    expect(await output('plan')).toMatch(/No changes.*paused is not configured, and keeps the value/);
  });
});
