// State that the released package wrote, and state in the shapes that `@pulumi/gcp` writes.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchRoot } from '../../support/root.js';
import { Managed } from './support/managed.js';
import { secret, usePlugin } from './support/plugin.js';
import { IMAGE, PLACE, service, SERVICE_ID, v1Service } from './support/programs.js';

describe('state from the released package', () => {
  const FOLDER = join(import.meta.dirname, '../../fixtures/released/pulumi');
  const read = (name) =>
    JSON.parse(readFileSync(join(FOLDER, name), 'utf8'), (_key, value) =>
      value?.plaintext ? secret(JSON.parse(value.plaintext)) : value,
    );
  const state = join(scratchRoot(), 'emulator.json');
  copyFileSync(join(FOLDER, 'emulator.json'), state);
  const world = usePlugin({ emulator: { state }, keepsResources: true });

  it.each(Object.entries(read('program.json')))('opens with no change: %s', async (name, { type, args }) => {
    const resource = new Managed(world, type, name);
    resource.state = read('stack.json').deployment.resources.find(({ urn }) => urn.endsWith(`::${name}`));
    const { id, outputs } = resource.state;
    expect(await resource.pending(args)).toEqual({});
    expect(resource.state).toMatchObject({ id, outputs: { ...outputs, __modsmith: expect.any(String) } });
    expect(world.writes()).toEqual([]);
  });
});

// These shapes follow the stacks that pulumi-gcp recorded with 6.67 and 7.0 for its own tests.
describe('state from @pulumi/gcp', () => {
  const world = usePlugin();
  const opened = async (type, args, inputs, outputs) => {
    const made = await new Managed(world, type, 'made').up(args);
    await world.plugin.configure();
    world.emulator.requests.length = 0;
    const resource = new Managed(world, type);
    const { id } = made.state;
    resource.state = { id, inputs: { __defaults: [], ...inputs }, outputs: { id, __meta: '{}', ...outputs } };
    return Object.assign(resource, { args });
  };
  const place = { name: 'web', location: 'us-central1', project: 'my-project' };

  it('opens an old service, with its generated name, filled-in defaults and ports as a list', async () => {
    const container = { image: IMAGE, ports: { containerPort: 9000 } };
    const args = {
      name: 'web',
      location: 'us-central1',
      labels: { team: 'a' },
      template: { containers: [container] },
    };
    const old = { image: IMAGE, ports: [{ __defaults: [], containerPort: 9000 }] };
    const web = await opened(
      'cloudrunv2.Service',
      args,
      {
        ...args,
        __defaults: ['name'],
        labels: { __defaults: [], team: 'a' },
        template: { __defaults: ['timeout'], timeout: '300s', containers: [old] },
      },
      {
        ...place,
        description: '',
        binaryAuthorization: null,
        labels: { team: 'a', theirs: 'b' },
        template: {
          timeout: '300s',
          volumes: [],
          containers: [{ ...old, name: '', envs: [], livenessProbe: null }],
        },
      },
    );
    expect(await web.plan({ ...args, name: undefined })).toEqual({});
    expect(await web.plan({ ...args, labels: undefined })).toEqual({ 'labels.team': 'delete' });
    expect(await web.pending()).toEqual({});
    await expect(web.destroy()).rejects.toThrow('deletionProtection forbids');
  });

  it("never takes the server's keys in old labels for the program's", async () => {
    const args = {
      ...place,
      name: 'example.com',
      metadata: { namespace: 'my-project' },
      spec: { routeName: 'web' },
    };
    const labels = { 'cloud.googleapis.com/location': 'us-central1' };
    const annotations = { 'serving.knative.dev/creator': 'a@example.com' };
    const metadata = { namespace: 'my-project', labels, annotations, pulumiLabels: secret(labels) };
    const spec = { routeName: 'web', certificateMode: 'AUTOMATIC', forceOverride: false };
    const mapping = await opened('cloudrun.DomainMapping', args, args, { ...args, metadata, spec });
    expect(await mapping.pending()).toEqual({});
  });

  it.each([
    ['cloudrun.IamMember', 'service', `v1/${SERVICE_ID}`, v1Service],
    ['cloudrunv2.ServiceIamMember', 'name', SERVICE_ID, service],
  ])('opens a conditional %s, and revokes just that grant', async (type, key, parent, program) => {
    await new Managed(world, `${type.split('.')[0]}.Service`).up(program());
    const grant = { role: 'roles/run.invoker', member: 'user:a@example.com' };
    await new Managed(world, type, 'other').up({ [key]: 'web', ...grant });
    const args = { [key]: 'web', ...grant, condition: { title: 'by day', expression: 'true' } };
    const outputs = { ...place, ...args, [key]: parent, condition: { ...args.condition, description: '' } };
    const member = await opened(type, args, args, outputs);
    member.state.id = `${parent}/${grant.role}/${grant.member}/by day//true`;
    expect(await member.plan()).toEqual({});
    await member.destroy();
    const policy = `https://run.googleapis.com/v2/${PLACE}/services/web:getIamPolicy?options.requestedPolicyVersion=3`;
    expect(world.emulator.request('GET', policy).body.bindings).toEqual([
      { role: grant.role, members: [grant.member] },
    ]);
  });
});
