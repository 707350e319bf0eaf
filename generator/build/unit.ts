import type { Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import type { Gap, NameClaim, OutputFile } from '../targets/kit/target.js';
import { hashOf } from '../compiler/hash.js';

export interface HeldBlob {
  readonly hash: string;
  readonly bytes: Uint8Array;
}

/** Bytes in a file of the cache. Most are never read, since their hash shows that the output has them. */
export interface StoredBlob {
  readonly hash: string;
  readonly pack: string;
  readonly offset: number;
  readonly length: number;
}

export type Blob = HeldBlob | StoredBlob;

export function toBlob(content: string | Uint8Array): HeldBlob {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { bytes, hash: hashOf(bytes) };
}

export interface UnitFile {
  path: string;
  executable: boolean;
  blob: Blob;
  gaps?: Gap[];
}

/** Files that still wait for their formatter. */
export interface Drafts {
  target: string;
  files: [path: string, file: OutputFile][];
}

/** One target's work on one product, or on the package as a whole: what is cached and what threads exchange. */
export interface Unit {
  diagnostics: Diagnostic[];
  claims: NameClaim[];
  /** Hook files, which may be anywhere in the root, and those of products that examples use, with their hashes. */
  hookFiles: Record<string, string>;
  /** The renderer's summary as JSON. Absent if nothing was rendered. */
  summary?: Blob;
  /** What each resource gave, for the run after an edit. See `shares.ts`. */
  shares?: Blob;
  drafts?: Drafts;
  fragments: Record<string, Blob>;
  files: UnitFile[];
}

export const emptyUnit = (diagnostics: Diagnostic[] = []): Unit => ({
  diagnostics,
  claims: [],
  hookFiles: {},
  fragments: {},
  files: [],
});

export function addFiles(unit: Unit, target: string, files: Iterable<[string, OutputFile]>): void {
  for (const [path, file] of files) {
    const { text, format, gaps, executable = false } = file;
    if (format) (unit.drafts ??= { target, files: [] }).files.push([path, file]);
    else unit.files.push({ path, executable, gaps, blob: toBlob(text) });
  }
}
