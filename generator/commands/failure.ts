import { CommanderError } from 'commander';
import { messageOf } from '../core/failures.js';
import { InputError, UsageError } from '../compiler/diagnostics/diagnostic.js';
import { EXIT, printDiagnostics, type CommonFlags } from './shared.js';

/** Prints a failure without a stack trace, and returns its exit code. */
export function reportFailure(failure: unknown, flags: CommonFlags): number {
  if (failure instanceof CommanderError) return failure.exitCode === 0 ? EXIT.fine : EXIT.failure;
  if (failure instanceof InputError) {
    printDiagnostics(failure.diagnostics, flags);
    return EXIT.findings;
  }
  const isExpected = failure instanceof UsageError || (failure instanceof Error && 'syscall' in failure);
  const message = messageOf(failure);
  console.error(
    `modsmith: ${isExpected ? message : `internal error: ${message} (set MODSMITH_DEBUG=1 for details)`}`,
  );
  if (process.env.MODSMITH_DEBUG) console.error(failure);
  return EXIT.failure;
}
