import { error, warning, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { lineStart, locationOf, type Span } from '../../formats/hcl/syntax.js';

interface Text {
  path: string;
  text: string;
}

/** Something that cannot be written for the new resource. The message says what, and `advice` what to do. */
export class Untranslatable extends Error {
  constructor(
    message: string,
    readonly advice?: string,
  ) {
    super(message);
  }
}

/** What there is to say about one resource. A refusal leaves the resource as it was. */
export class Findings {
  readonly refusals: Diagnostic[] = [];
  readonly notes: Diagnostic[] = [];

  constructor(private readonly address: string) {}

  refuse(file: Text, at: Span, { message, advice }: { message: string; advice?: string }): void {
    const text = `${this.address} is left as it was: ${message}`;
    this.refusals.push(withLine(file, at, error('cannot-migrate', locationOf(file, at.start), text, advice)));
  }

  note(file: Text, at: Span, code: string, message: string): void {
    this.notes.push(withLine(file, at, warning(code, locationOf(file, at.start), message)));
  }

  /** Runs a step that may throw `Untranslatable`, so that one run reports every obstacle. */
  attempt<T>(file: Text, at: Span, step: () => T): T | undefined {
    try {
      return step();
    } catch (cause) {
      if (!(cause instanceof Untranslatable)) throw cause;
      this.refuse(file, at, cause);
      return undefined;
    }
  }
}

function withLine({ text }: Text, at: Span, diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, sourceLine: text.slice(lineStart(text, at.start)).split('\n', 1)[0] };
}
