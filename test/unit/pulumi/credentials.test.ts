// Whom the plugin acts as, who pays, and whom it trusts, against mocks on loopback.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratchRoot } from '../../support/root.js';
import { mockServer } from './support/mock-server.js';
import { usePlugin } from './support/plugin.js';

const TLS = join(import.meta.dirname, '../../fixtures/tls');
const REPLY = { name: 'projects/my-project/topics/ticks', access_token: 'fetched', expires_in: 3600 };

const world = usePlugin();
const keyFor = (url, rest = {}) =>
  JSON.stringify({ ...JSON.parse(world.emulator.serviceAccountKey()), token_uri: `${url}/token`, ...rest });

async function lookUp(url, settings, { plugin = world.plugin, __inherited = undefined } = {}) {
  await plugin.configure({ pubsubCustomEndpoint: `${url}/v1/`, ...settings });
  return plugin.invoke('pubsub.getTopic', { name: 'ticks', __inherited });
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

it('reads an access token from a file, and never sends a path', async () => {
  const server = await mockServer(() => ({ body: REPLY }));
  const folder = scratchRoot({ token: 'from-file\n' });
  await lookUp(server.url, { accessToken: join(folder, 'token') });
  await expect(lookUp(server.url, { accessToken: join(folder, 'none') })).rejects.toThrow(
    'names a file that cannot be read',
  );
  expect(server.header('authorization')).toEqual(['Bearer from-file']);
});

it("does not charge a credentials file's quota project, and gives the request's reason", async () => {
  const server = await mockServer(() => ({ body: REPLY }));
  await lookUp(server.url, {
    credentials: keyFor(server.url, { quota_project_id: 'payer' }),
    requestReason: 'audit',
  });
  const { headers } = server.requests.at(-1);
  expect(headers).not.toHaveProperty('x-goog-user-project');
  expect(headers).toMatchObject({ authorization: 'Bearer fetched', 'x-goog-request-reason': 'audit' });
});

it('acts as an inherited service account in just the calls that name it', async () => {
  const expireTime = new Date(Date.now() + 3600_000).toISOString();
  const server = await mockServer(() => ({ body: { ...REPLY, accessToken: 'robot', expireTime } }));
  const plugin = await world.startPlugin({
    GOOGLE_IAM_CREDENTIALS_CUSTOM_ENDPOINT: server.url,
    GOOGLE_CLOUD_QUOTA_PROJECT: 'payer',
  });
  await lookUp(
    server.url,
    { accessToken: 'caller' },
    { plugin, __inherited: { impersonateServiceAccount: 'robot' } },
  );
  await plugin.invoke('pubsub.getTopic', { name: 'ticks' });
  expect(server.header('authorization')).toEqual(['Bearer caller', 'Bearer robot', 'Bearer caller']);
  expect(server.header('x-goog-user-project').at(-1)).toBe('payer');
});

it('trusts the authority in SSL_CERT_FILE, for tokens too, and through a proxy', async () => {
  const [cert, key] = ['crt', 'key'].map((ending) => readFileSync(join(TLS, `loopback.${ending}`)));
  const port = await listening(
    createServer({ cert, key }, (_request, response) =>
      response.setHeader('content-type', 'application/json').end(JSON.stringify(REPLY)),
    ),
  );
  let tunnels = 0;
  const proxy = createProxy().on('connect', (_request, socket) => {
    tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const upstream = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    socket
      .on('error', () => upstream.destroy())
      .pipe(upstream)
      .pipe(socket);
  });
  const url = `https://127.0.0.1:${port}`;
  await expect(lookUp(url, {})).rejects.toThrow('self-signed certificate');
  const plugin = await world.startPlugin({
    SSL_CERT_FILE: join(TLS, 'loopback.crt'),
    HTTPS_PROXY: `http://127.0.0.1:${await listening(proxy)}`,
    NO_PROXY: 'localhost',
  });
  expect(await lookUp(url, { credentials: keyFor(url) }, { plugin })).toMatchObject({ name: 'ticks' });
  expect(tunnels).toBe(2);
});
