import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readlinkSync } from 'node:fs';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cacheFolder } from '../../../installation.js';

export const installedPath = (name: string): string => join(cacheFolder(), 'tools', name);

const ATTEMPT = /^(.+)\.attempt-\w+$/;
const ABANDONED_AFTER_MS = 24 * 3600_000;

function removeAbandonedAttempts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const link = ATTEMPT.exec(name)?.[1];
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (link === undefined || !stats || Date.now() - stats.mtimeMs < ABANDONED_AFTER_MS) continue;
    const isLinked = lstatSync(join(folder, link), { throwIfNoEntry: false })?.isSymbolicLink();
    if (!isLinked || readlinkSync(join(folder, link)) !== name)
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}

/**
 * Builds in a folder of its own, and links `name` to it only once every file is there. Readers thus never see
 * half an installation, and installers need no lock. The folder is not renamed, since environments hold their path.
 */
export async function installAtomically(
  name: string,
  files: string[],
  build: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = installedPath('');
  mkdirSync(folder, { recursive: true });
  removeAbandonedAttempts(folder);
  const attempt = mkdtempSync(join(folder, `${name}.attempt-`));
  const missingFrom = (place: string) => files.find((file) => !existsSync(join(place, file)));
  let isKept = false;
  try {
    await build(attempt);
    const missing = missingFrom(attempt);
    if (missing) throw new Error(`the installation has no ${missing}`);
    if (!missingFrom(installedPath(name))) return;
    symlinkSync(basename(attempt), `${attempt}_link`);
    renameSync(`${attempt}_link`, installedPath(name));
    isKept = true;
  } finally {
    if (!isKept) rmSync(attempt, { recursive: true, force: true });
  }
}
