import { comment } from '../../../formats/yaml/write.js';

/** Sets `owner[key]`, under a comment that says why the document leaves room for doubt. */
export function guess<T extends object, K extends keyof T & string>(
  owner: T,
  key: K,
  value: T[K],
  reason: string,
): void {
  owner[key] = value;
  comment(owner, `Guess: ${reason}`, key);
}

/** The collection follows no convention that a definition can express. */
export class Unsupported extends Error {}
