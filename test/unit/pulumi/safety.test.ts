// What keeps a change to a program, or to its surroundings, from doing more than it says.
import { describe, expect, it } from 'vitest';
import { Managed } from './support/managed.js';
import { secret, throwFailures, UNKNOWN, usePlugin } from './support/plugin.js';
import { envs, IMAGE, PLACE, service, SERVICE_ID, SERVICE_URL, v1Service } from './support/programs.js';

// The shell names no project, so each run's settings do.
const world = usePlugin({ environment: { GOOGLE_PROJECT: '', CLOUDSDK_CORE_PROJECT: '' } });
const nextRun = (settings = {}, plugin = world.plugin) =>
  plugin.configure({ project: 'my-project', ...settings });
const managed = (type, name?, options?) => new Managed(world, type, name, options);
const deploy = async (args, type = 'cloudrunv2.Service') => {
  await nextRun();
  return managed(type, 'web').up(args);
};
const stored = () => world.emulator.get('cloudrunv2', 'Service', SERVICE_ID);
const edit = (change) => world.emulator.edit('cloudrunv2', 'Service', SERVICE_ID, change);
const bindings = () => world.emulator.request('GET', `${SERVICE_URL}:getIamPolicy`).body.bindings;
const grantByHand = (...given) =>
  world.emulator.request('POST', `${SERVICE_URL}:setIamPolicy`, { policy: { bindings: given } });
const withoutSecrets = (value) =>
  JSON.stringify(value, (_key, item) => (item?.['4dabf18193072939515e22adb298388d'] ? '' : item));

const ROLE = 'roles/run.invoker';
const PUBLIC = { name: 'web', role: ROLE, member: 'allUsers' };
const member = (name, options?) => managed('cloudrunv2.ServiceIamMember', name, options);

describe('a renamed grant', () => {
  it("stays when another provider's process deletes the old entry", async () => {
    await deploy(service());
    const old = await member('old').up(PUBLIC);
    const plugin = await world.startPlugin();
    await Promise.all([nextRun(), nextRun({}, plugin)]);
    const renamed = await member('new', { plugin }).up(PUBLIC);
    await old.destroy();
    expect(bindings()).toEqual([{ role: ROLE, members: ['allUsers'] }]);
    await nextRun({}, plugin);
    await renamed.destroy();
    expect(bindings()).toBeUndefined();
  });

  it('stays when a later run deletes the old entry', async () => {
    await deploy(service());
    const [old, renamed] = [await member('old').up(PUBLIC), await member('new').up(PUBLIC)];
    await nextRun();
    await renamed.up();
    await old.destroy();
    expect(bindings()).toEqual([{ role: ROLE, members: ['allUsers'] }]);
    expect(world.plugin.notes).toEqual([]);
  });

  it('goes when a refresh alone has seen the other entry, and the delete names aliases', async () => {
    await deploy(service());
    const [old, renamed] = [await member('old').up(PUBLIC), await member('new').up(PUBLIC)];
    await nextRun();
    await (await renamed.refresh()).diff(renamed.state.inputs);
    await old.destroy();
    expect(bindings()).toBeUndefined();
    expect(world.plugin.notes).toEqual([expect.stringMatching(/allUsers.*`aliases`/)]);
  });
});

it.each([
  ['Member', { role: ROLE, member: 'allUsers' }],
  ['Binding', { role: ROLE, members: ['allUsers'] }],
  ['Policy', { policyData: JSON.stringify({ bindings: [{ role: ROLE, members: ['allUsers'] }] }) }],
])('an IAM %s goes before its replacement if the two projects may be one', async (kind, rest) => {
  await deploy(service());
  const grant = await managed(`cloudrunv2.ServiceIam${kind}`).up({ name: 'web', ...rest });
  const diff = (change) => grant.diff({ ...grant.state.inputs, ...change });
  expect(await diff({ project: '123456789012' })).toMatchObject({ replaces: true, deleteFirst: true });
  for (const change of [{ project: 'other' }, { project: '123456789012', name: 'api' }])
    expect(await diff(change)).toMatchObject({ replaces: true, deleteFirst: false });
});

