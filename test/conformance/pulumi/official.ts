// The official package, fetched when needed. Nothing of it is committed.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../../generator/installation.js';
import { run } from '../../../generator/targets/kit/process.js';

const VERSION = '10.1.0';

export async function officialPackage() {
  const folder = join(cacheFolder(), `pulumi-gcp-${VERSION}`);
  if (existsSync(folder)) return folder;
  mkdirSync(cacheFolder(), { recursive: true });
  const cwd = mkdtempSync(`${folder}.partial-`);
  await run('npm', ['pack', `@pulumi/gcp@${VERSION}`, '--silent'], { cwd });
  await run('tar', ['xzf', `pulumi-gcp-${VERSION}.tgz`], { cwd });
  renameSync(join(cwd, 'package'), folder);
  rmSync(cwd, { recursive: true });
  return folder;
}
