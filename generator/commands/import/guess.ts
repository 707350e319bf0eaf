import { comment } from '../../formats/yaml/write.js';

/** Sets `owner[key]`, under a comment that says why the source leaves room for doubt. */
export function guess<T extends object, K extends keyof T & string>(
  owner: T,
  key: K,
  value: T[K],
  reason: string,
): void {
  owner[key] = value;
  comment(owner, `Guess: ${reason}`, key);
}
