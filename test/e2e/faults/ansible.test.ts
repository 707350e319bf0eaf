import { createServer } from 'node:http';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { job, PARENT, service, serviceV1 } from '../ansible/fixtures.js';
import { useModules } from '../ansible/harness.js';

const [SERVICE, JOB, TOPIC] = ['cloudrunv2_service', 'cloudscheduler_job', 'pubsub_topic'];

/** Another server on loopback, which notes the requests that reach it. */
async function listen(answer = (response) => response.end('{}')) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, server };
}

/** Gives each reply, as a status, a body and headers, in turn. One that is `'drop'` is lost. */
const scripted = (...replies) =>
  listen((response) => {
    const reply = replies.shift() ?? [403, {}];
    if (reply === 'drop') return response.destroy();
    const [status, body, headers] = reply;
    response.writeHead(status, headers).end(JSON.stringify(body));
  });

describeWith(['python'], 'Ansible under faults', () => {
  const lab = useModules({ emulator: { requireToken: true } });
  const statuses = () => lab.emulator.requests.map(({ status }) => status);
  beforeEach(() => lab.emulator.reset());

  test('a refused connection names the address and the cause', async () => {
    const { url, server } = await listen();
    await new Promise((resolve) => server.close(resolve));
    const message = await lab.fails(JOB, { ...job(), api_endpoint: url });
    expect(message).toMatch(new RegExp(`^GET ${url}\\S+ got no reply: .*Connection refused$`));
  });

  test('two 503s are outlasted, and endless ones are not', async () => {
    lab.emulator.inject({ status: 503, times: 2 });
    await lab.succeeds(JOB, job());
    expect(statuses().slice(0, 4)).toEqual([503, 503, 404, 200]);
    lab.emulator.reset();
    lab.emulator.inject({ status: 503, times: 'always' });
    expect(await lab.call(JOB, job())).toMatchObject({ failed: true, changed: false, status_code: 503 });
    expect(statuses()).toHaveLength(10);
  });

  test('a Retry-After beyond the time limit ends the task, and a shorter one is obeyed', async () => {
    lab.emulator.inject({ status: 429, retryAfter: 3600 });
    expect(await lab.fails(JOB, job())).toContain('429');
    const times = [];
    const before = () => times.push(Date.now());
    lab.emulator.inject({ status: 429, retryAfter: 1, before });
    lab.emulator.inject({ method: 'POST', before });
    await lab.succeeds(JOB, job());
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);
  });

  describe.each([
    [SERVICE, service(), { labels: { a: 'b' } }],
    ['cloudrun_service', serviceV1(), { metadata: { labels: { a: 'b' } } }],
    [JOB, { ...job(), paused: true }, { description: 'new', paused: false }],
    [TOPIC, { name: 'news' }, { labels: { a: 'b' } }],
    [
      'container_cluster',
      { name: 'main', location: 'us-central1-a', min_master_version: '1.30' },
      { min_master_version: '1.31' },
    ],
  ])('%s', (module, options, change) => {
    const steps = [options, { ...options, ...change }, { ...options, state: 'absent' }];
    const converge = async (disturb) => {
      for (const [index, step] of steps.entries()) {
        disturb(index);
        expect(await lab.succeeds(module, step), `step ${index}`).toMatchObject({ changed: true });
        lab.emulator.clearFaults();
        lab.emulator.setChaos(undefined);
        expect(lab.emulator.stored()).toHaveLength(step.state ? 0 : 1);
        expect(JSON.stringify(lab.emulator.stored())).not.toMatch(
          /"reconciling":true|PROVISIONING|RECONCILING/,
        );
        await lab.isQuiet(module, step);
      }
    };

    test.each([0, 1])('converges when the reply to write %i of each verb is lost', (skip) =>
      converge(() => {
        for (const method of ['POST', 'PUT', 'PATCH', 'DELETE'])
          lab.emulator.inject({ method, skip, drop: 'reply' });
      }),
    );

    test.each([1, 2, 3])('converges when a fifth of requests fail, with seed %i', async (seed) => {
      await converge((step) => lab.emulator.setChaos({ rate: 0.2, seed: seed * 10 + step, retryAfter: 0 }));
    });
  });

  test('a grant whose reply is lost is reported as a change', async () => {
    await lab.succeeds(TOPIC, { name: 'news' });
    lab.emulator.inject({ path: 'setIamPolicy', drop: 'reply' });
    await lab.changes(`${TOPIC}_iam_member`, { topic: 'news', role: 'roles/viewer', member: 'allUsers' });
  });

  test('a failed operation is reported with its name, code and message', async () => {
    lab.emulator.inject({ method: 'POST', operationError: { code: 9, message: 'no quota left' } });
    expect(await lab.fails(SERVICE, service())).toMatch(
      /operation projects\/\S+\/operations\/\S+ failed: code 9; no quota left/,
    );
  });

  test('a token that expires during a wait is renewed', async () => {
    lab.emulator.inject({ method: 'POST', path: 'services', polls: 5 });
    lab.emulator.inject({ path: 'operations', skip: 1, before: () => lab.emulator.expireTokens() });
    const key = { auth_kind: 'serviceaccount', service_account_contents: lab.emulator.serviceAccountKey() };
    await lab.succeeds(SERVICE, { ...service(), ...key });
    expect(statuses().filter((status) => status === 401)).toHaveLength(1);
  });

  test('a redirect is not followed', async () => {
    const other = await listen();
    lab.emulator.inject({ status: 307, location: other.url });
    expect(await lab.fails(JOB, job())).toContain('redirects are not followed');
    expect(other.requests).toEqual([]);
  });

  test("an operation's name cannot lead to another server", async () => {
    const other = await listen();
    const api = await scripted([404, {}], [200, { name: `${other.url}op`, selfLink: other.url }]);
    await lab.fails(SERVICE, { ...service(), api_endpoint: api.url });
    expect([api.requests.length, other.requests.length]).toEqual([3, 0]);
  });

  test('nor can a page token', async () => {
    const other = await listen();
    const api = await scripted([200, { nextPageToken: `${other.url}?a&b` }], [200, {}]);
    await lab.succeeds(`${TOPIC}_info`, { api_endpoint: api.url });
    expect([api.requests[1].url, other.requests]).toEqual([
      `/projects/my-project/topics?pageToken=${encodeURIComponent(`${other.url}?a&b`)}`,
      [],
    ]);
  });

  test('nor a redirect from the token service', async () => {
    const other = await listen();
    const tokens = await listen((response) => response.writeHead(307, { location: other.url }).end());
    const key = { ...JSON.parse(lab.emulator.serviceAccountKey()), token_uri: tokens.url };
    const task = { ...job(), auth_kind: 'serviceaccount', service_account_contents: key };
    expect(await lab.fails(JOB, task)).toMatch(/^Cannot get an access token: .*redirects/);
    expect(other.requests).toEqual([]);
  });

  test("a web server's 404 does not pass for an absent resource", async () => {
    const api = await listen((response) => response.writeHead(404).end('<html>No such host here</html>'));
    const task = { ...job(), state: 'absent', api_endpoint: api.url };
    expect(await lab.fails(JOB, task)).toContain('404: No such host here');
  });

  test('names are escaped, and .netrc does not replace the token', async () => {
    const api = await listen((response) => response.end('{"name":"topic"}'));
    const NETRC = `${scratchRoot({ netrc: 'default login me password mine' })}/netrc`;
    await lab.succeeds(
      `${TOPIC}_info`,
      { name: 'a%2F+b', project: 'p?x=#y', api_endpoint: api.url },
      { NETRC },
    );
    expect(api.requests).toMatchObject([
      {
        url: '/projects/p%3Fx%3D%23y/topics/a%252F%2Bb',
        headers: { authorization: expect.stringMatching(/^Bearer /) },
      },
    ]);
    expect(await lab.fails(`${JOB}_info`, { project: '..' })).toContain('cannot be put in a URL');
    expect(await lab.fails(JOB, { ...job(), name: `${PARENT}/jobs/a/b` })).toContain(
      'neither a short id nor a path',
    );
  });

  test('a page in place of JSON is reported as no answer to the request', async () => {
    const api = await listen((response) => response.end('<html><p>Sign in to the network</p></html>'));
    expect(await lab.fails(JOB, { ...job(), api_endpoint: api.url })).toMatch(
      /jobs\/tick: the reply does not hold what was asked for; check the endpoint and any proxy$/,
    );
  });
});
