import { jsonText, type Values } from '../../core/index.js';

const REASONS: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  409: 'ALREADY_EXISTS',
  412: 'FAILED_PRECONDITION',
  413: 'INVALID_ARGUMENT',
  429: 'RESOURCE_EXHAUSTED',
  499: 'CANCELLED',
  500: 'INTERNAL',
  501: 'UNIMPLEMENTED',
  502: 'UNAVAILABLE',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
};

/** A refusal, which reaches the client in Google's error shape. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly reason = REASONS[status] ?? 'UNKNOWN',
  ) {
    super(message);
  }

  get body(): { error: Values } {
    return { error: { code: this.status, message: this.message, status: this.reason } };
  }
}

export const invalid = (message: string): ApiError => new ApiError(400, message);

export function unknownName(name: string, at: string): ApiError {
  const place = at === '' ? '' : ` at '${at}'`;
  return invalid(`Invalid JSON payload received. Unknown name "${name}"${place}: Cannot find field.`);
}

export function wrongType(at: string, expected: string, value: unknown): ApiError {
  return invalid(`Invalid value at '${at}' (${expected}), ${jsonText(value).slice(0, 100)}`);
}

export const below = (at: string, name: string): string => (at === '' ? name : `${at}.${name}`);
