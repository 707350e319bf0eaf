import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatch } from 'diff';

// Finding the shortest diff takes time in the square of its length.
const MOST_CHANGED_LINES = 2000;

/** One hunk that removes every line and adds every line. */
function wholeFile(names: [string, string], before: string, after: string): StructuredPatch {
  const [removal, addition] = [structuredPatch(...names, before, ''), structuredPatch(...names, '', after)];
  const [[removed], [added]] = [removal.hunks, addition.hunks];
  if (!removed || !added) return removed ? removal : addition;
  const lines = [...removed.lines, ...added.lines];
  return { ...removal, hunks: [{ ...added, oldStart: 1, oldLines: removed.oldLines, lines }] };
}

export function unifiedDiff(path: string, before: string, after: string): string {
  const names: [string, string] = [`a/${path}`, `b/${path}`];
  const options = { context: 3, maxEditLength: MOST_CHANGED_LINES };
  const shortest = structuredPatch(...names, before, after, undefined, undefined, options);
  // An empty header leaves a tab after the name, without which `patch` ends the name at its first space.
  const header = path.includes(' ') ? '' : undefined;
  const patch = { ...(shortest ?? wholeFile(names, before, after)), oldHeader: header, newHeader: header };
  return formatPatch(patch, FILE_HEADERS_ONLY);
}
