import type { Command } from 'commander';
import { hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import {
  addCommand,
  EXIT,
  printDiagnostics,
  selectionOf,
  withAnnotations,
  withSelection,
  type CommonFlags,
} from '../shared.js';

export function register(program: Command): void {
  withAnnotations(
    withSelection(
      addCommand(program, 'validate', 'report every problem in definitions, overrides and hooks'),
    ),
  ).action(async (flags: CommonFlags) => {
    const { validate } = await import('./index.js');
    const diagnostics = await validate(selectionOf(flags));
    printDiagnostics(diagnostics, flags);
    if (hasErrors(diagnostics)) process.exitCode = EXIT.findings;
    else console.log('The definitions are valid.');
  });
}
