import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HookUse } from '../../../compiler/model/hooks.js';
import type { Product } from '../../../compiler/model/types.js';
import { PACKAGE_ROOT } from '../../../installation.js';
import type { Driver, HookCaseResult, Setup, Stack } from '../driver.js';
import { runCases } from '../hook-cases.js';
import { requireTool, type ToolName } from '../tools/index.js';

const RUNNER = join(PACKAGE_ROOT, 'generator/targets/kit/python/run_cases.py');

/** Runs from the hooks' sources, since a package may leave out those that it cannot use. */
export function runHookCases(products: Product[], folder: string): Promise<HookCaseResult[]> {
  mkdirSync(folder, { recursive: true });
  let count = 0;
  const fileOf = ({ hook }: HookUse) => {
    const file = join(folder, `hook_${count++}.py`);
    writeFileSync(file, hook.source);
    return file;
  };
  return runCases(products, fileOf, requireTool('python'), ['-B', RUNNER]);
}

type OpenStack = (setup: Setup, folder: string, environment: Record<string, string>) => Stack;

/** The driver of a target whose package needs no build, and whose hooks are in Python. */
export const pythonDriver = (tool: ToolName, openStack: OpenStack): Driver => ({
  install(setup) {
    requireTool(tool);
    return Promise.resolve({
      openStack: (folder, environment) => openStack(setup, folder, environment),
      runHookCases: () => runHookCases(setup.view.products, join(setup.workFolder, 'hooks')),
    });
  },
});
