import { distance } from 'fastest-levenshtein';
import { UsageError } from './diagnostic.js';

const plain = (word: string) => word.toLowerCase().replace(/[_-]/g, '');

/** The candidate that a misspelling most likely means, if any is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const written = plain(word.slice(0, 200));
  let best: string | undefined;
  let bestCost = Math.max(2, Math.floor(written.length / 3)) + 1;
  for (const candidate of candidates) {
    const meant = plain(candidate);
    const abbreviates = written.length >= 3 && meant.startsWith(written);
    const cost = Math.min(distance(written, meant), abbreviates ? 2.5 : Infinity);
    if (cost < bestCost && cost < written.length) [best, bestCost] = [candidate, cost];
  }
  return best;
}

type Candidates = Iterable<string | { name: string }>;

const MOST_LISTED = 16;

/** Names the nearest candidate, or else all of them if they are few. */
export function didYouMean(word: string, candidates: Candidates): string | undefined {
  const all = [...candidates].map((candidate) =>
    typeof candidate === 'string' ? candidate : candidate.name,
  );
  const best = nearest(word, all);
  if (best !== undefined) return `Did you mean "${best}"?`;
  return all.length > 0 && all.length <= MOST_LISTED ? `Use one of: ${all.join(', ')}.` : undefined;
}

/** For a name on the command line that is none of the known ones. */
export const noSuch = (problem: string, written: string, known: Candidates): UsageError =>
  new UsageError(`${problem} "${written}". ${didYouMean(written, known) ?? ''}`.trim());
