export interface Location {
  /** Relative to the root, with forward slashes. */
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

export interface Diagnostic {
  /** Stable, in kebab-case. */
  code: string;
  severity: 'error' | 'warning';
  message: string;
  location: Location;
  suggestion?: string;
  /** The text of that line, filled in before the diagnostic leaves the library. */
  sourceLine?: string;
}

export function error(code: string, location: Location, message: string, suggestion?: string): Diagnostic {
  return { code, severity: 'error', message, location, ...(suggestion && { suggestion }) };
}

export function warning(code: string, location: Location, message: string, suggestion?: string): Diagnostic {
  return { ...error(code, location, message, suggestion), severity: 'warning' };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === 'error');
}

export function startOf(file: string): Location {
  return { file, line: 1, column: 1 };
}

export const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));

/** The command cannot do what was asked, for a reason that is not in a file. Exits with 2. */
export class UsageError extends Error {}

/** The input has problems. Exits with 1, after printing them. */
export class InputError extends Error {
  constructor(readonly diagnostics: Diagnostic[]) {
    super(
      diagnostics
        .map(({ location: at, message }) => `${at.file}:${at.line}:${at.column}: ${message}`)
        .join('\n'),
    );
  }
}
