// Sends what Deployment Manager would send to Google to the emulator instead.
import { setTimeout as sleep } from 'node:timers/promises';
import { asObject, parseJson, textOf, type Values } from '../../../core/index.js';

export interface HttpRequest {
  verb: string;
  /** As the real service would see it. */
  url: string;
  headers: Record<string, string>;
  body?: Values;
}

class HttpError extends Error {
  readonly reason: string;

  constructor(
    { verb, url }: HttpRequest,
    readonly status: number,
    reply: Values,
  ) {
    const error = asObject(reply.error);
    super(`${verb} ${url} answered ${status} ${textOf(error.status)}: ${textOf(error.message)}`);
    this.reason = textOf(error.status);
  }
}

export const failedWith = (cause: unknown, status: number): cause is HttpError =>
  cause instanceof HttpError && cause.status === status;

const TRANSIENT = [429, 500, 502, 503];
const ATTEMPTS = 10;

export class Transport {
  constructor(
    private readonly emulatorUrl: string,
    readonly pauseMs: number,
  ) {}

  private async attempt(request: HttpRequest): Promise<Values> {
    const { verb, url, headers, body } = request;
    const response = await fetch(url.replace(/^https?:\/\//, `${this.emulatorUrl}/`), {
      method: verb,
      headers: { ...headers, ...(body && { 'Content-Type': 'application/json' }) },
      body: body && JSON.stringify(body),
      redirect: 'manual',
    });
    const reply = asObject(parseJson(await response.text()));
    if (!response.ok) throw new HttpError(request, response.status, reply);
    return reply;
  }

  async send(request: HttpRequest): Promise<Values> {
    if (!/^https?:\/\//.test(request.url)) throw new Error(`"${request.url}" is not a URL`);
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(request);
      } catch (cause) {
        const isTransient = !(cause instanceof HttpError) || TRANSIENT.includes(cause.status);
        if (!isTransient || attempt === ATTEMPTS) throw cause;
        await sleep(this.pauseMs * attempt);
      }
    }
  }
}
