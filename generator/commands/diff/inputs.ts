// Tells from the files alone what needs comparing, so that the cost follows the size of the change.
import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { PACKAGE_ROOT } from '../../installation.js';
import { folderHash, guidesHash, productHash, settingsHash, textHash } from '../../build/cache/keys.js';
import { ownTargetEntries, pathOfModule } from '../../build/own-targets.js';
import { isSafePath } from '../../build/write/manifest.js';
import { hookFilesElsewhere, type Base } from './base.js';

/** The files beside a target's module count as its own, unless they are the whole root. */
function isOwnTargetChanged(root: string, base: Base): boolean {
  return ownTargetEntries(root)
    .flatMap((entry) => pathOfModule(entry) ?? [])
    .filter(isSafePath)
    .some((file) => {
      const [path, hash] = file.includes('/') ? [posix.dirname(file), folderHash] : [file, textHash];
      base.fetch([path]);
      return hash(root, path) !== hash(base.folder, path);
    });
}

/** If so, rendering the base with today's tool would hide what the tool's own change does. */
export function isToolChanged(root: string, base: Base): boolean {
  const isCheckout = realpathSync(root) === realpathSync(PACKAGE_ROOT);
  base.fetch(['package-lock.json', ...(isCheckout ? ['generator'] : [])]);
  if (textHash(root, 'package-lock.json') !== textHash(base.folder, 'package-lock.json')) return true;
  if (isOwnTargetChanged(root, base)) return true;
  return (
    isCheckout &&
    ['generator', 'templates'].some((folder) => folderHash(root, folder) !== folderHash(base.folder, folder))
  );
}

/** Those of the chosen products whose models can differ. If there are none, no generated file can either. */
export function affectedProducts(root: string, baseFolder: string, chosen: string[]): string[] {
  const differs = (hash: (folder: string) => string) => hash(root) !== hash(baseFolder);
  const reachesAll =
    differs(settingsHash) ||
    differs(guidesHash) ||
    differs((folder) => folderHash(folder, 'templates')) ||
    hookFilesElsewhere(root).some((file) => differs((folder) => textHash(folder, file)));
  return reachesAll ? chosen : chosen.filter((id) => differs((folder) => productHash(folder, id)));
}
