import { createServer } from 'node:net';
import { describe, expect, it, vi } from 'vitest';
import { Managed } from './support/managed.js';
import { usePlugin } from './support/plugin.js';
import { JOB_ID, PLACE, schedulerJob, service, SERVICE_ID } from './support/programs.js';

const world = usePlugin();
const managed = (type) => new Managed(world, type);
const web = (options?) => new Managed(world, 'cloudrunv2.Service', 'web', options);
const statuses = () => world.writes().map(({ status }) => status);

describe('the network', () => {
  const job = () => managed('cloudscheduler.Job').up(schedulerJob());

  it('retries transient errors, within a limit', async () => {
    world.emulator.inject({ method: 'POST', status: 503, times: 2 });
    const resource = await job();
    expect(statuses()).toEqual([503, 503, 200]);
    world.emulator.inject({ method: 'DELETE', status: 429, times: 'always' });
    await expect(resource.destroy()).rejects.toThrow('429');
    expect(statuses()).toHaveLength(13);
  });

  it("finds its own create after a lost reply, and never takes someone else's", async () => {
    world.emulator.inject({ method: 'POST', drop: 'reply' });
    expect((await job()).state.id).toBe(JOB_ID);
    world.emulator.inject({ method: 'POST', status: 503 });
    await expect(managed('cloudscheduler.Job').up(schedulerJob({ schedule: '0 9 * * *' }))).rejects.toThrow(
      'ALREADY_EXISTS',
    );
  });

  it.each([
    ['every retry fails', { status: 503, times: 'always' }],
    ['the retry is refused', { status: 403 }],
    ['the retry would come too late', { status: 429, retryAfter: 1e6 }],
  ])('finds its own create after a lost reply, although %s', async (_what, fault) => {
    world.emulator.inject({ method: 'POST', drop: 'reply' });
    world.emulator.inject({ method: 'POST', ...fault });
    const resource = await managed('cloudscheduler.Job').up(schedulerJob({ name: undefined }));
    expect(world.emulator.stored().map(({ id }) => id)).toEqual([resource.state.id]);
  });

  it('finds its own create when that takes a moment to appear', async () => {
    world.emulator.inject({ method: 'POST', drop: 'reply' });
    world.emulator.inject({ method: 'GET', status: 404, times: 2 });
    expect((await job()).state.id).toBe(JOB_ID);
  });

  it('records a create that is cancelled between a lost reply and its retry', async () => {
    world.emulator.inject({ method: 'POST', drop: 'reply' });
    world.emulator.inject({ method: 'POST', status: 429, retryAfter: 600 });
    const outcome = job();
    await vi.waitFor(() => expect(statuses()).toEqual([0, 429]), { timeout: 60_000 });
    await world.plugin.call('cancel');
    expect((await outcome).state.id).toBe(JOB_ID);
  });

  it('names what may exist, if it cannot look after a lost reply', async () => {
    world.emulator.inject({ method: 'POST', drop: 'reply' });
    world.emulator.inject({ status: 503, times: 'always' });
    const resource = managed('cloudscheduler.Job');
    await expect(resource.up(schedulerJob())).rejects.toThrow(`${JOB_ID} may have been created`);
    expect(resource.state).toBeUndefined();
  });

  it('takes a refusal after a lost reply for the echo of its own write', async () => {
    const resource = await job();
    const loseThenRefuse = (match) => {
      world.emulator.inject({ ...match, drop: 'reply' });
      world.emulator.inject({ ...match, status: 400 });
    };
    loseThenRefuse({ path: ':pause' });
    expect((await resource.up(schedulerJob({ paused: true }))).outputs.state).toBe('PAUSED');
    loseThenRefuse({ method: 'DELETE' });
    await resource.destroy();
    expect(statuses()).toEqual([200, 0, 400, 0, 400]);
  });

  it('records nothing when the operation finds the name taken', async () => {
    world.emulator.inject({ method: 'POST', operationError: { code: 6, message: 'Taken.' } });
    const resource = web();
    await expect(resource.up(service())).rejects.toThrow('code 6; Taken.');
    expect(resource.state).toBeUndefined();
  });

  it('follows no redirect, takes 403 for an error, and names an address that refuses', async () => {
    const resource = await job();
    for (const status of [302, 403]) {
      world.emulator.inject({ status, location: `${world.emulator.url}/elsewhere` });
      await expect(resource.refresh()).rejects.toThrow(`: ${status}`);
    }
    const closed = await startAndClose();
    await world.plugin.configure({ cloudSchedulerCustomEndpoint: closed });
    await expect(resource.refresh()).rejects.toThrow(new RegExp(`${closed}/projects.*ECONNREFUSED`));
  });

  it('gets a new token when one has expired', async () => {
    await world.plugin.configure({ credentials: world.emulator.serviceAccountKey() });
    const resource = await job();
    world.emulator.expireTokens();
    await resource.destroy();
    expect(
      world
        .writes()
        .filter(({ method }) => method === 'DELETE')
        .map(({ status }) => status),
    ).toEqual([401, 200]);
  });

  it('records a resource whose create times out or is cancelled', async () => {
    world.emulator.inject({ method: 'POST', polls: 1e6, times: 2 });
    const slow = web({ timeout: 0.001 });
    await expect(slow.up(service())).rejects.toThrow('timed out after 0.001s');
    const other = web();
    const outcome = other.up(service({}, { name: 'api' })).catch((cause) => cause);
    await vi.waitFor(() => expect(world.writes()).toHaveLength(2), { timeout: 60_000 });
    await world.plugin.call('cancel');
    expect((await outcome).message).toContain('cancelled');
    expect([slow.state.id, other.state.id]).toEqual([SERVICE_ID, `${PLACE}/services/api`]);
  });
});

/** The address of a server of ours that no longer listens. */
async function startAndClose() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  await new Promise((resolve) => server.close(resolve));
  return url;
}

describe('rules and failed operations', () => {
  const cluster = (rest) => ({
    name: 'serving',
    location: 'us-central1-a',
    initialNodeCount: 1,
    addonsConfig: { cloudrunConfig: { disabled: false } },
    ...rest,
  });

  it('refuses the add-on before any request, but allows a later upgrade', async () => {
    const resource = managed('container.Cluster');
    await expect(resource.up(cluster({ minMasterVersion: '1.27' }))).rejects.toThrow(
      /1\.22 or older.*set skipCloudRunCheck to true/,
    );
    expect(world.emulator.requests).toEqual([]);
    await resource.up(cluster({ minMasterVersion: '1.22.17-gke.7500' }));
    await resource.up(cluster({ minMasterVersion: '1.23.17-gke.1700' }));
    expect(await resource.pending()).toEqual({});
    const imported = await managed('container.Cluster').read(resource.state.id);
    expect(await imported.plan(imported.state.inputs)).toEqual({});
  });

  it('reports the whole failure, and then replaces the broken cluster', async () => {
    const resource = managed('container.Cluster');
    await expect(resource.up(cluster({ skipCloudRunCheck: true }))).rejects.toThrow(
      /operation operation-\S+ failed: code \d+; Failed to create cluster.*clusterConditions/,
    );
    await resource.up(cluster({ minMasterVersion: '1.22.17-gke.7500' }));
    expect(world.writes().map(({ method }) => method)).toEqual(['POST', 'DELETE', 'POST']);
  });
});
