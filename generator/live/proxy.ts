// Stands on loopback between the tools and a real server, so that every request passes through one function.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Call, Reply } from './transport.js';

const OF_THE_CONNECTION = /^(host|connection|keep-alive|transfer-encoding|content-length|accept-encoding)$/;
const WITH_URLS = /^(link|(content-|operation-)?location)$/;

const passedOn = (headers: IncomingMessage['headers']) =>
  Object.entries(headers).flatMap(([name, value]) =>
    OF_THE_CONNECTION.test(name) ? [] : [[name, String(value)] as const],
  );

export interface Proxy {
  /** What the tools get in place of the real endpoint. */
  endpoint: string;
  close(): void;
}

/**
 * Each path begins with a secret, since any local process can reach the port, and what passes gets the credential.
 * The real host comes next, since a regional endpoint has several. `answer` sees no secret, and must not throw.
 */
export async function startProxy(endpoint: string, answer: (call: Call) => Promise<Reply>): Promise<Proxy> {
  const scheme = endpoint.slice(0, endpoint.indexOf('//') + 2);
  const entrance = `/${randomUUID()}/`;
  const base = () => `http://127.0.0.1:${port}${entrance}`;
  const throughProxy = (url: string) => (url.startsWith(scheme) ? base() + url.slice(scheme.length) : url);
  async function relay(request: IncomingMessage): Promise<Reply> {
    if (!request.url?.startsWith(entrance)) return { status: 403, headers: {}, body: '' };
    const direct = (written: string) =>
      written.replaceAll(base(), scheme).replaceAll(encodeURIComponent(base()), encodeURIComponent(scheme));
    const url = scheme + direct(request.url.slice(entrance.length));
    const headers = Object.fromEntries(passedOn(request.headers));
    const reply = await answer({
      method: request.method ?? '',
      url,
      headers,
      body: direct(await text(request)),
    });
    const moved = (link: string) => (URL.canParse(link, url) ? throughProxy(new URL(link, url).href) : link);
    const rewritten = passedOn(reply.headers).map(([name, value]) => {
      if (!WITH_URLS.test(name)) return [name, value];
      return [name, name === 'link' ? value.replace(/(?<=<)[^>]*/g, moved) : moved(value)];
    });
    return { ...reply, headers: Object.fromEntries(rewritten) as Reply['headers'] };
  }
  const server = createServer((request, response) => {
    relay(request)
      .then(({ status, headers, body }) =>
        status ? response.writeHead(status, headers).end(body) : response.destroy(),
      )
      .catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { endpoint: throughProxy(endpoint), close: () => server.close().closeAllConnections() };
}
