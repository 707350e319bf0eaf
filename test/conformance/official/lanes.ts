// A lane is a provider process and its own loopback server. It plays one case at a time.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { environmentFor } from '../../../generator/emulator/environment.js';
import { Echo } from './echo.js';
import { Engine } from './engine.js';
import { startPlugin } from './plugin.js';
import { configured, mapValues, toWire } from './values.js';

export const environmentAt = (url) => ({
  ...environmentFor(url, { products: [], extraRoutes: [] }),
  MODSMITH_POLL_INTERVAL_MS: '1',
  MODSMITH_RETRY_BASE_MS: '1',
});

/** The official provider builds some links from its endpoint. */
const OWN_LINK = /http:\/\/127\.0\.0\.1:\d+\//g;

/** A request's first segment is the host that it stands for. */
function requestOf(method, url, body) {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  const [, host, ...path] = pathname.split('/');
  const query = mapValues(Object.fromEntries(searchParams), (_, name) => searchParams.getAll(name).join());
  return {
    method,
    host,
    path: `/${path.join('/')}`,
    query,
    body: /^\s*[{[]/.test(body) ? JSON.parse(body.replace(OWN_LINK, 'https://')) : undefined,
  };
}

export async function serveEcho() {
  const stage = { echo: new Echo() };
  const server = createServer(async (request, response) => {
    const { status = 200, body } = stage.echo.answer(
      requestOf(request.method, request.url, await text(request)),
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  // It is the proxy too, so that a client which ignores its endpoint gets no further.
  server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(stage, {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Starts a step, on a server that holds this object. */
    reset: (habits, held) => (stage.echo = new Echo(habits, held)),
    close: () => (server.close(), server.closeAllConnections()),
  });
}

/** A provider block in which every endpoint is the server. `baseUrls` has the real ones, by setting. */
export function settingsAt(url, { attributes }, baseUrls) {
  const endpoints = Object.keys(attributes)
    .filter((name) => name.endsWith('_custom_endpoint'))
    .map((name) => [name, `${url}/${baseUrls[name]?.replace('https://', '') ?? `${name}/v1/`}`]);
  return { ...Object.fromEntries(endpoints), poll_interval: '1ms' };
}

function configure(plugin, { schemas, baseUrls }, url) {
  const config = configured(schemas.provider, settingsAt(url, schemas.provider, baseUrls));
  return plugin.call('Configure', { terraformVersion: '1.15.5', config: toWire(config) });
}

/** Gives `play(item, engine, stage)` for each item, in order. */
export async function inLanes(provider, count, items, play) {
  const [results, queue] = [[], items.entries()];
  const lane = async () => {
    const stage = await serveEcho();
    let plugin;
    try {
      for (const [index, item] of queue) {
        if (plugin?.isLost) plugin.stop();
        const isNew = !plugin || plugin.isLost;
        if (isNew) plugin = await startPlugin(provider.executable, environmentAt(stage.url));
        if (isNew || provider.remembersRun) await configure(plugin, provider, stage.url);
        const engine = new Engine(plugin, item.type, provider.schemas.resources[item.type]);
        results[index] = await play(item, engine, stage);
      }
    } finally {
      plugin?.stop();
      stage.close();
    }
  };
  await Promise.all(Array.from({ length: Math.min(count, Math.ceil(items.length / 4)) }, lane));
  return results;
}
