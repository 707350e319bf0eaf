import { execFileSync } from 'node:child_process';
import { compareProjects } from '../../generator/commands/diff/compare.js';
import { loadProject } from '../../generator/build/project.js';
import { scratchRoot, widgetProduct, writeFiles } from './root.js';

export const field = (keys) => ({ name: 'a', type: 'String', description: 'A field.', ...keys });

const VERSIONS = ['ga', 'beta'].map((name) => ({ name, base_url: `https://shop.googleapis.com/${name}/` }));

/** The files of a root, from one side of a fixture. A null takes a key away. */
export function filesOf({ field: own, properties = [], resource, product, overrides = {}, files }) {
  const fields = [...(own ? [own] : []), ...properties].map(field);
  const definition = widgetProduct({ ...resource, properties: fields }, { versions: VERSIONS, ...product });
  const ofTargets = Object.entries(overrides).map(([target, keys]) => [
    `overrides/shop/${target}.yaml`,
    { resources: { [resource?.name ?? 'Widget']: keys } },
  ]);
  return {
    'products/shop/api.yaml': JSON.stringify(definition, (_key, value) => value ?? undefined),
    ...Object.fromEntries(ofTargets),
    ...files,
  };
}

export const changesBetween = (before, after) =>
  compareProjects(loadProject({ root: scratchRoot(before) }), loadProject({ root: scratchRoot(after) }));

export const git = (cwd, ...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
    { cwd, stdio: 'pipe' },
  ).toString();

export function commit(root, files = {}) {
  writeFiles(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--allow-empty', '--message', 'Change');
}
