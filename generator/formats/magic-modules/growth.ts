// A small file can stand for a huge one, through aliases, includes and overrides. Converting that would take minutes.

/** The characters that a product may gain in each of those ways. */
export const MOST_GROWTH = 256 * 2 ** 10;
export const GROWTH_LIMIT = `${MOST_GROWTH / 2 ** 10} KiB`;

/** The least that a value takes to write, beside its own text. */
const PUNCTUATION = 2;

/** About how many characters `data` would take without aliases. Counting stops past `most`, so a cycle ends too. */
export function expandedSize(data: unknown, most: number): number {
  let size = 0;
  for (const pending = [data]; pending.length > 0 && size <= most;) {
    const value = pending.pop();
    if (typeof value === 'string') size += value.length;
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, child] of Object.entries(value)) {
      size += PUNCTUATION + (Array.isArray(value) ? 0 : key.length);
      pending.push(child);
    }
  }
  return size;
}
