// Judges hooks' cases, given a program in the hooks' language that turns a JSON list of calls into one of outcomes.
import { deepEqual, type Value } from '../../core/index.js';
import { hooksOf, isStep, type HookUse } from '../../compiler/model/hooks.js';
import type { Product } from '../../compiler/model/types.js';
import type { HookCase } from '../../compiler/keys/hooks.js';
import type { HookCaseResult } from './driver.js';
import { run } from './process.js';

const NOWHERE = { project: '', location: '', identity: {} };

interface Outcome {
  value?: Value;
  /** Those that a step hook made. */
  calls?: Value;
  error?: string;
  /** The hook could not be loaded. */
  broken?: string;
}

/** A step hook's case: the calls as the runners record them, and the answer to each. */
export const scriptOf = ({ calls = [] }: HookCase) => ({
  calls: calls.map(({ method, path, body, wait, repeatable }) => ({
    method,
    path,
    ...(body && { body }),
    ...(wait && { wait }),
    ...(repeatable && { repeatable }),
  })),
  answers: calls.map(({ reply = {}, status = 0 }) => ({ reply, status })),
});

function failureOf(given: HookCase, outcome: Outcome): string | undefined {
  const { expected, error } = given;
  const { calls } = scriptOf(given);
  if (outcome.calls && !deepEqual(outcome.calls, calls as Value))
    return `expected the calls ${JSON.stringify(calls)}, but it made ${JSON.stringify(outcome.calls)}`;
  if (outcome.broken !== undefined) return `the hook's file does not load: ${outcome.broken}`;
  const actual =
    outcome.error === undefined ? `returned ${JSON.stringify(outcome.value)}` : `raised "${outcome.error}"`;
  if (error !== undefined)
    return outcome.error?.includes(error) ? undefined : `expected an error with "${error}", but it ${actual}`;
  const isRight = outcome.error === undefined && deepEqual(outcome.value, (expected ?? null) as Value);
  return isRight ? undefined : `expected ${JSON.stringify(expected ?? null)}, but it ${actual}`;
}

export async function runCases(
  products: Product[],
  fileOf: (use: HookUse, product: Product) => string,
  command: string,
  args: string[],
): Promise<HookCaseResult[]> {
  const cases = products.flatMap((product) =>
    hooksOf(product).flatMap((use) => use.hook.cases.map((given, index) => ({ use, index, given, product }))),
  );
  const calls = cases.map(({ use, given, product }) => ({
    file: fileOf(use, product),
    function: use.hook.function,
    ...(isStep(use.kind)
      ? {
          input: given.input ?? {},
          context: { ...NOWHERE, values: {}, ...given.context },
          ...scriptOf(given),
        }
      : { input: given.input, context: { ...NOWHERE, siblings: {}, ...given.context } }),
  }));
  const { stdout } = await run(command, args, { input: JSON.stringify(calls) });
  const outcomes = JSON.parse(stdout) as Outcome[];
  return cases.map(({ use, index, given }, at) => ({
    use,
    index,
    failure: failureOf(given, outcomes[at] ?? {}),
  }));
}
