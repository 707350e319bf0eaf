import { entry, isZero, parseJson, textOf } from '../../../../generator/core/index.js';

export const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));

export class ApiError extends Error {
  /** An earlier attempt at the same request may have taken effect. */
  followsLostAttempt = false;
  /** A web server in front of the API answered, so a 404 says nothing of the resource. */
  isFromElsewhere = false;

  /** `status` is 0 if there was no reply. `reason` is Google's status name, or the network's error code. */
  constructor(
    message: string,
    readonly status: number,
    readonly reason: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }

  /** A body that is not Google's error, such as a proxy's HTML page, is not shown. */
  static fromReply(request: string, status: number, body: string, retryAfter: string | null): ApiError {
    const error = entry(parseJson(body), 'error');
    const reason = textOf(entry(error, 'status'));
    const details = entry(error, 'details');
    const explanation =
      textOf(entry(error, 'message')) ||
      'the reply is not from a Google API; check the endpoint and the location';
    const wait = /^\d+$/.test(retryAfter ?? '')
      ? Number(retryAfter) * 1000
      : Date.parse(retryAfter ?? '') - Date.now();
    const message = `${request}: ${`${status} ${reason}`.trim()}: ${explanation}`;
    const failure = new ApiError(
      isZero(details) ? message : `${message}; details: ${textOf(details)}`,
      status,
      reason,
      wait || 0,
    );
    failure.isFromElsewhere = body.trimStart().startsWith('<');
    return failure;
  }

  get mayHaveArrived(): boolean {
    return this.status >= 500 || (this.status === 0 && !this.isUnreachable);
  }

  get isUnreachable(): boolean {
    return (
      this.status === 0 && /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$|CERT/.test(this.reason)
    );
  }
}

export const hasStatus = (cause: unknown, status: number): cause is ApiError =>
  cause instanceof ApiError && cause.status === status && !cause.isFromElsewhere;

export const isLostRace = (cause: unknown): cause is ApiError =>
  hasStatus(cause, 412) || (hasStatus(cause, 409) && cause.reason === 'ABORTED');

/** The refusal may only mean that our own earlier attempt, whose reply was lost, has done the work. */
export const isEcho = (cause: unknown): cause is ApiError =>
  cause instanceof ApiError && cause.followsLostAttempt && [400, 409, 412].includes(cause.status);
