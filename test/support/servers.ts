// Starts real servers that are not Google's, each offline, in an empty folder and on a free loopback port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { run } from '../../generator/targets/kit/process.js';
import { requireTool } from '../../generator/targets/kit/tools/index.js';

const PASSWORD = 'not-a-secret';
const STARTUP_MS = 300_000;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const SERVERS = {
  async gitea(folder, port) {
    const config = join(folder, 'app.ini');
    const settings = `WORK_PATH = ${folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
`;
    writeFileSync(config, settings);
    const gitea = (words) => run(requireTool('gitea'), ['-c', config, ...words.split(' ')], { cwd: folder });
    await gitea('migrate');
    await gitea(
      `admin user create --admin --username dev --password ${PASSWORD} --email dev@example.com --must-change-password=false`,
    );
    const { stdout } = await gitea('admin user generate-access-token --username dev --scopes all --raw');
    const token = stdout.trim().split('\n').at(-1);
    return { args: ['-c', config, 'web'], base: '/api/v1/', token, document: '/swagger.v1.json' };
  },

  vault: (_folder, port) => ({
    args: [
      'server',
      '-dev',
      `-dev-listen-address=127.0.0.1:${port}`,
      `-dev-root-token-id=${PASSWORD}`,
      '-dev-no-store-token',
    ],
    base: '/v1/',
    token: PASSWORD,
    // It is the last thing that a development server mounts.
    ready: '/v1/secret/config',
    document: '/v1/sys/internal/specs/openapi',
    async prepare(request) {
      for (const type of ['approle', 'userpass']) await request('POST', `sys/auth/${type}`, { type });
    },
  }),

  prefect: (folder, port) => ({
    args: ['server', 'start', '--host', '127.0.0.1', '--port', String(port), '--no-ui', '--no-services'],
    env: {
      PREFECT_HOME: folder,
      DO_NOT_TRACK: '1',
      PREFECT_SERVER_ANALYTICS_ENABLED: 'false',
      PREFECT_SERVER_API_AUTH_STRING: `dev:${PASSWORD}`,
    },
    base: '/api/',
    token: `dev:${PASSWORD}`,
    authorization: `Basic ${btoa(`dev:${PASSWORD}`)}`,
    document: '/api/openapi.json',
  }),
};

/**
 * Starts `gitea`, `vault` or `prefect`. Gives its `endpoint`, a `token` (for Prefect, `user:password`), the path of
 * its OpenAPI `document`, `request(method, path, body)` for paths below the endpoint, and `stop()`.
 */
export async function startServer(name) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), `modsmith-${name}-`)), await freePort()];
  const server = await SERVERS[name](folder, port);
  const { token, authorization = `Bearer ${token}` } = server;
  const endpoint = `http://127.0.0.1:${port}${server.base}`;
  const log = openSync(join(folder, 'server.log'), 'w');
  const child = spawn(requireTool(name), server.args, {
    cwd: folder,
    env: { ...process.env, HOME: folder, ...server.env },
    stdio: ['ignore', log, log],
  });
  const ended = once(child, 'exit');
  async function request(method, path, body) {
    const headers = { authorization, ...(body !== undefined && { 'content-type': 'application/json' }) };
    const reply = await fetch(new URL(path, endpoint), { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    const isJson = text && reply.headers.get('content-type')?.includes('json');
    return { status: reply.status, body: isJson ? JSON.parse(text) : text };
  }
  async function stop() {
    child.kill('SIGKILL');
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }
  const deadline = Date.now() + STARTUP_MS;
  while ((await request('GET', server.ready ?? server.document).catch(() => ({}))).status !== 200) {
    if (child.exitCode !== null || Date.now() > deadline) {
      const output = readFileSync(join(folder, 'server.log'), 'utf8');
      await stop();
      throw new Error(`${name} did not start:\n${output}`);
    }
    await sleep(200);
  }
  await server.prepare?.(request);
  const document = join(folder, `${name}.json`);
  writeFileSync(document, JSON.stringify((await request('GET', server.document)).body, undefined, 1));
  return { endpoint, token, document, request, stop };
}
