// Lets Terraform and OpenTofu use a fresh build under `emulate`, beside the user's real set-up and without changing it.
import { copyFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { namesIn } from '../../compiler/load/layout.js';
import type { Offer, OfferJob } from '../kit/packager.js';
import { newFolder } from '../kit/scratch.js';
import { HOST_PLATFORM } from '../kit/tools/index.js';
import { hclString } from './hcl.js';
import { addressesOf, providerNames } from './names.js';
import { buildProvider } from './verify/workspace.js';

const DATA_FOLDER = '.terraform/emulator';
const LOCK_FILE = '.terraform.lock.hcl';

/** `init` would record the workspace in the usual data folder, and put our build there and in the cache. */
export const isolate = (): Record<string, string> => ({
  TF_WORKSPACE: 'emulator',
  TF_DATA_DIR: DATA_FOLDER,
  TF_PLUGIN_CACHE_DIR: '',
});

/** A lock file that kept this build's checksum would refuse the next build, and the release. */
function lockCleaner(addresses: string[]): () => void {
  const read = () => (existsSync(LOCK_FILE) ? readFileSync(LOCK_FILE, 'utf8') : undefined);
  const before = read();
  return () => {
    const after = read();
    if (after === undefined || after === before) return;
    const cleaned = after.replace(/\nprovider "(.+)" \{\n[^]*?^\}\n/gm, (block, address: string) =>
      addresses.includes(address) && !before?.includes(`"${address}"`) ? '' : block,
    );
    if (before === undefined && !cleaned.includes('provider "')) rmSync(LOCK_FILE);
    else writeFileSync(LOCK_FILE, cleaned);
  };
}

/** The override needs no `init`. The mirrors are for an `init` that the configuration needs anyway. */
export async function offer({ settings, packageFolder, workFolder, progress }: OfferJob): Promise<Offer> {
  const names = providerNames(settings);
  progress('building the provider');
  const { folder } = await buildProvider(names, packageFolder, newFolder(workFolder, 'provider'));
  const [executable = ''] = namesIn(folder);
  const mirror = join(workFolder, 'mirror');
  for (const address of addressesOf(names)) {
    const place = newFolder(mirror, address, settings.version, HOST_PLATFORM);
    copyFileSync(join(folder, executable), join(place, executable));
  }
  // Nothing can be downloaded, so modules and other providers come from the user's own `init`.
  const downloaded = resolve(process.env.TF_DATA_DIR || '.terraform');
  const modules = 'modules/modules.json';
  if (downloaded !== resolve(DATA_FOLDER) && existsSync(join(downloaded, modules)))
    cpSync(join(downloaded, modules), join(DATA_FOLDER, modules));
  const mirrors = [join(downloaded, 'providers'), mirror].filter((path) => existsSync(path));
  const configuration = [
    'provider_installation {',
    '  dev_overrides {',
    ...addressesOf(names).map((address) => `    "${address}" = ${hclString(folder)}`),
    '  }',
    ...mirrors.map((path) => `  filesystem_mirror {\n    path = ${hclString(path)}\n  }`),
    '}\n',
  ];
  const file = join(workFolder, 'emulator.tfrc');
  writeFileSync(file, configuration.join('\n'));
  return { variables: { TF_CLI_CONFIG_FILE: file }, withdraw: lockCleaner(addressesOf(names)) };
}
