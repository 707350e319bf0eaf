// Reads operations and readiness. Polling itself belongs to the caller.
import type { OperationSpec, ReadySpec, ResourceSpec, Values } from './spec.js';
import { entry, getPath, isZero, textOf } from './values.js';

export interface Progress {
  state: 'pending' | 'succeeded' | 'failed';
  /** The server's explanation. */
  detail?: string;
}

/** A failure's detail names the operation and holds its whole error and conditions. */
export function operationProgress(spec: OperationSpec, operation: Values): Progress {
  const finished = spec.style === 'done' ? operation.done === true : operation.status === 'DONE';
  if (!finished) return { state: 'pending' };
  const error = entry(operation, 'error');
  if (isZero(error)) return { state: 'succeeded' };
  const extras = ['error.errors', 'error.details', ...(spec.detailPaths ?? [])]
    .filter((path) => !isZero(getPath(operation, path)))
    .map((path) => `${path}: ${textOf(getPath(operation, path))}`);
  const code = textOf(entry(error, 'code'));
  const parts = [code && `code ${code}`, textOf(entry(error, 'message')), ...extras].filter(Boolean);
  return { state: 'failed', detail: `operation ${textOf(operation.name)} failed: ${parts.join('; ')}` };
}

export function generationOf(spec: ReadySpec, object: Values): number {
  return spec.generation ? Number(textOf(getPath(object, spec.generation))) : 0;
}

/** `written` is the generation that our write returned: an older Ready is not ours. */
export function readiness(spec: ReadySpec, live: Values, written = 0): Progress {
  const observed = spec.observedGeneration
    ? Number(textOf(getPath(live, spec.observedGeneration)))
    : Infinity;
  if (observed < (written || generationOf(spec, live))) return { state: 'pending' };
  const condition = getPath(live, spec.condition ?? '');
  const [status, reason] = [textOf(getPath(condition, spec.statusField)), textOf(entry(condition, 'reason'))];
  const detail = [status, reason, textOf(entry(condition, 'message'))].filter(Boolean).join(': ');
  if (spec.readyValues.includes(status)) return { state: 'succeeded' };
  if (spec.failedValues?.includes(status)) return { state: 'failed', detail };
  return spec.readyReasons?.includes(reason) ? { state: 'succeeded' } : { state: 'pending', detail };
}

export function wasEverReady(spec: ReadySpec, live: Values): boolean {
  const marked = spec.everReady !== undefined && !isZero(getPath(live, spec.everReady));
  return marked || readiness(spec, live).state === 'succeeded';
}

export function isGone({ goneWhen }: ResourceSpec, live: Values): boolean {
  return goneWhen !== undefined && goneWhen.values.includes(textOf(getPath(live, goneWhen.path)));
}
