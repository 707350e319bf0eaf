import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { init } from '../../generator/commands/init/index.js';
import { run } from './needs.js';
import { scratchRoot, writeFiles } from './root.js';

export const DEFINITION = 'products/pubsub/api.yaml';
export const SETTINGS = 'products/provider.yaml';

export const edit = (root, file, from, to) =>
  writeFiles(root, { [file]: readFileSync(join(root, file), 'utf8').replace(from, to) });

/** A root from `init`, with the names that its settings suggest in place of ours. */
export function acmeRoot() {
  const root = scratchRoot();
  init({ root });
  edit(root, SETTINGS, /^# (?=\w+: \{)/gm, '');
  edit(root, SETTINGS, /^repository: .*/m, 'repository: https://git.acme.test/cloud');
  return root;
}

export const setVersion = (root, version) => edit(root, SETTINGS, /^version: .*/m, `version: ${version}`);

export const addField = (root, name) =>
  edit(
    root,
    DEFINITION,
    '    properties:\n',
    `$&      - { name: ${name}, type: String, description: More. }\n`,
  );

export const breakUsers = (root) => edit(root, DEFINITION, 'min: 600', 'min: 1200');

export async function unpacked(tarball) {
  const folder = scratchRoot();
  await run('tar', ['-xzf', tarball, '-C', folder]);
  return folder;
}
