/** The collection follows no convention that a definition can express. */
export class Unsupported extends Error {}

/** What a step gives, or why the collection does not allow it. */
export function attempted<T>(step: () => T): { result?: T; problem?: string } {
  try {
    return { result: step() };
  } catch (cause) {
    if (cause instanceof Unsupported) return { problem: cause.message };
    throw cause;
  }
}
