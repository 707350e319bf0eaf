import { describe, expect, it } from 'vitest';
import { Managed } from './support/managed.js';
import { secret, throwFailures, UNKNOWN, usePlugin } from './support/plugin.js';
import {
  envs,
  IMAGE,
  PLACE,
  schedulerJob,
  service,
  SERVICE_ID,
  SERVICE_URL,
  v1Service,
} from './support/programs.js';

const world = usePlugin({ emulator: { pageSize: 1 } });
const managed = (type, name?, options?) => new Managed(world, type, name, options);
const web = (options?) => managed('cloudrunv2.Service', 'Web', options);
const stored = () => world.emulator.get('cloudrunv2', 'Service', SERVICE_ID);

describe('check', () => {
  it('makes up a name once, in lower case where that is needed', async () => {
    const resource = await web().up(service({}, { name: undefined }));
    expect(resource.outputs.name).toMatch(/^web-[0-9a-f]{7}$/);
    expect(await resource.pending()).toEqual({});
    expect(
      (await managed('cloudscheduler.Job', 'Nightly').check(schedulerJob({ name: undefined }))).name,
    ).toMatch(/^Nightly-/);
    await expect(
      managed('cloudrun.Service', 'x'.repeat(60)).check(v1Service({}, { name: undefined })),
    ).rejects.toThrow('more than 63');
  });

  it('reports every problem by its Pulumi path', async () => {
    const failure = await web()
      .check(service({ ports: { containerPort: 'http' }, env: [] }, { ingress: 'ALL', uri: 'x' }))
      .catch((cause) => cause);
    expect(failure.message.split('\n').sort()).toEqual([
      expect.stringMatching(/^ingress must be one of/),
      'template.containers[0].env is not a property that can be set',
      'template.containers[0].ports.containerPort must be a whole number',
      'uri is not a property that can be set',
    ]);
  });

  it('refuses bad settings, and hides credentials', async () => {
    const checkConfig = (News) => world.plugin.call('checkConfig', { News });
    const response = await checkConfig({ defaultLabels: 'team', requestTimeout: 'soon' });
    expect(() => throwFailures(response)).toThrow(
      /defaultLabels must be a map\n.*requestTimeout must be a duration/,
    );
    expect((await checkConfig({ accessToken: 'abc' })).getInputs().toJavaScript()).toEqual({
      accessToken: secret('abc'),
    });
  });

  it("prefers its own project to the official package's, and that to the environment's", async () => {
    const args = service({}, { __inherited: { project: 'official' } });
    expect((await web().up(args)).outputs.project).toBe('official');
    await world.plugin.configure({ project: 'own' });
    expect((await web().up(args)).outputs.project).toBe('own');
  });
});

describe('previews', () => {
  it('takes unknown values at any depth, and sends nothing', async () => {
    const unknownList = '6a19a0b0-7e62-4c92-b797-7f8e31da9cc2';
    const inputs = await web().check(service({ image: UNKNOWN, envs: unknownList }, { labels: UNKNOWN }));
    const outputs = (await web().call('create', { Properties: inputs, Preview: true }))
      .getProperties()
      .toJavaScript();
    expect(outputs).toMatchObject({
      name: 'web',
      project: 'my-project',
      uri: UNKNOWN,
      labels: UNKNOWN,
      ingress: UNKNOWN,
    });
    expect(world.emulator.requests).toEqual([]);
  });

  it("keeps a service's URL known through an update", async () => {
    const resource = await web().up(service());
    const inputs = await resource.check(service({ image: UNKNOWN }));
    expect((await resource.diff(inputs)).changes).toEqual({ 'template.containers[0].image': 'update' });
    const response = await resource.call('update', { ...resource.against(inputs), Preview: true });
    expect(response.getProperties().toJavaScript().uri).toBe(resource.outputs.uri);
  });
});

