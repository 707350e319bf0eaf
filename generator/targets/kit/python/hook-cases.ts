import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HookUse } from '../../../compiler/model/hooks.js';
import type { Product } from '../../../compiler/model/types.js';
import { PACKAGE_ROOT } from '../../../installation.js';
import type { HookCaseResult } from '../driver.js';
import { runCases } from '../hook-cases.js';
import { requireTool } from '../tools/index.js';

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
