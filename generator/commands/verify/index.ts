import type { Verification } from './results.js';
import { verifyLifeCycles, type VerifyOptions } from './verify.js';

export { formatJunit } from './junit.js';
export { formatVerification } from './report.js';
export type { Verification, VerifyOptions };

/**
 * Runs every example's life cycle, or its upgrade from `base`, in the real tools against the emulator. Failures are
 * returned. It throws `InputError` if the definitions have errors, and `UsageError` if a tool is missing.
 */
export async function verify(options: VerifyOptions = {}): Promise<Verification> {
  if (options.base === undefined) return verifyLifeCycles(options);
  const { verifyUpgrades } = await import('./upgrade/index.js');
  return verifyUpgrades(options, options.base);
}
