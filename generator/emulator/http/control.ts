// The routes under /_emulator/, by which other processes steer the emulator.
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { conform } from '../../compiler/load/conform.js';
import { parseJson, type Maybe, type Values } from '../../core/index.js';
import { ApiError, invalid } from '../api/errors.js';
import type { Reply } from '../api/types.js';
import type { Controls } from '../types.js';
import { chaosSchema, faultSchema, type Chaos, type Fault } from './faults.js';

export const CONTROL_PREFIX = '/_emulator/';

function checked<T>(schema: object, body: Maybe): T {
  const problems: Diagnostic[] = [];
  const value = conform('request', body ?? {}, schema, problems);
  if (problems.length === 0) return value as T;
  throw invalid(problems.map(({ message, suggestion = '' }) => `${message}. ${suggestion}`.trim()).join(' '));
}

export function answerControl(controls: Controls, method: string, path: string, body: Maybe): Reply {
  const routes: Record<string, () => unknown> = {
    'GET faults': () => ({ faults: controls.faults() }),
    'POST faults': () => controls.inject(checked<Fault>(faultSchema, body)),
    'DELETE faults': () => controls.clearFaults(),
    'PUT chaos': () => controls.setChaos(checked<Chaos>(chaosSchema, body)),
    'DELETE chaos': () => controls.setChaos(undefined),
    'GET resources': () => ({ resources: controls.stored() }),
    'POST reset': () => controls.reset(),
    'GET key': () => parseJson(controls.serviceAccountKey()),
    'DELETE tokens': () => controls.expireTokens(),
  };
  const route = routes[`${method} ${path.slice(CONTROL_PREFIX.length)}`];
  if (route) return { status: 200, body: (route() ?? {}) as Values };
  const known = Object.keys(routes).map((name) => name.replace(' ', ` ${CONTROL_PREFIX}`));
  throw new ApiError(404, `There is no such control route. There are: ${known.join(', ')}.`);
}
