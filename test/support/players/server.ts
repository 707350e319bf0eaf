import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll } from 'vitest';

export const TLS_FOLDER = join(import.meta.dirname, '../../fixtures/tls');

/**
 * A loopback server for a suite. Its `answer({ verb, url, headers, body })` gives `{ status, headers, body }`, with `text`
 * for a body that is not JSON, or `{ drop: true }` to close the connection.
 */
export function useServer({ tls = false } = {}) {
  const [key, cert] = ['key', 'crt'].map((end) => readFileSync(join(TLS_FOLDER, `loopback.${end}`)));
  const stage = { url: '', answer: undefined };
  const server = (tls ? https : http).createServer(tls ? { key, cert } : {}, async (request, response) => {
    const { method: verb, url, headers } = request;
    const reply = await stage.answer({ verb, url, headers, body: await text(request) });
    if (reply.drop) return void request.socket.destroy();
    // Clients repeat a request by themselves if a connection that they reused is dropped.
    response.writeHead(reply.status ?? 200, { connection: 'close', ...reply.headers });
    response.end(reply.text ?? JSON.stringify(reply.body));
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    stage.url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => void server.close());
  return stage;
}
