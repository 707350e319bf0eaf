import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import type { Verification } from './results.js';
import { verifyLifeCycles, type VerifyOptions } from './verify.js';

export { formatJunit } from './junit.js';
export { formatVerification } from './report.js';
export type { Verification, VerifyOptions };

const flagOf = (option: string) => `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function checkCombination(options: VerifyOptions): void {
  const given = (...names: (keyof VerifyOptions)[]) =>
    names.filter((name) => options[name] !== undefined).map(flagOf);
  const [mode, other] = [...given('endpoint', 'replay'), ...given('base', 'discovery', 'faultRate')];
  const isReal = given('endpoint', 'replay').length > 0;
  if (isReal && other) throw new UsageError(`${mode} and ${other} cannot be used together.`);
  const [idle] =
    options.endpoint === undefined ? given('record', ...(isReal ? [] : (['tokenEnv', 'set'] as const))) : [];
  if (idle) throw new UsageError(`${idle} needs --endpoint.`);
}

/**
 * Runs every example's life cycle, or its upgrade from `base`, in the real tools against the emulator or a real
 * server. Failures are returned.
 * It throws `InputError` if the definitions have errors, and `UsageError` if a tool is missing.
 */
export async function verify(options: VerifyOptions = {}): Promise<Verification> {
  checkCombination(options);
  if ((options.endpoint ?? options.replay) !== undefined)
    return (await import('./real/index.js')).verifyAgainstServer(options);
  if (options.base === undefined) return verifyLifeCycles(options);
  const { verifyUpgrades } = await import('./upgrade/index.js');
  return verifyUpgrades(options, options.base);
}
