import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deepEqual, type Value } from '../../../core/index.js';
import { hooksOf } from '../../../compiler/model/hooks.js';
import type { Product } from '../../../compiler/model/types.js';
import type { HookCase } from '../../../compiler/schema/overrides.js';
import { PACKAGE_ROOT } from '../../../installation.js';
import type { HookCaseResult } from '../driver.js';
import { run } from '../process.js';
import { requireTool } from '../tools/index.js';

const RUNNER = join(PACKAGE_ROOT, 'generator/targets/kit/python/run_cases.py');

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
  const isRight = outcome.error === undefined && deepEqual(outcome.value, expected as Value);
  return isRight ? undefined : `expected ${JSON.stringify(expected ?? null)}, but it ${actual}`;
}

/** Runs from the hooks' sources, since a package may leave out those that it cannot use. */
export async function runHookCases(products: Product[], folder: string): Promise<HookCaseResult[]> {
  mkdirSync(folder, { recursive: true });
  const cases = products.flatMap(hooksOf).flatMap((use, position) => {
    const file = join(folder, `hook_${position}.py`);
    writeFileSync(file, use.hook.source);
    return use.hook.cases.map((hookCase, index) => ({ use, index, hookCase, file }));
  });
  const calls = cases.map(({ use, hookCase, file }) => ({
    file,
    function: use.hook.function,
    input: hookCase.input,
    context: { project: '', location: '', identity: {}, siblings: {}, ...hookCase.context },
  }));
  const { stdout } = await run(requireTool('python'), ['-B', RUNNER], { input: JSON.stringify(calls) });
  const outcomes = JSON.parse(stdout) as Outcome[];
  return cases.map(({ use, index, hookCase }, position) => ({
    use,
    index,
    failure: failureOf(hookCase, outcomes[position] ?? {}),
  }));
}
