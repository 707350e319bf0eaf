import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { jsonText } from '../../core/index.js';
import { ApiError } from '../api/errors.js';
import type { Service } from '../api/service.js';
import type { Reply } from '../api/types.js';
import type { Controls, LoggedRequest } from '../types.js';
import { answerControl, CONTROL_PREFIX } from './control.js';
import { bearerOf, type Credentials } from './credentials.js';
import { answerOf, type Fault, type Faults } from './faults.js';
import { addressOf, parseBody, readText, type Address } from './incoming.js';
import { TOKEN_PATH, type Tokens } from './tokens.js';

export interface ServerParts {
  service: Service;
  faults: Faults;
  tokens: Tokens;
  credentials: Credentials;
  controls: Controls;
  /** Called for each API request, before its reply is sent. */
  onAnswered(request: LoggedRequest): void;
}

const asText = ({ status, headers, body }: Reply): Omit<Reply, 'body'> & { text: string } => ({
  status,
  headers,
  text: `${jsonText(body)}\n`,
});

function send(
  response: ServerResponse,
  { status, headers, text }: ReturnType<typeof asText>,
  fault?: Fault,
): void {
  response.writeHead(status, {
    ...headers,
    'content-type': 'application/json; charset=UTF-8',
    'content-length': Buffer.byteLength(text),
    ...(status === 401 && { 'www-authenticate': 'Bearer error="invalid_token"' }),
    ...(fault?.retryAfter !== undefined && { 'retry-after': String(fault.retryAfter) }),
    ...(fault?.location !== undefined && { location: fault.location }),
  });
  response.end(text);
}

function answerOwnRoute(
  parts: ServerParts,
  request: IncomingMessage,
  { path }: Address,
  text?: string,
): Reply {
  const { method = 'GET', headers } = request;
  // Any web page can make a browser post to loopback.
  if (headers.origin !== undefined) throw new ApiError(403, 'The emulator does not answer web pages.');
  if (path === TOKEN_PATH && method === 'POST') return parts.tokens.issue(text ?? '', headers);
  if (!path.startsWith(CONTROL_PREFIX))
    throw new ApiError(
      404,
      "Put the API's host first in the path, as in /example.googleapis.com/v1/. Nothing is forwarded.",
    );
  const { body, refusal } = parseBody(text);
  if (refusal) throw refusal;
  return answerControl(parts.controls, method, path, body);
}

async function serve(parts: ServerParts, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const method = request.method ?? 'GET';
  const address = addressOf(request.url ?? '/', request.headers.host);
  const text = await readText(request);
  if (address.host === '') return send(response, asText(answerOwnRoute(parts, request, address, text)));
  const token = bearerOf(request.headers);
  const { body, refusal: unreadable } = parseBody(text);
  const headers = parts.service.namedAmong(request.headers);
  const fault = parts.faults.take({ method, path: address.path, text: text ?? '' });
  if (fault?.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
  fault?.before?.();
  const injected = answerOf(fault);
  const isServed = fault?.drop !== 'request' && (!injected || fault?.takesEffect);
  const refusal = parts.credentials.admit(request.headers, address) ?? unreadable;
  const own =
    isServed &&
    (refusal ?? parts.service.answer({ method, ...address, headers, body, effects: fault ?? {} }));
  const reply = fault?.drop ? undefined : (injected ?? (own ? asText(own) : undefined));
  parts.onAnswered({
    method,
    ...address,
    body: body ?? null,
    status: reply?.status ?? 0,
    token,
    ...(headers && { headers }),
  });
  if (reply) send(response, reply, fault);
  else request.socket.destroy();
}

export function createHttpServer(parts: ServerParts): Server {
  const server = createServer((request, response) => {
    serve(parts, request, response).catch((failure: unknown) => {
      const error =
        failure instanceof ApiError ? failure : new ApiError(500, `The emulator failed: ${String(failure)}`);
      if (response.headersSent) response.destroy();
      else send(response, asText(error));
    });
  });
  // Clients reuse idle connections, and would meet a fault that nobody asked for if the server closed them.
  server.keepAliveTimeout = 0;
  server.on('connect', (_request, socket) => {
    socket.on('error', () => socket.destroy());
    socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n', () =>
      socket.destroy(),
    );
  });
  return server;
}
