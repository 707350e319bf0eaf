import { diagnostic, type Diagnostic, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { lineStart, locationOf, type Span } from '../../formats/hcl/syntax.js';

interface Text {
  path: string;
  text: string;
}

/** Something that cannot be written for the new resource. The message says what, and `advice` what to do. */
export class Untranslatable extends Error {
  constructor(
    message: string,
    readonly advice: string,
  ) {
    super(message);
  }
}

export function raisedAt(file: Text, { start }: Span, raise: (location: Location) => Diagnostic): Diagnostic {
  const sourceLine = file.text.slice(lineStart(file.text, start)).split('\n', 1)[0];
  return { ...raise(locationOf(file, start)), sourceLine };
}

/** What there is to say about one resource. A refusal leaves the resource as it was. */
export class Findings {
  readonly refusals: Diagnostic[] = [];
  readonly notes: Diagnostic[] = [];

  constructor(private readonly address: string) {}

  /** For a pass whose findings have been made already, or will be. */
  scratch(): Findings {
    return new Findings(this.address);
  }

  refuse(file: Text, at: Span, { message, advice }: { message: string; advice: string }): void {
    const values = { address: this.address, reason: message, suggestion: advice };
    this.refusals.push(raisedAt(file, at, (location) => diagnostic('cannot-migrate', location, values)));
  }

  note(file: Text, at: Span, raise: (location: Location) => Diagnostic): void {
    this.notes.push(raisedAt(file, at, raise));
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
