// The runtime's HTTP client and credentials, against mocks on loopback. Waits are recorded and not slept.
import { generateKeyPairSync } from 'node:crypto';
import { gaxios } from 'google-auth-library';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Api } from '../../../templates/pulumi/runtime/api/client.js';
import { Clock } from '../../../templates/pulumi/runtime/api/clock.js';
import { Credentials } from '../../../templates/pulumi/runtime/api/credentials.js';
import { requestFor } from '../../../generator/core/index.js';
import { Remote } from '../../../templates/pulumi/runtime/lifecycle/remote.js';
import { Settings } from '../../../templates/pulumi/runtime/settings.js';
import { mockServer } from './support/mock-server.js';

const waits = vi.hoisted(() => []);
vi.mock('node:timers/promises', () => ({ setTimeout: async (wait) => void waits.push(wait) }));

beforeEach(() => {
  waits.length = 0;
  vi.stubEnv('METADATA_SERVER_DETECTION', 'none');
  for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '127.0.0.1');
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const SCOPE = 'https://www.googleapis.com/auth/shop';
const ANY = () => true;
const READ = { verb: 'GET', url: 'widgets/one' };
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

const keyFor = ({ url }) =>
  JSON.stringify({
    type: 'service_account',
    project_id: 'keys',
    client_email: 'me@keys.iam.gserviceaccount.com',
    private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    token_uri: `${url}/token`,
  });
const tokenServer = () =>
  mockServer((_request, count) => ({ body: { access_token: `token-${count}`, expires_in: 3600 } }));

function connect({ url }, own = {}, environment = {}) {
  const settings = new Settings(
    { shopCustomEndpoint: `${url}/v1/`, ...own },
    { GOOGLE_OAUTH_ACCESS_TOKEN: 'dummy', MODSMITH_RETRY_BASE_MS: '1', ...environment },
  );
  const product = {
    baseUrl: `${url}/`,
    endpointSetting: 'shopCustomEndpoint',
    endpointVariable: 'GOOGLE_SHOP_CUSTOM_ENDPOINT',
    scopes: [SCOPE],
  };
  const connection = { settings, credentials: new Credentials(settings), product, userAgent: 'test' };
  const clock = new Clock(24 * 3600, new AbortController().signal, settings.environment);
  return new Api(connection, { project: 'shop' }, clock);
}

const finish = (api, reply, url = '{{%op_id}}') =>
  new Remote({ fields: [], operation: { style: 'done', url } }, api, {}).finish({ async: true }, reply);

describe('Retry-After', () => {
  const throttling = (retryAfter, status = 429, body = {}) =>
    mockServer((_request, count) =>
      count > 1 ? {} : { status, body, headers: { 'retry-after': retryAfter } },
    );

  it.each([
    ['7', 7000],
    ['Tue, 01 Jan 2030 00:01:30 GMT', 90_000],
  ])('waits for %s', async (retryAfter, wait) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-01-01T00:00:00Z') });
    await connect(await throttling(retryAfter)).read(READ, ANY);
    expect(waits).toEqual([wait]);
  });

  it.each(['soon', '-5', 'Mon, 01 Jan 2001 00:00:00 GMT'])(
    'backs off as usual for %s',
    async (retryAfter) => {
      await connect(await throttling(retryAfter)).read(READ, ANY);
      expect(waits).toEqual([expect.closeTo(0.75, 0)]);
    },
  );

  it('holds for a write that lost a race, too', async () => {
    const api = connect(await throttling('7', 409, { error: { status: 'ABORTED' } }));
    await api.untilUncontested(() => api.read(READ, ANY));
    expect(waits).toEqual([7000]);
  });

  it('fails at once if the wait would pass the time limit', async () => {
    const server = await throttling('1000000');
    await expect(connect(server).read(READ, ANY)).rejects.toThrow('429');
    expect([server.requests.length, waits]).toEqual([1, []]);
  });
});

