// Suites say what they need from outside, and are skipped by name when it is missing.
import { existsSync } from 'node:fs';
import { describe, it } from 'vitest';
import { findTool, remedyFor, type ToolName } from '../../generator/targets/kit/tools/index.js';
import { REFERENCE_DIR } from './reference.js';

export { referencePath } from './reference.js';
export { run } from '../../generator/targets/kit/process.js';
export { requireTool } from '../../generator/targets/kit/tools/index.js';

export type Need = ToolName | 'reference';

function lackOf(need: Need): string[] {
  if (need !== 'reference') return findTool(need) ? [] : [remedyFor(need)];
  return existsSync(REFERENCE_DIR)
    ? []
    : [`There is no reference data in ${REFERENCE_DIR}. Set MODSMITH_REFERENCE_DIR to its folder.`];
}

/**
 * `describe`, if every need is met. Otherwise the body never runs, and the suite is skipped with the remedy,
 * or fails under `MODSMITH_REQUIRE_ALL=1`.
 */
export function describeWith(needs: Need[], title: string, body: () => void | Promise<void>): void {
  const remedy = needs.flatMap(lackOf).join(' ');
  if (!remedy) return void describe(title, body);
  it(title, (context) => {
    if (process.env.MODSMITH_REQUIRE_ALL === '1') throw new Error(remedy);
    // Written directly, since the default reporter hides the notes of skipped tests.
    process.stderr.write(`Skipped "${title}": ${remedy}\n`);
    context.skip(remedy);
  });
}
