/** Each is far above what Google's largest products need. `docs/how-to/definitions.md` states them. */
export const LIMITS = {
  fileBytes: 8 * 2 ** 20,
  yamlLines: 1_000_000,
  yamlDepth: 100,
  /** Values in one file, counting each alias as what it stands for. */
  yamlValues: 1_000_000,
  /** Characters in one file with its aliases expanded, and in one product with its types expanded. */
  expandedText: 64_000_000,
  fieldDepth: 32,
  /** In one product, with its types expanded. */
  fields: 100_000,
} as const;