describe('a token that ends while an operation runs', () => {
  it('is renewed when its time is up', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const server = await mockServer((_request, count) => {
      vi.setSystemTime(Date.now() + 40 * 60_000);
      return { body: { done: count === 3 } };
    });
    await finish(connect(server, { credentials: keyFor(await tokenServer()) }), { name: 'operations/1' });
    expect(server.header('authorization')).toEqual(['Bearer token-1', 'Bearer token-1', 'Bearer token-2']);
  });

  it('is renewed each time that the server refuses it, but not without end', async () => {
    const server = await mockServer((_request, count) =>
      count === 2 || count === 4 ? { body: { done: count === 4 } } : { status: 401 },
    );
    const api = connect(server, { credentials: keyFor(await tokenServer()) });
    await finish(api, { name: 'operations/1' });
    await expect(api.read(READ, ANY)).rejects.toThrow('401');
    expect(server.header('authorization')).toEqual([1, 2, 2, 3, 3, 4].map((n) => `Bearer token-${n}`));
  });
});

describe('credentials go only to the configured endpoints', () => {
  it.each([301, 302, 307, 308])('whatever a %i names', async (status) => {
    const stranger = await tokenServer();
    const server = await mockServer(() => ({ status, headers: { location: stranger.url } }));
    await expect(connect(server).read(READ, ANY)).rejects.toThrow(`${status}`);
    const settings = [{ credentials: keyFor(server) }, { impersonateServiceAccount: 'robot@example.com' }];
    for (const own of settings) {
      const api = connect(server, own, { GOOGLE_IAM_CREDENTIALS_CUSTOM_ENDPOINT: server.url });
      await expect(api.read(READ, ANY)).rejects.toThrow('cannot authenticate');
    }
    expect(stranger.requests).toEqual([]);
  });

  it("whatever an operation's name and links are", async () => {
    const stranger = await mockServer();
    const { host, port } = new URL(stranger.url);
    const server = await mockServer(() => ({ body: { done: true } }));
    const links = { selfLink: stranger.url, targetLink: stranger.url };
    for (const name of [`${stranger.url}/x`, `//${host}/x`, `@${host}/x?y#z`])
      await finish(connect(server), { name, ...links });
    await expect(finish(connect(server), { name: '../token' })).rejects.toThrow('cannot be part of a name');
    expect(server.paths()).toEqual([
      `/v1/http%3A//127.0.0.1%3A${port}/x`,
      `/v1///127.0.0.1%3A${port}/x`,
      `/v1/%40127.0.0.1%3A${port}/x%3Fy%23z`,
    ]);
    expect(stranger.requests).toEqual([]);
  });

  it('whatever a page token holds, even if it repeats', async () => {
    const stranger = await mockServer();
    const next = `${stranger.url}/?a=b&c#d`;
    const server = await mockServer(() => ({ body: { next } }));
    const listing = { url: 'widgets', itemsPath: 'items', tokenParameter: 'page', nextTokenPath: 'next' };
    await expect(connect(server).list(listing)).rejects.toThrow('repeats a page token');
    expect(server.paths()).toEqual(['/v1/widgets', `/v1/widgets?page=${encodeURIComponent(next)}`]);
    expect(stranger.requests).toEqual([]);
  });

  it("so impersonation stays in the token's universe", async () => {
    // The request is caught before it gets a socket.
    const request = vi.spyOn(gaxios.Gaxios.prototype, 'request').mockRejectedValue(new Error('caught'));
    const own = { accessToken: 'dummy', impersonateServiceAccount: 'robot', universeDomain: 'example.test' };
    const credentials = new Credentials(new Settings(own, { GOOGLE_IAM_CREDENTIALS_CUSTOM_ENDPOINT: '' }));
    await expect(credentials.headers([SCOPE])).rejects.toThrow('caught');
    expect(request.mock.calls.map(([{ url }]) => url)).toEqual([
      'https://iamcredentials.example.test/v1/projects/-/serviceAccounts/robot:generateAccessToken',
    ]);
  });

  it('and never into a message', async () => {
    const api = connect(await mockServer(), { accessToken: '{\n"private_key": "hunter22"\n}' });
    const { message } = await api.read(READ, ANY).catch((cause) => cause);
    expect(message).toContain('accessToken');
    expect(message).not.toContain('hunter22');
  });
});