it('a replacement that deletes first by default stops at a name that is taken', async () => {
  const named = (name) => ({ name, __deletesFirst: true });
  const topic = await deploy(named('ticks'), 'pubsub.Topic');
  await managed('pubsub.Topic', 'other').up({ name: 'taken' });
  await expect(topic.plan(named('taken'))).rejects.toThrow('projects/my-project/topics/taken already exists');
  for (const name of ['free', UNKNOWN])
    expect(await topic.plan(named(name))).toEqual({ name: 'update-replace' });
  expect(await topic.plan({ ...named('ticks'), project: '123456789012' })).toEqual({
    project: 'update-replace',
  });
});

describe('a protected resource', () => {
  const guarded = (rest) => service({}, { deletionProtection: undefined, ...rest });

  it.each([
    ['deletionProtection', {}],
    ['deletionPolicy', { deletionProtection: false, deletionPolicy: 'PREVENT' }],
  ])('is not replaced while %s holds, even in a preview', async (name, rest) => {
    const web = await deploy(guarded(rest));
    await expect(web.plan(guarded({ ...rest, name: 'api' }))).rejects.toThrow(`${name} forbids`);
    expect(world.writes()).toHaveLength(1);
  });

  it('only gets a warning while an unknown value may yet spare it', async () => {
    const web = await deploy(guarded({}));
    expect(await web.plan(guarded({ location: UNKNOWN }))).toEqual({ location: 'update-replace' });
    expect(world.plugin.warnings).toEqual([expect.stringContaining('deletionProtection forbids')]);
  });

  it('stops the replacement of something that would take it along, but not a refresh', async () => {
    const web = await deploy(guarded({}));
    await nextRun();
    await expect(web.diff({ ...web.state.inputs, name: UNKNOWN })).rejects.toThrow(
      'deletionProtection forbids',
    );
    expect((await web.diff({ ...web.state.inputs, name: 'api' })).replaces).toBe(true);
  });

  it('keeps its grants through a destroy, but not when only a grant leaves the program', async () => {
    const web = await deploy(guarded({}));
    const grant = await member().up({ ...PUBLIC, __protectedBy: [web.urn] });
    await nextRun();
    await expect(grant.destroy()).rejects.toThrow('so its grants stay too');
    expect(bindings()).toHaveLength(1);
    await web.up();
    await grant.destroy();
    expect(bindings()).toBeUndefined();
  });

  it('lets its grant go once the program no longer ties the two together', async () => {
    const web = await deploy(guarded({}));
    const grant = await member().up({ ...PUBLIC, __protectedBy: [web.urn] });
    await nextRun();
    await grant.up(PUBLIC);
    await nextRun();
    await grant.destroy();
    expect(bindings()).toBeUndefined();
  });

  it("leaves a grant's inputs the same in a preview as in the run", async () => {
    await nextRun();
    await managed('cloudrunv2.Service', 'web').predict(guarded({}));
    const planned = await member().check(PUBLIC);
    await deploy(guarded({}));
    expect(await member().check(PUBLIC)).toEqual(planned);
  });

  it('that waits for deletion goes once the program lifts the protection', async () => {
    const waiting = (await deploy(guarded({}))).state;
    const web = await managed('cloudrunv2.Service', 'web').up(guarded({ name: 'api' }));
    await expect(web.remove(waiting)).rejects.toThrow('deletionProtection forbids');
    await nextRun();
    await web.up(guarded({ name: 'api', deletionProtection: false }));
    await web.remove(waiting);
    expect(world.emulator.stored().map(({ id }) => id)).toEqual([`${PLACE}/services/api`]);
  });
});

