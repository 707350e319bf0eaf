import { evaluate, ExpressionError } from './expressions.js';
import { RETRIES } from './retry-table.js';
import type { RetryRule, Value } from './spec.js';

/** What a retry rule may ask about. */
export interface ErrorReply {
  status: number;
  reasons: string[];
  message: string;
  body: Value;
}

/** The first rule that fits an error, and a note for the error's message if a rule's expression failed. */
export function ruleFor(rules: RetryRule[], reply: ErrorReply): { rule?: RetryRule; fault: string } {
  const self = { ...reply, reasons: reply.reasons.filter(Boolean) };
  let fault = '';
  const rule = rules.find(({ status = reply.status, reason, message = '', when }) => {
    const fits =
      status === reply.status &&
      (!reason || reply.reasons.includes(reason)) &&
      reply.message.toLowerCase().includes(message.toLowerCase());
    try {
      return fits && (!when || evaluate(when, { self }) === true);
    } catch (cause) {
      if (!(cause instanceof ExpressionError)) throw cause;
      fault = ` (retry_on: ${cause.message})`;
      return false;
    }
  });
  return { rule, fault };
}

export const retryRuleFor = (own: RetryRule[], reply: ErrorReply) =>
  ruleFor([...own, ...RETRIES.errors], reply);
