import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { filesBelow, pathsBesideOverrides } from '../compiler/load/layout.js';
import { generate, type GenerateOptions, type GenerateResult } from './generate.js';
import { rootOf } from './selection.js';

export interface WatchOptions extends GenerateOptions {
  onResult: (result: GenerateResult) => void;
  /** Gets each run's failure. Watching goes on. */
  onFailure: (failure: unknown) => void;
  signal?: AbortSignal;
  intervalMs?: number;
}

/** Polling sees editors that replace files, new folders and network mounts alike, which file events do not. */
function snapshotsOf(root: string): () => string {
  const below = (folder: string) => filesBelow(join(root, folder), root).map((name) => `${folder}/${name}`);
  const timesOf = (files: string[]) =>
    JSON.stringify(
      files.map((file) => [file, statSync(join(root, file), { throwIfNoEntry: false })?.ctimeMs]),
    );
  let known = { ofFolders: '', hooks: [] as string[] };
  return () => {
    try {
      const ofFolders = timesOf(['products', 'overrides', 'templates', 'guides'].flatMap(below));
      // Finding these reads every override file, so it is not done on every poll.
      if (ofFolders !== known.ofFolders) known = { ofFolders, hooks: pathsBesideOverrides(root) };
      return ofFolders + timesOf(known.hooks);
    } catch (failure) {
      return String(failure);
    }
  };
}

/** Generates now and after every change, until the signal aborts. */
export async function watch(options: WatchOptions): Promise<void> {
  const snapshot = snapshotsOf(rootOf(options));
  let seen: string | undefined;
  while (!options.signal?.aborted) {
    const current = snapshot();
    if (current !== seen) await generate(options).then(options.onResult, options.onFailure);
    seen = current;
    await sleep(options.intervalMs ?? 250);
  }
}