describe('a preview names the grants that would go', () => {
  const THEIRS = { role: ROLE, members: ['user:theirs@example.com'] };

  it('with a replaced service', async () => {
    const web = await deploy(service());
    grantByHand(THEIRS);
    await web.plan(service({}, { name: 'api' }));
    expect(world.plugin.warnings).toEqual([expect.stringContaining(`${ROLE} for user:theirs@example.com`)]);
  });

  it.each([
    ['Binding', { role: ROLE, members: ['allUsers'] }],
    ['Policy', { policyData: JSON.stringify({ bindings: [{ role: ROLE, members: ['allUsers'] }] }) }],
  ])('with an authoritative %s', async (kind, args) => {
    await deploy(service());
    grantByHand({ role: ROLE, members: ['allUsers', ...THEIRS.members] });
    await managed(`cloudrunv2.ServiceIam${kind}`).predict({ name: 'web', ...args });
    expect(world.plugin.warnings).toEqual([expect.stringContaining(`${ROLE} for user:theirs@example.com`)]);
    expect(world.plugin.warnings[0]).not.toContain('allUsers');
    expect(world.writes()).toHaveLength(1);
  });
});

describe('what exists keeps its project and region', () => {
  it.each([{ project: 'other', region: 'europe-west1' }, { project: '' }])(
    'under the settings %j',
    async (settings) => {
      await nextRun();
      const resources = [
        await managed('pubsub.Topic').up({ name: 'ticks' }),
        await managed('pubsub.TopicIamMember').up({
          topic: 'ticks',
          role: 'roles/viewer',
          member: 'allUsers',
        }),
        await managed('cloudscheduler.Job').up({
          schedule: '0 3 * * *',
          httpTarget: { uri: 'https://example.com/' },
        }),
      ];
      await nextRun(settings);
      for (const resource of resources) expect(await resource.pending()).toEqual({});
      await resources[1].up({ ...resources[1].args, member: 'allAuthenticatedUsers' });
      expect(resources[1].state.id).toMatch(/^projects\/my-project\/.*allAuthenticatedUsers$/);
      expect(await resources[0].plan({ name: 'ticks', project: 'third' })).toEqual({
        project: 'update-replace',
      });
    },
  );
});

describe("an update's preview", () => {
  it('leaves unknown what the write changes, and keeps what is stable', async () => {
    const web = await deploy(service());
    const { uri, uid } = web.outputs;
    expect(await web.predict(service({ image: `${IMAGE}:2` }))).toMatchObject({
      latestReadyRevision: UNKNOWN,
      etag: UNKNOWN,
      uri,
      uid,
    });
    expect((await web.predict(service({}, { defaultUriDisabled: true }))).uri).toBe(UNKNOWN);
  });

  it('keeps a stable output inside one that is not', async () => {
    const web = await deploy(v1Service(), 'cloudrun.Service');
    expect((await web.predict(v1Service({ image: `${IMAGE}:2` }))).statuses).toMatchObject([
      { url: web.outputs.statuses[0].url, latestReadyRevisionName: UNKNOWN },
    ]);
  });

  it('keeps every output if nothing will be sent', async () => {
    const web = await deploy(service());
    const { latestReadyRevision } = await web.predict(service({}, { deletionProtection: true }));
    expect(latestReadyRevision).toBe(web.outputs.latestReadyRevision);
  });
});

describe('settings', () => {
  const check = async (News) => throwFailures(await world.plugin.call('checkConfig', { News }));

  it('that would be ignored are refused, unless they change nothing', async () => {
    await expect(check({ projct: 'a' })).rejects.toThrow('modsmith-gcp:projct is not a setting');
    await expect(check({ cloudRunv2CustomEndpoint: 'x' })).rejects.toThrow('is not a setting');
    await expect(check({ preferRegionalEndpoints: 'true' })).rejects.toThrow('cannot be honoured');
    await check({ version: '0.1.0', skipRegionValidation: 'true', cloudRunV2CustomEndpoint: UNKNOWN });
  });

  it('that are inherited take effect, and are checked', async () => {
    const web = await deploy(service({}, { __inherited: { deletionPolicy: 'PREVENT' } }));
    await expect(web.destroy()).rejects.toThrow('deletionPolicy forbids');
    await expect(web.plan(service({}, { __inherited: { deletionPolicy: 'prevent' } }))).rejects.toThrow(
      'gcp:deletionPolicy must be one of',
    );
  });
});

