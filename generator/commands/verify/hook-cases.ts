import { formatLocation } from '../../compiler/diagnostics/diagnostic.js';
import { messageOf } from '../../core/failures.js';
import { runEmulatorHookCases } from '../../emulator/index.js';
import { hooksOf, type HookUse } from '../../compiler/model/hooks.js';
import type { TargetView } from '../../build/project.js';
import type { HookCaseResult, Installation } from '../../targets/kit/driver.js';
import type { Check } from './results.js';
import { labelOf } from '../../live/trials.js';

const isSameUse = (a: HookUse, b: HookUse) =>
  a.kind === b.kind &&
  a.hook.file === b.hook.file &&
  a.hook.function === b.hook.function &&
  a.resource.name === b.resource.name &&
  a.field?.path === b.field?.path;

/** One check for each case of the chosen resources' hooks. A case that the driver does not report has failed. */
export async function checkHookCases(
  view: TargetView,
  labels: Set<string>,
  installation: Installation,
  folder: string,
): Promise<Check[]> {
  const cases = view.products
    .flatMap((product) => hooksOf(product).map((use) => ({ use, label: labelOf(product, use.resource) })))
    .filter(({ label }) => labels.has(label))
    .flatMap(({ use, label }) => use.hook.cases.map(({ name }, index) => ({ use, label, name, index })));
  if (cases.length === 0) return [];
  let results: HookCaseResult[] = [];
  let notRun = 'The case did not run.';
  try {
    results = await installation.runHookCases();
  } catch (cause) {
    notRun = messageOf(cause);
  }
  return cases.map(({ use, label, name, index }) => {
    const result = results.find((candidate) => candidate.index === index && isSameUse(candidate.use, use));
    const problem = result ? result.failure : notRun;
    return {
      kind: 'hook',
      target: view.target.name,
      resource: label,
      name: `${use.hook.function}, ${name ?? `case ${index + 1}`}`,
      skipped: [],
      ...(problem !== undefined && {
        failure: { step: 'hook', message: `${formatLocation(use.hook.location)}: ${problem}`, folder },
      }),
    };
  });
}

/** One check for each product whose emulator hooks have cases. */
export function checkEmulatorHookCases(root: string, products: string[]): Check[] {
  return products.flatMap((product): Check[] => {
    const { count, failures } = runEmulatorHookCases(root, [product]);
    if (count === 0) return [];
    const message = failures
      .map(({ location, message }) => `${formatLocation(location)}: ${message}`)
      .join('\n');
    const check = { kind: 'hook', target: 'emulator', resource: product, name: 'cases' } as const;
    return [{ ...check, skipped: [], ...(message && { failure: { step: 'hook', message } }) }];
  });
}