it('gives up on a token server that never answers', async () => {
  const own = { credentials: keyFor(await mockServer(() => null)), requestTimeout: '20ms' };
  await expect(connect(await mockServer(), own).read(READ, ANY)).rejects.toThrow('cannot authenticate');
});

it('escapes names in paths and queries', async () => {
  const server = await mockServer();
  const method = { verb: 'GET', url: 'widgets/{{name}}/{{%path}}?id={{name}}' };
  await connect(server).write(
    requestFor({ identity: { name: 'a/b?c#d&e=é %2e\\', path: 'x y/z:go' } }, method),
  );
  const name = 'a%2Fb%3Fc%23d%26e%3D%C3%A9%20%252e%5C';
  expect(server.paths()).toEqual([`/v1/widgets/${name}/x%20y/z%3Ago?id=${name}`]);
});

describe('impersonation', () => {
  const ROBOT = 'robot@shop.iam.gserviceaccount.com';
  const iamServer = () =>
    mockServer((_request, count) => ({
      body: { accessToken: `robot-${count}`, expireTime: new Date(Date.now() + 3600_000).toISOString() },
    }));
  const asRobot = (server, iam, own = {}) =>
    connect(
      server,
      { impersonateServiceAccount: ROBOT, ...own },
      { GOOGLE_IAM_CREDENTIALS_CUSTOM_ENDPOINT: `${iam.url}/v1/` },
    );

  it("shows the caller's token to IAM alone, and asks once for the product's scopes", async () => {
    const [server, iam] = [await mockServer(), await iamServer()];
    const api = asRobot(server, iam, { impersonateServiceAccountDelegates: '["middle@example.com"]' });
    await api.read(READ, ANY);
    await api.read(READ, ANY);
    expect(iam.paths()).toEqual([`/v1/projects/-/serviceAccounts/${ROBOT}:generateAccessToken`]);
    expect(iam.header('authorization')).toEqual(['Bearer dummy']);
    expect(JSON.parse(iam.requests[0].body)).toMatchObject({
      scope: [SCOPE],
      delegates: ['projects/-/serviceAccounts/middle@example.com'],
    });
    expect(server.header('authorization')).toEqual(['Bearer robot-1', 'Bearer robot-1']);
  });

  it('starts from a key file, and renews a refused token', async () => {
    const server = await mockServer((_request, count) => ({ status: count === 1 ? 401 : 200 }));
    const iam = await iamServer();
    await asRobot(server, iam, { credentials: keyFor(await tokenServer()) }).read(READ, ANY);
    expect(iam.header('authorization')).toEqual(['Bearer token-1', 'Bearer token-2']);
    expect(server.header('authorization')).toEqual(['Bearer robot-1', 'Bearer robot-2']);
  });

  it('never falls back to the caller', async () => {
    const error = { status: 'PERMISSION_DENIED', message: 'Not a token creator.' };
    const [server, iam] = [await mockServer(), await mockServer(() => ({ status: 403, body: { error } }))];
    await expect(asRobot(server, iam).read(READ, ANY)).rejects.toThrow(
      /cannot authenticate.*Not a token creator/,
    );
    expect(server.requests).toEqual([]);
  });
});

it.each([
  [{}, {}, undefined],
  [{ billingProject: 'payer' }, {}, undefined],
  [{ userProjectOverride: true }, {}, 'shop'],
  [{ userProjectOverride: 'true', billingProject: 'payer' }, {}, 'payer'],
  [{}, { USER_PROJECT_OVERRIDE: 'true', GOOGLE_BILLING_PROJECT: 'payer' }, 'payer'],
  [{ userProjectOverride: 'false' }, { USER_PROJECT_OVERRIDE: 'true' }, undefined],
])('with %j and %j, the billing header is %s', async (own, environment, payer) => {
  const server = await mockServer();
  await connect(server, own, environment).read(READ, ANY);
  expect(server.header('x-goog-user-project')).toEqual([payer]);
});
