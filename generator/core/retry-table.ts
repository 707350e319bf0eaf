// What is retried, how often and for how long. The generator writes this table into every package.
import type { RetryRule } from './spec.js';

/** What a row of `retry_on` gets, too. */
export const USUAL_ATTEMPTS = 10;

/** The first row that matches an error decides, and a resource's `retry_on` comes before these. */
const errors: RetryRule[] = [
  { status: 429, attempts: USUAL_ATTEMPTS },
  { status: 500, attempts: USUAL_ATTEMPTS },
  { status: 502, attempts: USUAL_ATTEMPTS },
  { status: 503, attempts: USUAL_ATTEMPTS },
  // These last as long as another operation does.
  { status: 400, reason: 'resourceNotReady', attempts: 30 },
  { status: 403, reason: 'CONCURRENT_OPERATIONS_QUOTA_EXCEEDED', attempts: 30 },
  { status: 409, reason: 'operationInProgress', attempts: 30 },
  // A daily quota can have the same reason as one that is filled again each minute.
  { status: 403, message: 'per day', attempts: 1 },
  { status: 403, message: "per minute' of service", attempts: USUAL_ATTEMPTS },
  { status: 403, reason: 'rateLimitExceeded', attempts: USUAL_ATTEMPTS },
  { status: 403, reason: 'userRateLimitExceeded', attempts: USUAL_ATTEMPTS },
  { status: 403, reason: 'RATE_LIMIT_EXCEEDED', attempts: USUAL_ATTEMPTS },
];

export const RETRIES = {
  errors,
  attempts: {
    /** The connection could not be made. */
    unreachable: 3,
    /** The connection broke or timed out. */
    noReply: USUAL_ATTEMPTS,
    /** A reply that claims success does not hold what was asked for. */
    badReply: 3,
    /** Someone else wrote between our read and our write. */
    conflict: 30,
    /** The server took a write, and reads do not show it yet. */
    notYetShown: 15,
    /** Looking for the effect of a write whose reply was lost, or for an operation that answers 404. */
    inDoubt: 5,
  },
  seconds: {
    /** The wait doubles after each attempt, and up to half of it is taken off at random. */
    firstRetry: 1,
    longestRetry: 30,
    /** The wait grows by half after each poll. */
    firstPoll: 0.5,
    longestPoll: 10,
    /** A read that is sent just before a time limit still gets this long to be answered. */
    shortestRequest: 5,
    /** The time limits of the steps that a definition gives none. */
    read: 300,
    iamChange: 1200,
    /** For finding out what a failed or cancelled step has left. */
    aftermath: 30,
  },
};
