import { mkdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

const POLL_MS = 25;

/** The library's own retries would also repeat a failure such as a folder that we may not write to. */
function take(folder: string, lockfilePath: string): Promise<() => Promise<void>> {
  return lock(folder, { lockfilePath, realpath: false }).catch(async (failure: NodeJS.ErrnoException) => {
    if (failure.code !== 'ELOCKED') throw failure;
    await sleep(POLL_MS);
    return take(folder, lockfilePath);
  });
}

/**
 * Runs `work` while no other run writes to this folder. A lock that shows no life for ten seconds is taken over,
 * so long work must call `touch`, which also returns that file system's time.
 */
export async function withLock<T>(folder: string, work: (touch: () => number) => T): Promise<T> {
  const path = join(folder, '.modsmith.lock');
  mkdirSync(folder, { recursive: true });
  const release = await take(folder, path);
  try {
    return work(() => {
      utimesSync(path, new Date(), new Date());
      return statSync(path).ctimeMs;
    });
  } finally {
    await release();
  }
}
