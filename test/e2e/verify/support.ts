import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { formatVerification, verify } from '../../../generator/commands/verify/index.js';
import * as registry from '../../../generator/targets/registry.js';

export const TOOLS = [...new Set(registry.TARGETS.flatMap(({ tools }) => tools))];
export const RUNTIMES = ['terraform', 'pulumi', 'ansible'];
export const TARGETS = [...RUNTIMES, 'deploymentmanager'];

export async function expectToPass(options) {
  const result = await verify(options);
  expect(result.passed, formatVerification(result)).toBe(true);
  return result;
}

/** The failures of a run that is meant to have some. */
export async function failuresOf(options) {
  const { checks, folder } = await verify(options);
  if (folder) rmSync(folder, { recursive: true });
  return checks.flatMap(({ target, kind, failure }) => (failure ? [{ target, kind, ...failure }] : []));
}
