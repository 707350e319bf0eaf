// Reads operations and readiness. Polling itself belongs to the caller.
import type { OperationSpec, ReadySpec, ResourceSpec, StateTest, Values } from './spec.js';
import { entry, getPath, isZero, textOf } from './values.js';

export interface Progress {
  state: 'pending' | 'succeeded' | 'failed';
  /** Why it failed, or what is still awaited. */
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

export function generationOf(spec: ReadySpec | undefined, object: Values): number {
  return spec?.generation ? Number(textOf(getPath(object, spec.generation))) : 0;
}

/** `written` is the generation that our write returned: an older Ready is not ours. */
export function readiness(spec: ReadySpec, live: Values, written = 0): Progress {
  const condition = getPath(live, spec.condition ?? '');
  const [status, reason] = [textOf(getPath(condition, spec.statusField)), textOf(entry(condition, 'reason'))];
  const detail = [status, reason, textOf(entry(condition, 'message'))].filter(Boolean).join(': ');
  const hasFailed = spec.failedValues?.includes(status) === true;
  const wanted = written || generationOf(spec, live);
  if (spec.observedGeneration && Number(textOf(getPath(live, spec.observedGeneration))) < wanted) {
    // A rollout that fails leaves the observed generation at the last one that served.
    const hasStopped =
      spec.reconciling && !getPath(live, spec.reconciling) && generationOf(spec, live) >= wanted;
    if (hasFailed && hasStopped) return { state: 'failed', detail };
    return { state: 'pending', detail: `${spec.observedGeneration} to reach ${wanted}` };
  }
  if (spec.readyValues.includes(status)) return { state: 'succeeded' };
  if (hasFailed) return { state: 'failed', detail };
  if (spec.readyReasons?.includes(reason)) return { state: 'succeeded' };
  const path = [spec.condition, spec.statusField].filter(Boolean).join('.');
  return {
    state: 'pending',
    detail: `${path} to be ${spec.readyValues.join(' or ')} (it is ${detail || 'absent'})`,
  };
}

export const isIn = (test: StateTest | undefined, live: Values): boolean =>
  test !== undefined && test.values.includes(textOf(getPath(live, test.path)));

/** Readiness for any resource: one that declares nothing is ready as soon as it exists. */
export function healthOf({ ready, failedWhen }: ResourceSpec, live: Values, written = 0): Progress {
  if (failedWhen && isIn(failedWhen, live))
    return { state: 'failed', detail: `${failedWhen.path} is ${textOf(getPath(live, failedWhen.path))}` };
  return ready ? readiness(ready, live, written) : { state: 'succeeded' };
}

export function wasEverReady(spec: ReadySpec, live: Values): boolean {
  const marked = spec.everReady !== undefined && !isZero(getPath(live, spec.everReady));
  return marked || readiness(spec, live).state === 'succeeded';
}

export const isGone = ({ goneWhen }: ResourceSpec, live: Values): boolean => isIn(goneWhen, live);
