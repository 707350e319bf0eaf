import { beforeEach, describe, expect, test } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { ACCOUNT, job, PARENT, service } from './fixtures.js';
import { CHECK, DIFF, useModules } from './harness.js';

const [SERVICE, JOB, TOPIC] = ['cloudrunv2_service', 'cloudscheduler_job', 'pubsub_topic'];

describeWith(['python'], 'Ansible modules', () => {
  const lab = useModules({ emulator: { pageSize: 2, requireToken: true } });
  beforeEach(() => lab.emulator.reset());

  test("return google.cloud's shapes", async () => {
    expect(await lab.changes(JOB, job())).toMatchObject({
      name: 'tick',
      timeZone: 'Etc/UTC',
      state: 'ENABLED',
    });
    expect((await lab.succeeds(`${JOB}_info`, { region: 'us-central1' })).resources).toMatchObject([
      { name: `${PARENT}/jobs/tick` },
    ]);
    const { invocation: _, ...deleted } = await lab.succeeds(JOB, { ...job(), state: 'absent' });
    expect(deleted).toEqual({ changed: true });
  });

  test('list every page, and nothing for a name that does not exist', async () => {
    const names = ['aaa', 'bbb', 'ccc', 'ddd', 'eee'];
    for (const name of names) await lab.succeeds(TOPIC, { name });
    const { resources } = await lab.succeeds(`${TOPIC}_info`, {});
    expect(resources.map((topic) => topic.resource_id).sort()).toEqual(
      names.map((name) => `projects/my-project/topics/${name}`),
    );
    expect(await lab.succeeds(`${TOPIC}_info`, { name: 'zzz' })).toMatchObject({
      changed: false,
      resources: [],
    });
  });

  test('take a registered result for a reference, also in check mode', async () => {
    for (const mode of [CHECK, {}]) {
      const topic = await lab.succeeds(TOPIC, { name: 'news', project: 'other-project', ...mode });
      const options = {
        ...job(),
        http_target: null,
        pubsub_target: { topic_name: topic, data: 'aGk=' },
        ...mode,
      };
      expect((await lab.succeeds(JOB, options)).pubsubTarget.topicName).toBe(
        'projects/other-project/topics/news',
      );
      const grant = { topic, role: 'roles/viewer', member: 'allUsers', ...mode };
      expect(await lab.succeeds(`${TOPIC}_iam_member`, grant)).toMatchObject({ changed: true });
    }
    const unnamed = { name: 'tick', pubsub_target: { topic_name: { resources: [] } } };
    expect(await lab.fails(JOB, unnamed)).toContain('pubsub_target.topic_name must be a name');
  });

  test('merge labels unless they are purged', async () => {
    await lab.changes(TOPIC, { name: 'news', labels: { a: '1', b: '2' } });
    expect((await lab.changes(TOPIC, { name: 'news', labels: { c: '3' } })).labels).toEqual({
      a: '1',
      b: '2',
      c: '3',
    });
    await lab.isQuiet(TOPIC, { name: 'news', purge_labels: true });
    await lab.isQuiet(TOPIC, { name: 'news', labels: {}, purge_labels: false });
    const { labels, diff } = await lab.changes(TOPIC, {
      name: 'news',
      labels: { a: '1' },
      purge_labels: true,
    });
    expect([labels, diff.before.labels, diff.after.labels]).toEqual([
      { a: '1' },
      { a: '1', b: '2', c: '3' },
      { a: '1' },
    ]);
  });

  test.each([
    ['us-east1', { GCP_REGION: 'us-east1' }],
    ['us-east1-b', { GCP_REGION: '', GOOGLE_REGION: '', GCP_ZONE: 'us-east1-b' }],
  ])('put a cluster that names no location in the default %s', async (location, env) => {
    expect(await lab.succeeds('container_cluster', { name: 'main', ...CHECK }, env)).toMatchObject({
      resource_id: `projects/my-project/locations/${location}/clusters/main`,
    });
  });

  test('name an immutable field, and write nothing', async () => {
    const cluster = { name: 'main', location: 'us-central1-a', node_config: { machine_type: 'e2-small' } };
    await lab.changes('container_cluster', cluster);
    const message = await lab.fails('container_cluster', {
      ...cluster,
      node_config: { machine_type: 'e2-medium' },
    });
    expect(message).toContain('node_config.machine_type cannot be changed');
    expect(lab.writes()).toHaveLength(1);
  });

  test('need required fields only where the resource lacks them', async () => {
    expect(await lab.fails(JOB, { name: 'tick' })).toContain(
      'needs exactly one of pubsub_target, http_target',
    );
    await lab.changes(JOB, job({ oidc_token: { service_account_email: ACCOUNT }, oauth_token: {} }));
    await lab.isQuiet(JOB, { name: 'tick', http_target: { oauth_token: {} } });
    expect(await lab.fails(JOB, { name: 'tick', pubsub_target: { data: 'aGk=' } })).toBe(
      'pubsub_target.topic_name is required',
    );
    expect(await lab.fails(JOB, { name: 'tick', http_target: {} })).toContain('needs exactly one of');
    expect(lab.writes()).toHaveLength(1);
  });

  test('can leave an operation running, and a later task waits for it', async () => {
    lab.emulator.inject({ method: 'POST', polls: 5 });
    const started = await lab.succeeds(SERVICE, { ...service(), wait: false });
    expect(started).toMatchObject({
      changed: true,
      reconciling: true,
      operation_name: expect.stringContaining('/operations/'),
    });
    expect(await lab.succeeds(SERVICE, service())).toMatchObject({
      changed: false,
      terminalCondition: { state: 'CONDITION_SUCCEEDED' },
    });
  });

  test('give up at wait_timeout, naming the operation', async () => {
    lab.emulator.inject({ method: 'POST', polls: 1_000_000 });
    const message = await lab.fails(
      SERVICE,
      { ...service(), wait_timeout: 1 },
      { MODSMITH_POLL_INTERVAL_MS: '300' },
    );
    expect(message).toMatch(/^The task timed out after 1s while waiting for operation projects\/\S+/);
  });

  describe('authenticate', () => {
    const WITHOUT_TOKEN = { GCP_AUTH_KIND: '', GCP_ACCESS_TOKEN: '' };
    const key = () => lab.emulator.serviceAccountKey();
    const keyFile = (text = key()) => `${scratchRoot({ 'key.json': text })}/key.json`;

    test.each([
      ['a key file', () => [{ auth_kind: 'serviceaccount', service_account_file: keyFile() }]],
      [
        'a key file in UTF-16',
        () => [{ service_account_file: keyFile(Buffer.from(`\ufeff${key()}`, 'utf16le')) }],
      ],
      ['a key as text', () => [{ service_account_contents: key() }]],
      ['a key as a dictionary', () => [{ service_account_contents: JSON.parse(key()) }]],
      ['a key in the environment', () => [{}, { GCP_SERVICE_ACCOUNT_CONTENTS: key() }]],
      [
        'default credentials',
        () => [{ auth_kind: 'application' }, { GOOGLE_APPLICATION_CREDENTIALS: keyFile() }],
      ],
    ])('with %s, masking the secrets and nothing else', async (_title, given) => {
      const [options, env] = given();
      const { client_email: email, private_key: secret } = JSON.parse(key());
      const task = {
        ...job({ oidc_token: { service_account_email: email } }),
        auth_kind: 'serviceaccount',
        ...options,
        ...DIFF,
      };
      const result = await lab.succeeds(JOB, task, { ...WITHOUT_TOKEN, ...env });
      expect(result).toMatchObject({
        resource_id: `${PARENT}/jobs/tick`,
        httpTarget: { oidcToken: { serviceAccountEmail: email } },
      });
      const { token } = lab.emulator.requests.at(-1);
      expect(token).not.toBe(lab.emulator.environment.GCP_ACCESS_TOKEN);
      expect(JSON.stringify(result)).not.toContain(token);
      expect(JSON.stringify(result)).not.toContain(secret.split('\n')[1]);
    });
  });

  describe('with the Cloud Run add-on of GKE', () => {
    const cluster = (min_master_version, more = {}) => ({
      name: 'serving',
      location: 'us-central1-a',
      min_master_version,
      addons_config: { http_load_balancing: { disabled: false }, cloudrun_config: { disabled: false } },
      ...more,
    });

    test.each(['1.23.17-gke.1700', 'latest', null])('refuse version %s after one read', async (version) => {
      const message = await lab.fails('container_cluster', cluster(version));
      expect(message).toMatch(/1\.22 or older.*set skip_cloud_run_check to true/);
      expect(lab.emulator.requests.map(({ method }) => method)).toEqual(['GET']);
    });

    test('refuse to disable load balancing before any request', async () => {
      const addons_config = { http_load_balancing: { disabled: true }, cloudrun_config: { disabled: false } };
      expect(await lab.fails('container_cluster', cluster('1.22', { addons_config }))).toContain(
        'HTTP load balancing',
      );
      expect(lab.emulator.requests).toEqual([]);
    });

    test('create on an old version, and then upgrade', async () => {
      await lab.changes('container_cluster', cluster('1.22.17-gke.7500'));
      const upgraded = await lab.changes('container_cluster', cluster('1.23.17-gke.1700'));
      expect(upgraded.currentMasterVersion).toBe('1.23.17-gke.1700');
    });

    test('judge a partial task by what the cluster already has', async () => {
      await lab.changes('container_cluster', cluster('1.23.17-gke.1700', { addons_config: null }));
      expect(await lab.fails('container_cluster', cluster(null))).toContain('1.22 or older');
    });

    test('report the failed operation in full after opting out', async () => {
      const message = await lab.fails(
        'container_cluster',
        cluster('1.23.17-gke.1700', { skip_cloud_run_check: true }),
      );
      expect(message).toMatch(
        /operation operation-\S+ failed: code \d+; Failed to create cluster.*clusterConditions/,
      );
    });
  });
});
