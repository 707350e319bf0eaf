// Faults on demand, and at random.
import { createHash } from 'node:crypto';
import {
  amount,
  anyValue,
  choice,
  count,
  flag,
  mapOf,
  matching,
  optionalChoice,
  optionalList,
  optionalRecord,
  optionalText,
  record,
  text,
} from '../../compiler/keys/builders.js';
import { jsonText } from '../../core/index.js';
import { ApiError } from '../api/errors.js';
import { Type, type Static } from '@sinclair/typebox';

export const faultSchema = record('What happens to the next matching requests.', {
  method: optionalText('Only requests with this verb.'),
  path: optionalText('Only requests whose path holds this text.'),
  bodyContains: optionalText('Only requests whose body holds this text.'),
  skip: count('How many matching requests to let through first.'),
  times: Type.Optional(
    Type.Unsafe<number | 'always'>({
      description: 'How many requests it strikes, or `always`. Defaults to 1.',
      if: { type: 'string' },
      then: { enum: ['always'] },
      else: { type: 'integer', minimum: 1 },
    }),
  ),
  status: Type.Optional(
    Type.Integer({ description: 'Answer with this status.', minimum: 200, maximum: 599 }),
  ),
  reason: optionalText("The error's `status`, such as ABORTED."),
  message: optionalText("The error's message."),
  errors: optionalList("The error's `errors`.", mapOf('One, with its `reason`.', Type.Unknown())),
  details: optionalList("The error's `details`.", mapOf('One, with its `@type`.', Type.Unknown())),
  body: anyValue('The whole reply, in place of an error: text as it is, and anything else as JSON.'),
  takesEffect: flag('The request takes effect although it gets this answer.'),
  retryAfter: count('The seconds to name in a Retry-After header.'),
  location: matching('^[!-~]+$', 'A Location header.'),
  drop: optionalChoice(
    ['request', 'reply'],
    'Close the connection before, or after, the request takes effect.',
  ),
  delayMs: Type.Optional(
    Type.Integer({ description: 'Wait this long first.', minimum: 0, maximum: 3_600_000 }),
  ),
  operationError: optionalRecord('Accept the write, then fail its operation or rollout.', {
    code: count('The gRPC status code.'),
    message: text('The reason.'),
  }),
  polls: count('How many polls the write takes.'),
  concurrentWrite: flag('Someone else writes just before, so that the etag in the request is stale.'),
});

/** `before` runs just before the request is answered. */
export type Fault = Static<typeof faultSchema> & { before?: () => void };

/** What the fault answers in the service's place, if anything. */
export function answerOf(fault: Fault = {}): { status: number; text: string } | undefined {
  const { status = 200, body, message = 'A fault was injected.', reason, errors, details } = fault;
  if (body !== undefined) return { status, text: typeof body === 'string' ? body : jsonText(body) };
  if (fault.status === undefined) return undefined;
  const error = { ...new ApiError(status, message, reason).body.error, errors, details };
  return { status, text: status < 300 ? '' : jsonText({ error }) };
}

const CHAOS_KINDS = ['throttle', 'unavailable', 'drop', 'lost-reply'] as const;

export const chaosSchema = record('Faults at random.', {
  rate: Type.Number({ description: 'The share of requests that fail.', minimum: 0, maximum: 1 }),
  seed: amount('The same seed fails the same requests. Defaults to 1.'),
  kinds: optionalList('The kinds to draw from. Defaults to all.', choice(CHAOS_KINDS, 'A kind of fault.')),
  retryAfter: count('The seconds that a 429 asks to wait. Defaults to 1.'),
});
export type Chaos = Static<typeof chaosSchema>;

export interface FaultSubject {
  method: string;
  path: string;
  text: string;
}

function matches(fault: Fault, request: FaultSubject): boolean {
  return (
    (fault.method?.toUpperCase() ?? request.method) === request.method &&
    request.path.includes(fault.path ?? '') &&
    request.text.includes(fault.bodyContains ?? '') &&
    // These act on writes, so a read must not use them up.
    (request.method !== 'GET' || !(fault.operationError ?? fault.polls ?? fault.concurrentWrite))
  );
}

export class Faults {
  waiting: Fault[] = [];
  private chaos: Chaos | undefined;
  private readonly attempts = new Map<string, number>();

  add(fault: Fault): void {
    this.waiting.push({ ...fault });
  }

  clear(): void {
    this.waiting = [];
  }

  setChaos(chaos: Chaos | undefined): void {
    this.chaos = chaos;
    this.attempts.clear();
  }

  /** The fault that strikes this request, which is thereby used up. */
  take(request: FaultSubject): Fault | undefined {
    for (const fault of this.waiting.filter((candidate) => matches(candidate, request))) {
      if (fault.skip) {
        fault.skip--;
        continue;
      }
      if (fault.times !== 'always') fault.times = (fault.times ?? 1) - 1;
      if (fault.times === 0) this.waiting = this.waiting.filter((other) => other !== fault);
      return fault;
    }
    return this.chaos && this.draw(this.chaos, request);
  }

  // The draw depends on the URL and on how often it was called, so parallel clients do not disturb a seed.
  private draw(
    { rate, seed = 1, kinds, retryAfter = 1 }: Chaos,
    { method, path }: FaultSubject,
  ): Fault | undefined {
    const key = `${method} ${path.replace(/\/operations\/.*/, '/operations')}`;
    const attempt = (this.attempts.get(key) ?? 0) + 1;
    this.attempts.set(key, attempt);
    const digest = createHash('sha256').update(`${seed} ${key} ${attempt}`).digest();
    if (digest.readUInt32BE(0) / 2 ** 32 >= rate) return undefined;
    const faults: Record<(typeof CHAOS_KINDS)[number], Fault> = {
      throttle: { status: 429, retryAfter },
      unavailable: { status: 503 },
      drop: { drop: 'request' },
      'lost-reply': { drop: 'reply' },
    };
    const allowed = kinds?.length ? kinds : CHAOS_KINDS;
    return faults[allowed[digest.readUInt32BE(4) % allowed.length] ?? 'unavailable'];
  }
}
