/** Each is well above what the largest public APIs need. `docs/how-to/openapi.md` states them. */
export const DOCUMENT_LIMITS = {
  /** Of all the document's files together, as are `values`. */
  bytes: 32 * 2 ** 20,
  values: 1_000_000,
  files: 10_000,
  /** In one file. */
  lines: 2_000_000,
  depth: 100,
  /** Names and paths go through patterns that take time in the square of their length. */
  nameLength: 2000,
  /** Properties, counted again for each `allOf`, `oneOf` or `anyOf` that takes them in. */
  mergedProperties: 100_000,
} as const;
