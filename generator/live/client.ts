// Sends the core's requests to a real server.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  addressOf,
  fillEndpoint,
  isObject,
  jsonText,
  parseJson,
  RETRIES,
  retryRuleFor,
} from '../core/index.js';
import type { ErrorReply, Head, Identity, Request, RetryRule } from '../core/index.js';
import type { Secrets } from './secrets.js';
import { succeeded, type Call, type Reply, type Transport } from './transport.js';

export interface Exchange {
  call: Call;
  reply: Reply;
}

const MOST_ATTEMPTS = 6;
const LONGEST_EXCERPT = 300;

const excerpt = (text: string): string =>
  text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text;

/** The property may lie in an envelope. */
function narrowed(text: string, key: string | undefined): string {
  const body = parseJson(text);
  if (key === undefined || !isObject(body)) return text;
  const owner = [body, ...Object.values(body)].find((one) => isObject(one) && Object.hasOwn(one, key));
  return isObject(owner) ? `{${jsonText(key)}:${jsonText(owner[key])}, …}` : `{no ${jsonText(key)}}`;
}

/** A reply as rules about errors see it. */
export function errorOf({ status, body }: Reply): ErrorReply {
  const reasons = [...body.matchAll(/"(?:status|reason)":\s*"(\w+)"/g)].map(([, reason = '']) => reason);
  return { status, reasons, message: body, body: parseJson(body) ?? {} };
}

export const headOf = ({ call, reply }: Exchange): Head => ({
  status: reply.status,
  url: call.url,
  header: (name) => reply.headers[name] ?? '',
});

/** The server answered, and not as was hoped. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly exchange: Exchange,
  ) {
    super(message);
  }
}

export class Client {
  constructor(
    readonly transport: Transport,
    readonly endpoint: string,
    /** The definition's own, with which URLs in replies may begin. */
    readonly baseUrl: string,
    readonly secrets: Secrets,
    private readonly waits = true,
  ) {}

  callFor(request: Request, identity: Identity): Call {
    const [endpoint, baseUrl] = [fillEndpoint(this.endpoint, identity), fillEndpoint(this.baseUrl, identity)];
    const { verb: method, body, headers } = request;
    return {
      method,
      url: addressOf(request, endpoint, baseUrl)[1],
      headers: {
        accept: 'application/json',
        'user-agent': 'modsmith',
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: body ? jsonText(body) : '',
    };
  }

  /** A 500 is not retried, since servers also answer so to a value that they cannot take. */
  async send(call: Call, retryOn: RetryRule[] = [], isRepeatable = true): Promise<Exchange> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.transport(call);
      const mayHaveArrived = reply.status === 0 || reply.status >= 500;
      const mayPass =
        reply.status === 0 ? attempt < 2 : reply.status !== 500 && retryRuleFor(retryOn, errorOf(reply)).rule;
      if (!mayPass || (mayHaveArrived && !isRepeatable) || attempt === MOST_ATTEMPTS) return { call, reply };
      await this.pause(attempt, Number(reply.headers['retry-after']) || 0);
    }
  }

  async pause(round: number, atLeastSeconds = 0): Promise<void> {
    const { firstPoll, longestPoll, longestRetry } = RETRIES.seconds;
    const first = Number(process.env.MODSMITH_POLL_INTERVAL_MS) / 1000 || firstPoll;
    const seconds = Math.max(
      Math.min(first * 1.5 ** (round - 1), longestPoll),
      Math.min(atLeastSeconds, longestRetry),
    );
    if (this.waits) await sleep(seconds * 1000);
  }

  /** On one line, without secrets. With `key`, each body is cut down to that property. */
  describe({ call, reply }: Exchange, key?: string): string {
    const shown = (text: string) =>
      excerpt(
        this.secrets
          .hide(text)
          .replace(/[\s\p{Cc}]+/gu, ' ')
          .trim(),
      );
    const [sent, got] = [narrowed(call.body, key), succeeded(reply) ? narrowed(reply.body, key) : reply.body];
    const parts = [call.method, shown(call.url.replace(this.endpoint, '')), shown(sent), '->'];
    return [...parts, reply.status || 'no reply:', shown(got)].filter(Boolean).join(' ');
  }

  refusal(exchange: Exchange, why?: string): Refusal {
    return new Refusal([why, this.describe(exchange)].filter(Boolean).join(': '), exchange);
  }
}
