// Faults that users of other providers have reported.
import { beforeEach, describe, expect, test } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { ACCOUNT, IMAGE, job, PARENT, service, serviceV1, URI } from './fixtures.js';
import { CHECK, useModules } from './harness.js';

const [V2, V1, JOB] = ['cloudrunv2_service', 'cloudrun_service', 'cloudscheduler_job'];
const WEB = `${PARENT}/services/web`;
const env = (...names) => names.map((name) => ({ name, value: name.toLowerCase() }));

describeWith(['python'], 'scenarios in Ansible', () => {
  const lab = useModules();
  const live = () => lab.emulator.get('cloudrunv2', 'Service', WEB);
  const liveJob = () => lab.emulator.get('cloudscheduler', 'Job', `${PARENT}/jobs/tick`);
  const editService = (change) => lab.emulator.edit('cloudrunv2', 'Service', WEB, change);
  beforeEach(() => lab.emulator.reset());

  describe('the server adds or rewrites values', () => {
    test('removing your own annotation removes only that one', async () => {
      const annotated = (annotations) => ({ ...serviceV1(), metadata: { annotations } });
      const before = (await lab.changes(V1, annotated({ mine: 'a', kept: 'b' }))).metadata.annotations;
      expect(before).toHaveProperty(['serving.knative.dev/creator']);
      const after = (await lab.changes(V1, annotated({ mine: null }))).metadata.annotations;
      expect(Object.keys(before).filter((key) => !(key in after))).toEqual(['mine']);
    });

    test('an added cpu limit is quiet', async () => {
      await lab.changes(V2, service({ resources: { limits: { memory: '1Gi' } } }));
      expect(live().template.containers[0].resources.limits).toHaveProperty('cpu');
    });

    test('1000m is 1, and 2 is a change', async () => {
      await lab.changes(V2, service({ resources: { limits: { cpu: '1000m' } } }));
      await lab.isQuiet(V2, service({ resources: { limits: { cpu: 1 } } }));
      await lab.changes(V2, service({ resources: { limits: { cpu: 2 } } }));
    });

    test('BETA may read back as GA', async () => {
      expect(await lab.changes(V2, { ...service(), launch_stage: 'BETA' })).toMatchObject({
        launchStage: 'GA',
      });
    });

    test('an added Cloud SQL mount is quiet', async () => {
      const volumes = [
        { name: 'cloudsql', cloud_sql_instance: { instances: ['my-project:us-central1:db'] } },
      ];
      await lab.changes(V2, service({ volume_mounts: [] }, { volumes }));
      expect(live().template.containers[0].volumeMounts).toMatchObject([{ mountPath: '/cloudsql' }]);
    });

    test('a Pub/Sub job has no deadline', async () => {
      const pubsub_target = { topic_name: 'news', data: 'aGk=' };
      await lab.changes(JOB, { ...job(), http_target: null, pubsub_target, attempt_deadline: '320s' });
      expect(liveJob().attemptDeadline ?? '0s').toBe('0s');
    });

    test('an added Authorization header is quiet, and declaring it too warns', async () => {
      const signed = (headers) => job({ oidc_token: { service_account_email: ACCOUNT }, headers });
      await lab.changes(JOB, signed({ A: 'b' }));
      lab.emulator.edit('cloudscheduler', 'Job', `${PARENT}/jobs/tick`, (body) => {
        body.httpTarget.headers.Authorization = 'Bearer added';
      });
      await lab.isQuiet(JOB, signed({ A: 'b' }));
      const { warnings } = await lab.succeeds(JOB, signed({ Authorization: 'mine' }));
      expect(JSON.stringify(warnings)).toContain('replaces the Authorization header');
    });
  });

  describe('unset, zero and removed', () => {
    test('zero retries is sent, and stays', async () => {
      const template = { template: { max_retries: 0, containers: [{ image: IMAGE }] } };
      await lab.changes('cloudrunv2_job', { name: 'once', location: 'us-central1', template });
      const result = await lab.changes('cloudrunv2_job', {
        name: 'once',
        location: 'us-central1',
        labels: { a: 'b' },
      });
      expect(result.template.template.maxRetries).toBe(0);
    });

    test("concurrency 0 is the server's 80", async () => {
      const result = await lab.changes(V1, serviceV1({ container_concurrency: 0 }));
      expect(result.spec.template.spec.containerConcurrency).toBe(80);
    });

    test('cpu_idle false alone is sent', async () => {
      await lab.changes(V2, service({ resources: { cpu_idle: false } }));
      expect(lab.writes()[0].body.template.containers[0].resources).toEqual({ cpuIdle: false });
    });

    test('a job stays paused until a task says otherwise', async () => {
      await lab.changes(JOB, job());
      lab.emulator.request('POST', `https://cloudscheduler.googleapis.com/v1/${PARENT}/jobs/tick:pause`, {});
      expect(await lab.changes(JOB, { ...job(), schedule: '5 * * * *' })).toMatchObject({ state: 'PAUSED' });
      const { diff, state } = await lab.changes(JOB, { ...job(), paused: false });
      expect([diff.before.paused, diff.after.paused, state]).toEqual([true, false, 'ENABLED']);
    });

    test('a description, a label and the last variable are cleared', async () => {
      await lab.changes(V2, { ...service({ env: env('A') }), description: 'old', labels: { a: 'b' } });
      const result = await lab.changes(V2, {
        ...service({ env: [] }),
        description: '',
        labels: {},
        purge_labels: true,
      });
      expect([result.description, result.labels?.a, result.template.containers[0].env]).toEqual([
        undefined,
        undefined,
        undefined,
      ]);
    });

    test('a token is added, and 3 retries become 0', async () => {
      await lab.changes(JOB, { ...job(), retry_config: { retry_count: 3, max_doublings: 2 } });
      await lab.changes(JOB, {
        name: 'tick',
        http_target: { oidc_token: { service_account_email: ACCOUNT } },
      });
      await lab.changes(JOB, { name: 'tick', retry_config: { retry_count: 0 } });
      expect(liveJob()).toMatchObject({
        httpTarget: { uri: URI, oidcToken: { serviceAccountEmail: ACCOUNT } },
      });
      expect([liveJob().retryConfig.retryCount ?? 0, liveJob().retryConfig.maxDoublings]).toEqual([0, 2]);
    });
  });

  describe('order', () => {
    test('does not matter among variables', async () => {
      await lab.changes(V2, service({ env: env('A', 'C') }));
      editService((body) => body.template.containers[0].env.reverse());
      await lab.isQuiet(V2, service({ env: env('A', 'C') }));
      await lab.isQuiet(V2, service({ env: env('C', 'A') }));
      const { diff } = await lab.changes(V2, service({ env: env('A', 'B', 'C') }));
      diff.after.template.containers[0].env.splice(1, 1);
      expect(diff.after).toEqual(diff.before);
    });

    test('matters among arguments', async () => {
      await lab.changes(V2, service({ args: ['a', 'b'] }));
      await lab.changes(V2, service({ args: ['b', 'a'] }));
    });

    test('a repeated variable is refused before any request', async () => {
      expect(await lab.fails(V2, service({ env: env('A', 'A') }))).toBe(
        'template.containers.0.env has more than one item whose name is "A"',
      );
      expect(lab.emulator.requests).toEqual([]);
    });
  });

  describe('sharing a service with gcloud', () => {
    test('its stamps are quiet, and its revision name is not sent back', async () => {
      await lab.changes(V2, service());
      const stamped = { ...live(), client: 'gcloud', clientVersion: '588.0.0' };
      stamped.template.revision = 'web-by-hand';
      expect(lab.emulator.request('PATCH', `https://run.googleapis.com/v2/${WEB}`, stamped).status).toBe(200);
      await lab.isQuiet(V2, service());
      await lab.changes(V2, service({ env: env('A') }));
      expect(lab.writes().at(-1).body.template).not.toHaveProperty('revision');
    });

    test('a changed template needs a new revision name', async () => {
      await lab.changes(V2, service({}, { revision: 'web-one' }));
      const changed = { ...service({ env: env('A') }, { revision: 'web-one' }), ...CHECK };
      expect(await lab.fails(V2, changed)).toContain('needs a new revision name');
    });
  });

  describe('conflicts', () => {
    test.each([
      [V2, service(), { labels: { a: 'b' } }, 'PATCH'],
      [V1, serviceV1(), { metadata: { labels: { a: 'b' } } }, 'PUT'],
    ])("%s keeps another writer's change", async (module, options, change, method) => {
      await lab.changes(module, options);
      const before = () => editService((body) => void (body.labels = { theirs: 'c' }));
      lab.emulator.inject({ method, before });
      await lab.changes(module, { ...options, ...change });
      expect(lab.writes().map(({ status }) => status)).toEqual([200, 409, 200]);
      expect(live().labels).toMatchObject({ a: 'b', theirs: 'c' });
    });

    test('a permanent 409 is reported at once', async () => {
      await lab.changes(V2, service());
      lab.emulator.inject({
        method: 'PATCH',
        status: 409,
        reason: 'ALREADY_EXISTS',
        message: 'taken',
        times: 'always',
      });
      expect(await lab.fails(V2, service({ args: ['a'] }))).toContain('409 ALREADY_EXISTS: taken');
      expect(lab.writes()).toHaveLength(2);
    });

    test('20 IAM members come and go in parallel', async () => {
      const grant = (member, state) =>
        lab.succeeds(`${V2}_iam_member`, { name: WEB, role: 'roles/run.invoker', member, state });
      const members = () =>
        lab.emulator.stored({ resource: 'Service' })[0].policy.bindings[0].members.toSorted();
      const many = Array.from({ length: 20 }, (_, index) => `user:u${index}@example.com`).sort();
      await lab.changes(V2, service());
      await grant('allUsers', 'present');
      await Promise.all(many.map((member) => grant(member, 'present')));
      expect(members()).toEqual(['allUsers', ...many]);
      await Promise.all(many.map((member) => grant(member, 'absent')));
      expect(members()).toEqual(['allUsers']);
    });
  });

  describe.each([
    [V2, (image) => service({ image })],
    [V1, (image) => serviceV1({ containers: [{ image }] })],
  ])('failed deploys of %s', (module, running) => {
    const BROKEN = 'us-docker.pkg.dev/my-project/app/never-ready';

    test("a failed first revision gives the server's reason, and one more run repairs it", async () => {
      const result = await lab.call(module, running(BROKEN));
      expect(result).toMatchObject({ failed: true, changed: true });
      expect(result.msg).toContain(live().terminalCondition.message);
      expect(await lab.fails(module, running(BROKEN))).not.toContain('409');
      await lab.changes(module, running(IMAGE));
    });

    test('a failed update is tried again', async () => {
      await lab.changes(module, running(IMAGE));
      await lab.fails(module, running(BROKEN));
      expect(await lab.succeeds(module, { ...running(BROKEN), ...CHECK })).toMatchObject({ changed: true });
      await lab.fails(module, running(BROKEN));
    });

    test('a new image is rolled out in place, and waited for', async () => {
      await lab.changes(module, running(IMAGE));
      const { uid } = live();
      lab.emulator.inject({ method: module === V1 ? 'PUT' : 'PATCH', polls: 6 });
      await lab.succeeds(module, running(`${IMAGE}:v2`));
      expect(live()).toMatchObject({
        uid,
        observedGeneration: '2',
        latestReadyRevision: live().latestCreatedRevision,
      });
    });
  });

  test('metadata that the server adds to a domain mapping is quiet', async () => {
    const mapping = {
      name: 'a.example.com',
      location: 'us-central1',
      metadata: { labels: { a: 'b' } },
      spec: { route_name: 'web' },
    };
    const { resource_id: id } = await lab.changes('cloudrun_domain_mapping', mapping);
    lab.emulator.edit('cloudrun', 'DomainMapping', id, (body) => void (body.metadata.labels.added = 'later'));
    await lab.isQuiet('cloudrun_domain_mapping', mapping);
  });

  describe('names', () => {
    test.each([WEB, 'locations/us-central1/namespaces/my-project/services/web'])(
      '%s stands for the id',
      async (name) => {
        await lab.changes(V2, { ...service(), name });
        await lab.isQuiet(V2, service());
      },
    );

    test('a zone is no region', async () => {
      expect(await lab.fails(V2, { ...service(), location: 'us-central1-a' })).toContain('not a zone');
      expect(await lab.fails(JOB, { ...job(), region: null }, { GCP_REGION: 'us-central1-a' })).toContain(
        'not a zone',
      );
      expect(lab.emulator.requests).toEqual([]);
    });
  });

  test('an audience equal to the URL is not starred out', async () => {
    const { httpTarget } = await lab.changes(
      JOB,
      job({ oidc_token: { service_account_email: ACCOUNT, audience: URI } }),
    );
    expect(httpTarget).toMatchObject({
      uri: URI,
      oidcToken: { audience: URI, serviceAccountEmail: ACCOUNT },
    });
  });
});
