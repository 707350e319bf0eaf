import { setTimeout as delay } from 'node:timers/promises';
import { RETRIES } from '../../../../generator/core/index.js';
import type { ApiError } from './errors.js';

const { seconds: SECONDS } = RETRIES;

/** In milliseconds. Transcripts are replayed with a fake in its place. */
export const time = {
  now: (): number => Date.now(),
  sleep: (wait: number, signal: AbortSignal): Promise<void> => delay(wait, undefined, { signal }),
  jitter: (wait: number): number => wait * (0.5 + Math.random() / 2),
};

function milliseconds(text: string | undefined): number | undefined {
  return text && Number(text) >= 0 ? Number(text) : undefined;
}

/** All the waiting of one step, within its time limit. */
export class Clock {
  private readonly deadline: number;
  private readonly pollInterval: number | undefined;
  /** How many milliseconds a second of the table lasts between retries. */
  private readonly scale: number;

  constructor(
    private readonly limitSeconds: number,
    private readonly cancelled: AbortSignal,
    private readonly environment: Record<string, string | undefined>,
  ) {
    this.deadline = time.now() + limitSeconds * 1000;
    this.pollInterval = milliseconds(environment.MODSMITH_POLL_INTERVAL_MS);
    this.scale = milliseconds(environment.MODSMITH_RETRY_BASE_MS) ?? 1000;
  }

  get remaining(): number {
    return this.deadline - time.now();
  }

  /** A short step that this one's time limit and cancellation do not end. */
  aftermath(): Clock {
    return new Clock(SECONDS.aftermath, new AbortController().signal, this.environment);
  }

  /** `round` counts from 1, as `attempt` does. */
  poll(round: number, awaited: string): Promise<void> {
    const growing = Math.min(SECONDS.firstPoll * 1.5 ** (round - 1), SECONDS.longestPoll);
    return this.sleep(this.pollInterval ?? growing * 1000, awaited);
  }

  backOff(attempt: number, awaited: string, atLeast = 0): Promise<void> {
    const growing = Math.min(SECONDS.firstRetry * 2 ** (attempt - 1), SECONDS.longestRetry);
    return this.sleep(Math.max(atLeast, time.jitter(growing * this.scale)), awaited);
  }

  async beforeRetry(attempt: number, cause: ApiError): Promise<void> {
    if (cause.retryAfterMs > Math.max(this.remaining, 0)) {
      cause.message += `; the server asks for a wait of ${Math.round(cause.retryAfterMs / 1000)}s, which is past the time limit`;
      throw cause;
    }
    await this.backOff(attempt, `to retry after: ${cause.message}`, cause.retryAfterMs);
  }

  async settle(seconds: number | undefined): Promise<void> {
    if (seconds) await this.sleep(seconds * this.scale, 'for the change to settle');
  }

  private async sleep(wait: number, awaited: string): Promise<void> {
    if (this.remaining <= 0)
      throw new Error(`timed out after ${this.limitSeconds}s while waiting ${awaited}`);
    await time.sleep(Math.min(wait, this.remaining), this.cancelled).catch((cause: unknown) => {
      throw new Error(`cancelled while waiting ${awaited}`, { cause });
    });
  }
}