describe('updates', () => {
  it('repairs drift after a refresh, and notices a deletion', async () => {
    const resource = await web().up(service({}, { description: 'Mine.' }));
    world.emulator.edit('cloudrunv2', 'Service', SERVICE_ID, (body) => (body.description = 'Theirs.'));
    expect(await resource.pending()).toEqual({ description: 'update' });
    await resource.up();
    expect(stored().description).toBe('Mine.');
    world.emulator.remove('cloudrunv2', 'Service', SERVICE_ID);
    expect((await resource.refresh()).state).toBeUndefined();
  });

  it('keeps the live value of an ignored path, even without a refresh', async () => {
    const resource = await web({ ignoreChanges: ['template.containers[*].image'] }).up(service());
    world.emulator.edit(
      'cloudrunv2',
      'Service',
      SERVICE_ID,
      (body) => (body.template.containers[0].image = 'from-ci'),
    );
    await resource.up(service({ envs: envs('A') }));
    expect(stored().template.containers[0]).toMatchObject({ image: 'from-ci', env: [{ name: 'A' }] });
    expect(await resource.pending()).toEqual({});
  });

  it("adds and removes the provider's default labels", async () => {
    await world.plugin.configure({ defaultLabels: '{"env":"prod","team":"all"}' });
    const resource = await web().up(service({}, { labels: { team: 'web' } }));
    const all = { 'goog-pulumi-provisioned': 'true', env: 'prod', team: 'web' };
    expect(resource.outputs).toMatchObject({
      labels: { team: 'web' },
      pulumiLabels: secret(all),
      effectiveLabels: secret(all),
    });
    await world.plugin.configure();
    expect(await (await resource.refresh()).plan()).toEqual({ 'pulumiLabels.env': 'delete' });
    await resource.up();
    expect(stored().labels).toEqual({ 'goog-pulumi-provisioned': 'true', team: 'web' });
  });

  it('keeps secrets secret in outputs, wherever the server moves them', async () => {
    const args = service(
      { envs: [...envs('A'), { name: 'B', value: secret('hunter22') }] },
      { annotations: { pin: secret('8642-pin') } },
    );
    const resource = await web().up(args);
    expect(resource.outputs.template.containers[0]).toMatchObject({
      image: IMAGE,
      envs: [{ value: 'a' }, { value: secret('hunter22') }],
    });
    world.emulator.edit('cloudrunv2', 'Service', SERVICE_ID, (body) =>
      body.template.containers[0].env.shift(),
    );
    const plain = JSON.stringify((await resource.refresh()).outputs, (_key, value) =>
      value?.['4dabf18193072939515e22adb298388d'] ? '' : value,
    );
    expect(plain).not.toMatch(/hunter22|8642-pin/);
  });

  it("keeps a resource's secrets secret when the same stack reads it with `get`", async () => {
    const resource = await web().up(
      service({ envs: [...envs('A'), { name: 'B', value: secret('hunter22') }] }),
    );
    const expectHidden = async () => {
      const { outputs } = await web().read(SERVICE_ID);
      expect(outputs.template.containers[0].envs).toMatchObject([
        { value: 'a' },
        { value: secret('hunter22') },
      ]);
    };
    await expectHidden();
    await world.plugin.configure();
    await resource.up();
    await expectHidden();
    // A refresh runs no program, and gives inputs to a resource that has none.
    const { outputs } = await web().read(SERVICE_ID);
    await world.plugin.configure();
    const { state } = await web().read(SERVICE_ID, outputs);
    for (const { template } of [state.inputs, state.outputs])
      expect(template.containers[0].envs[1].value).toEqual(secret('hunter22'));
  });

  it.each([{ __inherited: { project: 'my-project' } }, { description: 'Given.' }])(
    'shows all that the server holds to a `get` that comes with %j',
    async (given) => {
      await web().up(service({}, { labels: { team: 'web' } }));
      const grant = { name: 'web', location: 'us-central1', role: 'roles/run.invoker', member: 'allUsers' };
      const { id } = (await managed('cloudrunv2.ServiceIamMember').up(grant)).state;
      // The engine sends what the SDK gave it as both state and inputs.
      const resource = await web().read(SERVICE_ID, given, given);
      expect(resource.outputs.labels).toEqual({ team: 'web' });
      expect((await resource.refresh()).outputs.labels).toEqual({ team: 'web' });
      const member = await managed('cloudrunv2.ServiceIamMember').read(id, given, given);
      expect(member.outputs).toMatchObject(grant);
    },
  );

  it('hides a value that becomes secret, without a request', async () => {
    const resource = await web().up(service({}, { description: 'Private.' }));
    await resource.up(service({}, { description: secret('Private.') }));
    expect(resource.outputs.description).toEqual(secret('Private.'));
    expect(await resource.pending()).toEqual({});
    expect(world.writes()).toHaveLength(1);
  });

  it('refuses state from a newer provider', async () => {
    const resource = await web().up(service());
    resource.state.outputs.__modsmith = '{"version":2}';
    await expect(resource.refresh()).rejects.toThrow('newer version');
  });
});

describe('replacing and deleting', () => {
  const mapping = (routeName) => ({
    name: 'example.com',
    location: 'us-central1',
    spec: { routeName },
    metadata: { namespace: 'my-project' },
  });

  it('deletes first only if the replacement has the same identity', async () => {
    const resource = await managed('cloudrun.DomainMapping').up(mapping('web'));
    expect(await resource.diff(await resource.check(mapping('api')))).toEqual({
      changes: { 'spec.routeName': 'update-replace' },
      replaces: true,
      deleteFirst: true,
    });
    expect(
      await resource.diff(await resource.check({ ...mapping('web'), name: 'example.org' })),
    ).toMatchObject({ replaces: true, deleteFirst: false });
  });

  it('follows deletionPolicy', async () => {
    const resource = await web().up(service({}, { deletionPolicy: 'PREVENT' }));
    await expect(resource.destroy()).rejects.toThrow('deletionPolicy forbids');
    await world.plugin.configure({ deletionPolicy: 'ABANDON' });
    await (await resource.up(service())).destroy();
    expect(world.writes()).toHaveLength(1);
  });
});

