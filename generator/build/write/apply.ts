// Everything is staged first and then renamed into place, so a full disk or a kill leaves no half-written file.
import { mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Comparison } from './compare.js';
import { formatManifest, MANIFEST_NAME } from './manifest.js';

const FILES_PER_TOUCH = 50;

function removeWithEmptyFolders(folder: string, path: string): void {
  rmSync(join(folder, path), { force: true });
  try {
    for (let parent = dirname(path); parent !== '.'; parent = dirname(parent))
      rmdirSync(join(folder, parent));
  } catch {
    // The first folder that still holds something ends the climb.
  }
}

/** Returns the steps that put the staged files in place. */
function stageFolder(
  comparison: Comparison,
  stage: (path: string, content: string | Buffer, executable?: boolean) => () => void,
) {
  const { folder, differences, recorded, entries, known } = comparison;
  const manifest = join(folder, MANIFEST_NAME);
  const changing = new Set(differences.map(({ path }) => path));
  const leftovers = differences.filter(({ state }) => state === 'leftover');
  return [
    // Until the last step the manifest claims both old and new files, so that the next run can finish the job.
    stage(manifest, formatManifest([...recorded, ...entries.filter(({ path }) => changing.has(path))])),
    ...leftovers.map(
      ({ path }) =>
        () =>
          removeWithEmptyFolders(folder, path),
    ),
    ...differences.flatMap(({ path, file }) =>
      file
        ? [stage(join(folder, path), file.bytes, file.executable), () => known?.noteWritten(path, file.hash)]
        : [],
    ),
    stage(manifest, comparison.manifest),
  ];
}

export function applyComparisons(out: string, comparisons: Comparison[], keepLock: () => void): void {
  const staging = join(out, '.modsmith-staging');
  const folders = new Set<string>();
  let count = 0;
  const stage = (path: string, content: string | Buffer, executable = false) => {
    if (count === 0) mkdirSync(staging);
    const isDue = count % FILES_PER_TOUCH === 0;
    if (isDue) keepLock();
    const staged = join(staging, String(count++));
    writeFileSync(staged, content, { mode: executable ? 0o777 : 0o666 });
    return () => {
      if (isDue) keepLock();
      if (!folders.has(dirname(path))) mkdirSync(dirname(path), { recursive: true });
      folders.add(dirname(path));
      renameSync(staged, path);
    };
  };
  rmSync(staging, { recursive: true, force: true });
  try {
    const changed = comparisons.filter(
      ({ differences, manifestIsCurrent }) => differences.length > 0 || !manifestIsCurrent,
    );
    for (const step of changed.flatMap((comparison) => stageFolder(comparison, stage))) step();
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
