// Judges hooks' cases, given a program in the hooks' language that turns a JSON list of calls into one of outcomes.
import { deepEqual, type Value } from '../../core/index.js';
import { hooksOf, type HookUse } from '../../compiler/model/hooks.js';
import type { Product } from '../../compiler/model/types.js';
import type { HookCase } from '../../compiler/keys/overrides.js';
import type { HookCaseResult } from './driver.js';
import { run } from './process.js';

interface Outcome {
  value?: Value;
  error?: string;
  /** The hook could not be loaded. */
  broken?: string;
}

function failureOf({ expected, error }: HookCase, outcome: Outcome): string | undefined {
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
    input: given.input,
    context: { project: '', location: '', identity: {}, siblings: {}, ...given.context },
  }));
  const { stdout } = await run(command, args, { input: JSON.stringify(calls) });
  const outcomes = JSON.parse(stdout) as Outcome[];
  return cases.map(({ use, index, given }, at) => ({
    use,
    index,
    failure: failureOf(given, outcomes[at] ?? {}),
  }));
}