describe('imports and lookups', () => {
  const seed = (name = 'web') =>
    world.emulator.request('POST', `https://run.googleapis.com/v2/${PLACE}/services?serviceId=${name}`, {
      labels: { team: 'web', 'goog-terraform-provisioned': 'true' },
      template: { containers: [{ image: IMAGE }] },
    });

  it('adopts a service without writing to it', async () => {
    seed();
    const resource = await web().read('us-central1/web');
    expect(resource.state).toMatchObject({ id: SERVICE_ID, inputs: { labels: { team: 'web' } } });
    expect(await resource.plan(resource.state.inputs)).toEqual({});
    await resource.up(service({}, { labels: { team: 'web' } }));
    expect(await resource.pending()).toEqual({});
    expect(world.writes()).toEqual([]);
  });

  it('adopts quietly when the program spells out a stamp or a default', async () => {
    const args = service(
      {},
      { client: 'ci', scaling: { scalingMode: 'AUTOMATIC' }, deletionProtection: true },
    );
    await web().up(args);
    const imported = await web().read(SERVICE_ID);
    expect(imported.state.inputs).not.toHaveProperty('client');
    expect(await imported.plan(args)).toEqual({});
  });

  it('looks up one, in the official shape, and lists all pages', async () => {
    ['web', 'api'].forEach((name) => seed(name));
    const found = await world.plugin.invoke('cloudrun.getService', { name: 'web', location: 'us-central1' });
    expect(found.templates[0].specs[0].containers[0]).toMatchObject({
      image: IMAGE,
      envs: [],
      livenessProbes: [],
    });
    expect(found.metadatas[0].effectiveLabels).toMatchObject({ team: 'web' });
    const { services } = await world.plugin.invoke('cloudrunv2.getServices', {});
    expect(services.map(({ id }) => id).sort()).toEqual([`${PLACE}/services/api`, SERVICE_ID]);
    expect((await world.plugin.invoke('cloudrun.getLocations', {})).locations).toContain('us-central1');
    await expect(world.plugin.invoke('cloudrunv2.getService', { name: 'none' })).rejects.toThrow(
      `${PLACE}/services/none was not found`,
    );
  });
});

describe('IAM', () => {
  const grant = { name: 'web', role: 'roles/run.invoker' };
  const bindings = () =>
    world.emulator.request('GET', `${SERVICE_URL}:getIamPolicy?options.requestedPolicyVersion=3`).body
      .bindings;

  it('never revokes a grant that its replacement has just made', async () => {
    await web().up(service());
    const old = await managed('cloudrunv2.ServiceIamBinding').up({
      ...grant,
      members: ['allUsers', 'user:a@example.com'],
    });
    await world.plugin.configure();
    await managed('cloudrun.IamMember').up({ service: 'web', role: grant.role, member: 'allUsers' });
    await old.destroy();
    expect(bindings()).toEqual([{ role: grant.role, members: ['allUsers'] }]);
  });

  it('tells conditional grants apart, and imports them by either form of id', async () => {
    await web().up(service());
    const args = {
      ...grant,
      member: 'user:A@example.com',
      condition: { title: 'by day', expression: 'true' },
    };
    const conditional = await managed('cloudrunv2.ServiceIamMember').up(args);
    await (await managed('cloudrunv2.ServiceIamMember').up({ ...args, condition: undefined })).destroy();
    expect(await conditional.pending()).toEqual({});
    for (const id of [conditional.state.id, `web ${grant.role} user:a@example.com by day`])
      expect(await (await managed('cloudrunv2.ServiceIamMember').read(id)).plan(args)).toEqual({});
    await expect(managed('cloudrunv2.ServiceIamMember').read(SERVICE_ID)).rejects.toThrow(
      'use "RESOURCE ROLE MEMBER',
    );
  });

  it('owns a whole policy, whatever its order', async () => {
    await web().up(service());
    const policyOf = (...members) => ({
      name: 'web',
      policyData: JSON.stringify({ bindings: [{ role: grant.role, members }] }),
    });
    const policy = await managed('cloudrunv2.ServiceIamPolicy').up(
      policyOf('allUsers', 'user:a@example.com'),
    );
    expect(await policy.pending(policyOf('user:a@example.com', 'allUsers'))).toEqual({});
    await managed('cloudrunv2.ServiceIamMember').up({ ...grant, member: 'user:b@example.com' });
    await world.plugin.configure();
    expect(await policy.pending()).toEqual({ policyData: 'update' });
    await policy.up(policyOf('allUsers'));
    expect(
      JSON.parse((await world.plugin.invoke('cloudrunv2.getServiceIamPolicy', { name: 'web' })).policyData),
    ).toEqual({ bindings: bindings() });
    expect(bindings()).toEqual([{ role: grant.role, members: ['allUsers'] }]);
    await expect(policy.up({ name: 'web', policyData: '{"binding":[]}' })).rejects.toThrow(
      'policyData must be JSON like',
    );
  });
});
