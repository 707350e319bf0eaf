import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A loopback server for one test. `answer(request, count)` gives `{ status, headers, body }`, or null to stay silent.
 */
export async function mockServer(answer = (_request, _count) => ({})) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const request = { url: incoming.url, headers: incoming.headers, body: await text(incoming) };
    const reply = answer(request, requests.push(request));
    if (!reply) return;
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    paths: () => requests.map(({ url }) => url),
    header: (name) => requests.map(({ headers }) => headers[name]),
  };
}
