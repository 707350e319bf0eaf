import { resolve } from 'node:path';
import { noSuch } from '../compiler/diagnostics/suggest.js';
import type { ApiVersion } from '../compiler/keys/builders.js';

export interface Selection {
  /** The folder that holds `products/` and `overrides/`. Defaults to the current one. */
  root?: string;
  /** Defaults to all. */
  targets?: string[];
  /** Product folders. Defaults to all. */
  products?: string[];
  apiVersion?: ApiVersion;
}

export const rootOf = (selection: Selection): string => resolve(selection.root ?? '.');

/** The known names that were asked for, in their own order; all of them if none was. */
export function choose(what: string, wanted: string[] | undefined, known: readonly string[]): string[] {
  const unknown = wanted?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw noSuch(`Unknown ${what}`, unknown, known);
  return wanted?.length ? known.filter((name) => wanted.includes(name)) : [...known];
}
