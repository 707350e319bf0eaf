export interface GeneratedFile {
  readonly bytes: Buffer;
  readonly text: string;
  /** Of the bytes. It lets a cached file be compared with `out/` without being loaded. */
  readonly hash: string;
  readonly executable: boolean;
  /** The product folder that it comes from; absent for files of the whole package. */
  readonly product?: string;
}

/** By path within a target's folder. */
export type GeneratedFiles = ReadonlyMap<string, GeneratedFile>;
