// One exchange over HTTP. It follows no redirect, which could carry a credential elsewhere.
import { EnvHttpProxyAgent, request, type Dispatcher } from 'undici';
import { messageOf } from '../../../../generator/core/failures.js';
import { ApiError } from './errors.js';

export interface Outgoing {
  /** For messages, in place of the URL. */
  title: string;
  verb: string;
  url: string;
  headers: Record<string, string>;
  text?: string;
  milliseconds: number;
}

export interface Reply {
  status: number;
  data: string;
  headers: Headers;
}

/** As in Go, the name in capitals wins. */
const variable = (name: string) => process.env[name] || process.env[name.toLowerCase()];

export class Transport {
  private agent?: Dispatcher;

  /** `authorities` take the place of the usual ones. */
  constructor(private readonly authorities?: () => string[] | undefined) {}

  async send({ title, verb, url, headers, text, milliseconds }: Outgoing): Promise<Reply> {
    this.agent ??= new EnvHttpProxyAgent({
      httpProxy: variable('HTTP_PROXY'),
      httpsProxy: variable('HTTPS_PROXY'),
      noProxy: variable('NO_PROXY'),
      connect: { ca: this.authorities?.() },
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    const signal = AbortSignal.timeout(Math.ceil(milliseconds));
    try {
      const method = verb as Dispatcher.HttpMethod;
      const reply = await request(url, { method, headers, body: text, signal, dispatcher: this.agent });
      const pairs = Object.entries(reply.headers).map(([name, value = '']): [string, string] => [
        name,
        Buffer.from([value].flat().join(', ')).toString('latin1'),
      ]);
      return { status: reply.statusCode, data: await reply.body.text(), headers: new Headers(pairs) };
    } catch (cause) {
      const { code = '' } = cause as { code?: unknown };
      // The library's error may hold the request's headers, so only its words are kept.
      const words = signal.aborted ? 'the request timed out' : messageOf(cause) || String(code);
      throw ApiError.fromNetwork(`${title}: ${words}`, String(code));
    }
  }
}
