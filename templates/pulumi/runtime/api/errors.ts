import { messageOf } from '../../../../generator/core/failures.js';
import {
  asList,
  entry,
  errorMessageIn,
  isDoubtfullyMissing,
  isFromElsewhere,
  isZero,
  meansMissing,
  parseJson,
  RETRIES,
  retryRuleFor,
  textOf,
  type Replies,
  type RetryRule,
} from '../../../../generator/core/index.js';

const MISSING_ADVICE =
  '; if this is how the API itself reports a missing resource, describe the reply under `missing_on`';

/** The same failure, with what the user should know or do on a line after it. */
export const advising = (cause: unknown, advice: string): Error =>
  new Error(`${messageOf(cause)}\n${advice}`, { cause });

export class ApiError extends Error {
  /** Google's name for the status, such as ABORTED, and the reasons of the error's parts. */
  reasons: string[] = [];
  retryAfterMs = 0;
  /** This attempt may have taken effect. */
  mayHaveArrived = false;
  /** An earlier attempt at the same request may have. */
  followsLostAttempt = false;
  /** A web server in front of the API answered, so a 404 says nothing of the resource. */
  isFromElsewhere = false;
  /** The API says that there is no such thing. */
  isMissing = false;

  /** `status` is 0 if the API did not answer. `attempts` is how often such a failure is tried, or 0 for no limit. */
  private constructor(
    message: string,
    readonly status: number,
    public attempts: number,
  ) {
    super(message);
  }

  static fromNetwork(message: string, code: string): ApiError {
    if (/CERT|_SIGNATURE/.test(code)) return new ApiError(message, 0, 1);
    const neverConnected =
      /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|E(HOST|NET)UNREACH)$/.test(code);
    const failure = new ApiError(message, 0, RETRIES.attempts[neverConnected ? 'unreachable' : 'noReply']);
    return Object.assign(failure, { mayHaveArrived: !neverConnected });
  }

  /** A token service that is out of reach or busy. The request itself was not sent. */
  static unavailable(message: string): ApiError {
    return new ApiError(message, 0, RETRIES.attempts.unreachable);
  }

  static fromBadReply(request: string, fault = 'the reply does not hold what was asked for'): ApiError {
    const message = `${request}: ${fault}; check the endpoint and any proxy`;
    return Object.assign(new ApiError(message, 0, RETRIES.attempts.badReply), { mayHaveArrived: true });
  }

  /** A body that is not the API's, such as a proxy's HTML page, is not shown. */
  static fromReply(
    request: string,
    { status, data, headers }: { status: number; data: string; headers: Headers },
    retryOn: RetryRule[],
    replies?: Replies,
  ): ApiError {
    const [body, text] = [parseJson(data), data.trim()];
    const error = entry(body, 'error');
    const [name, details] = [textOf(entry(error, 'status')), entry(error, 'details')];
    const explanation =
      errorMessageIn(replies, text) ||
      (isFromElsewhere(replies, text)
        ? 'the reply is not from the API; check the endpoint and the location'
        : 'the server gave no reason');
    const parts = [...asList(entry(error, 'errors')), ...asList(details)];
    const reasons = [name, ...parts.map((part) => textOf(entry(part, 'reason')))];
    const facts = { status, reasons, message: explanation, body: body ?? {} };
    const { rule, fault } = retryRuleFor(retryOn, facts);
    const isMissing = meansMissing(replies, facts, text);
    const advice = !isMissing && isDoubtfullyMissing(replies, status, text) ? MISSING_ADVICE : '';
    const message = `${request}: ${`${status} ${name}`.trim()}: ${explanation}${fault}${advice}`;
    const retryAfter = headers.get('retry-after') ?? '';
    const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
    const whole = isZero(details) ? message : `${message}; details: ${textOf(details)}`;
    return Object.assign(
      new ApiError(whole, status, rule && (status === 404 || !isMissing) ? (rule.attempts ?? 0) : 1),
      {
        isMissing,
        reasons,
        retryAfterMs: wait || 0,
        mayHaveArrived: status >= 500,
        isFromElsewhere: isFromElsewhere(replies, text),
      },
    );
  }
}

export const hasStatus = (cause: unknown, status: number): cause is ApiError =>
  cause instanceof ApiError && cause.status === status && !cause.isFromElsewhere;

export const isMissing = (cause: unknown): boolean => cause instanceof ApiError && cause.isMissing;

export function unlessNotFound(cause: unknown): undefined {
  if (!isMissing(cause)) throw cause;
}

/** Someone else wrote first, or the refusal may only mean that our own lost attempt has done the work. */
export const isContested = (cause: unknown): cause is ApiError =>
  hasStatus(cause, 412) ||
  (hasStatus(cause, 409) && cause.reasons.includes('ABORTED') && cause.attempts === 1) ||
  (cause instanceof ApiError && cause.followsLostAttempt && [400, 409].includes(cause.status));
