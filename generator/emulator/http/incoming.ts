// From an HTTP request to the call that the real service would have seen.
import type { IncomingMessage } from 'node:http';
import { isTooDeep } from '../../formats/mapping/paths.js';
import { parseJson, type Maybe } from '../../core/index.js';
import { ApiError, invalid } from '../api/errors.js';

const MAX_BODY_BYTES = 10 * 2 ** 20;

export interface Address {
  /** Empty for the emulator's own routes. */
  host: string;
  path: string;
  query: Record<string, string>;
}

/**
 * The real host is the first segment of the path. A client that cannot add one may instead use the emulator
 * as its proxy, with `.localhost` in place of `.googleapis.com`.
 */
export function addressOf(target: string, hostHeader = ''): Address {
  const [, authority = hostHeader, path = '', search = ''] =
    /^(?:https?:\/\/([^/?]*))?([^?]*)\??(.*)$/s.exec(target) ?? [];
  const parameters = new URLSearchParams(search);
  const query = Object.fromEntries(
    [...parameters.keys()].map((name) => [name, parameters.getAll(name).join(',')]),
  );
  const host = authority
    .toLowerCase()
    .replace(/:\d+$/, '')
    .replace(/\.localhost$/, '.googleapis.com');
  if (host.endsWith('.googleapis.com')) return { host, path, query };
  const [, first, rest = '/'] = /^\/([^/]*[.:][^/]*)(\/.*)?$/s.exec(path) ?? [];
  return first === undefined ? { host: '', path, query } : { host: first, path: rest, query };
}

/** The body's text, or undefined if it is too large. The rest is read and dropped, so that the client gets the refusal. */
export async function readText(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  return size > MAX_BODY_BYTES ? undefined : new TextDecoder().decode(Buffer.concat(chunks));
}

export function parseBody(text: string | undefined): { body?: Maybe; refusal?: ApiError } {
  if (text === undefined)
    return { refusal: new ApiError(413, `Request payload size exceeds the limit: ${MAX_BODY_BYTES} bytes.`) };
  if (text.trim() === '') return {};
  const body = parseJson(text, Infinity);
  if (body === undefined) return { refusal: invalid('Invalid JSON payload received.') };
  if (isTooDeep(body)) return { refusal: invalid('Invalid JSON payload received. Message too deep.') };
  return { body: body ?? undefined };
}
