import type { Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import type { Gap, NameClaim, OutputFile } from '../targets/kit/target.js';
import { hashOf } from '../compiler/hash.js';

export interface Blob {
  readonly hash: string;
  readonly bytes: Uint8Array;
}

export function toBlob(content: string | Uint8Array): Blob {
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

/** Bytes from another thread arrive as a plain array. This shares their memory. */
export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
