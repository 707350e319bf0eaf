import { setTimeout as delay } from 'node:timers/promises';
import type { ApiError } from './errors.js';

const FIRST_POLL_MS = 500;
const LONGEST_POLL_MS = 10_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_FACTOR = 30;

function milliseconds(text: string | undefined): number | undefined {
  return text && Number(text) >= 0 ? Number(text) : undefined;
}

/** All the waiting of one step, within its time limit. */
export class Clock {
  private readonly deadline: number;
  private readonly pollInterval: number | undefined;
  private readonly retryBase: number;

  constructor(
    private readonly limitSeconds: number,
    private readonly cancelled: AbortSignal,
    environment: Record<string, string | undefined>,
  ) {
    this.deadline = Date.now() + limitSeconds * 1000;
    this.pollInterval = milliseconds(environment.MODSMITH_POLL_INTERVAL_MS);
    this.retryBase = milliseconds(environment.MODSMITH_RETRY_BASE_MS) ?? FIRST_RETRY_MS;
  }

  get remaining(): number {
    return this.deadline - Date.now();
  }

  poll(round: number, awaited: string): Promise<void> {
    return this.sleep(this.pollInterval ?? Math.min(FIRST_POLL_MS * 1.5 ** round, LONGEST_POLL_MS), awaited);
  }

  /** `attempt` counts from 1. */
  backOff(attempt: number, cause: ApiError): Promise<void> {
    const atLeast = cause.retryAfterMs;
    if (atLeast > 0 && atLeast > this.remaining) return Promise.reject(cause);
    const ceiling = this.retryBase * Math.min(2 ** (attempt - 1), LONGEST_RETRY_FACTOR);
    return this.sleep(
      Math.max(atLeast, ceiling * (0.5 + Math.random() / 2)),
      `to retry after: ${cause.message}`,
    );
  }

  async settle(seconds: number | undefined): Promise<void> {
    if (seconds) await this.sleep(seconds * this.retryBase, 'for the change to settle');
  }

  private async sleep(wait: number, awaited: string): Promise<void> {
    if (this.remaining <= 0)
      throw new Error(`timed out after ${this.limitSeconds}s while waiting ${awaited}`);
    await delay(Math.min(wait, this.remaining), undefined, { signal: this.cancelled }).catch(
      (cause: unknown) => {
        throw new Error(`cancelled while waiting ${awaited}`, { cause });
      },
    );
  }
}