it('refuses an output given as an input, at any depth', async () => {
  await expect(deploy(v1Service({}, { metadata: { uid: 'mine' } }), 'cloudrun.Service')).rejects.toThrow(
    'metadata.uid is not a property that can be set',
  );
});

describe('secrets', () => {
  const withKey = (value, ...others) => service({ envs: [...envs(...others), { name: 'KEY', value }] });

  it('hide only their own variable, although the list has changed on the server', async () => {
    const web = await deploy(withKey(secret('hunter22'), 'A', 'B'));
    edit(
      (body) =>
        (body.template.containers[0].env = [
          { name: 'B', value: 'c' },
          { name: 'KEY', value: 'rotated' },
        ]),
    );
    expect((await web.refresh()).outputs.template.containers[0]).toMatchObject({
      image: IMAGE,
      envs: [
        { name: 'B', value: 'c' },
        { name: 'KEY', value: secret('rotated') },
      ],
    });
  });

  it.each([
    ['the value that it replaces', 'old hunter22', 'old [secret]'],
    ['an escaped value', 'x=p%40ss%20word', 'x=[secret]'],
    ['an encoded value', Buffer.from('p@ss word').toString('base64'), '[secret]'],
  ])('are cut out of an error that quotes %s', async (_what, message, shown) => {
    const web = await deploy(withKey(secret('hunter22')));
    world.emulator.inject({ method: 'PATCH', status: 400, message: `Bad ${message}, true.` });
    await expect(web.up(withKey(secret('p@ss word')))).rejects.toThrow(`Bad ${shown}, true.`);
  });

  it("are presumed in free text, in an import or a lookup of another program's resource", async () => {
    await deploy(withKey('hunter22'));
    await nextRun();
    const { state } = await managed('cloudrunv2.Service').read(SERVICE_ID);
    const found = await world.plugin.invoke('cloudrun.getService', { name: 'web', location: 'us-central1' });
    const all = await world.plugin.invoke('cloudrunv2.getServices', {});
    for (const seen of [state.inputs, state.outputs, found, all]) {
      expect(JSON.stringify(seen)).toContain('hunter22');
      expect(withoutSecrets(seen)).not.toContain('hunter22');
      expect(withoutSecrets(seen)).toContain(IMAGE);
    }
  });
});

describe('an import that the SDK announces', () => {
  const adopt = async (args) => {
    await nextRun({ project: '' });
    const web = managed('cloudrunv2.Service', 'adopted');
    const inputs = JSON.stringify({ ...args, __inherited: { project: 'my-project' } });
    await world.plugin.call('invoke', {
      Tok: 'modsmith-gcp:index:expectImport',
      Args: { type: 'modsmith-gcp:cloudrunv2/service:Service', name: 'adopted', inputs },
    });
    return web.read('us-central1/web');
  };

  it("has the program's settings and secrets from the start", async () => {
    await deploy(service({}, { description: 'Private.' }));
    const args = service({}, { name: undefined, description: secret('Private.') });
    const web = await adopt(args);
    expect(withoutSecrets(web.state)).not.toContain('Private.');
    expect(await web.plan(args)).toEqual({});
  });

  it('resets what the program removes next', async () => {
    const args = service({}, { ingress: 'INGRESS_TRAFFIC_INTERNAL_ONLY', labels: { team: 'web' } });
    await deploy(args);
    await (await adopt(args)).up(service());
    expect(stored().ingress).toBe('INGRESS_TRAFFIC_ALL');
    expect(stored().labels).not.toHaveProperty('team');
  });
});
