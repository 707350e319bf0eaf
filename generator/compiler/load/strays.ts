// Files that look meant for modsmith, but that lie where nothing reads them.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { diagnostic, startOf, type Diagnostic } from '../diagnostics/diagnostic.js';
import { didYouMean, nearest } from '../diagnostics/suggest.js';
import { filesBelow, foldersIn, isLeftover, namesIn, resourceFiles, topLevelKeys } from './layout.js';
import { readText } from './text.js';

export interface Layout {
  root: string;
  products: string[];
  targets: readonly string[];
}

const OF_ROOT = ['provider', 'breaking-changes'];
const OF_PRODUCT = ['api', 'mapping'];
const PROVIDER_KEYS = ['version', 'license', 'api_version'];
const OVERRIDE_KEYS = ['name', 'exclude', 'api_version', 'resources'];

/** YAML as people misname it. Windows adds `.txt` unseen. */
const YAML_LIKE = /\.(ya?ml?|ymal)(\.txt)?$/i;

const stemOf = (file: string) => file.replace(/^.*\//, '').replace(/\..*/, '');
const readersOf = ({ targets }: Layout) => [...targets, 'emulator', 'cases'];

/** The files below one of the root's folders, and below any folder whose name is a letter off. */
export const filesMeantFor = (root: string, folder: string): string[] =>
  foldersIn(root)
    .filter((name) => distance(name.toLowerCase(), folder) <= 1)
    .flatMap((name) => filesBelow(join(root, name), root).map((file) => `${name}/${file}`));

/** Where a file belongs, going by its name and its keys. Undefined for a file that is none of ours. */
function homeOf(file: string, layout: Layout): string | undefined {
  const { root, products, targets } = layout;
  const text = readText(root, file).text ?? '';
  const keys = topLevelKeys(text);
  const hasOnly = (known: string[]) => keys.length > 0 && keys.every((key) => known.includes(key));
  const [stem, folders] = [stemOf(file), file.split('/').slice(0, -1)];
  const words = [...folders.slice(1), stem, ...file.toLowerCase().split(/[/._ -]/)];
  const id = words.find((word) => products.includes(word)) ?? '<product>';
  if (keys.includes('versions') && keys.includes('name'))
    return `products/${folders[1] ?? (nearest(stem, ['api', 'product']) ? id : stem)}/api.yaml`;
  if (keys.includes('base_url'))
    return `products/${id}/${/^name: *['"]?(\w+)/m.exec(text)?.[1] ?? '<Resource>'}.yaml`;
  // Further out, other tools' files have these names too, so the keys must agree.
  const isNear = folders.length === 1 || folders.length === 2;
  const name = nearest(stem, [...OF_ROOT, 'mapping', ...readersOf(layout)]);
  if (hasOnly([...PROVIDER_KEYS, ...targets]) && name === 'provider') return 'products/provider.yaml';
  if (name === 'breaking-changes' || (isNear && name === 'provider')) return `products/${name}.yaml`;
  if (name === 'mapping') return isNear ? `products/${id}/mapping.yaml` : undefined;
  const reader = [name, ...words].find((word) => readersOf(layout).includes(word ?? ''));
  const fits = hasOnly(OVERRIDE_KEYS) && (reader !== undefined || keys.includes('resources'));
  if (isNear ? fits || reader : fits && reader) return `overrides/${id}/${reader ?? '<target>'}.yaml`;
  if (isNear && hasOnly([...PROVIDER_KEYS, ...targets]) && id === '<product>')
    return 'products/provider.yaml';
  return folders.join() === 'overrides' && id !== '<product>' ? `overrides/${id}/<target>.yaml` : undefined;
}

function checkFile(file: string, layout: Layout): Diagnostic[] {
  const { root, products } = layout;
  const [home, location] = [homeOf(file, layout), startOf(file)];
  const real = (path: string) => existsSync(join(root, path)) && realpathSync.native(join(root, path));
  // A copy is a mistake only if it is the only one.
  if (isLeftover(file) && (!home || real(home) || real(home.replace(/aml$/, 'ml')))) return [];
  const [, id, name] = /^overrides\/([^/]+)\/([^/]+)\.ya?ml$/.exec(file) ?? [];
  if (id && name) {
    const moved = home && home !== file && `Move it to ${home}.`;
    const advice = (word: string, known: string[]) =>
      (!nearest(word, known) && moved) || didYouMean(word, known);
    return products.includes(id)
      ? [diagnostic('unknown-target', location, { name, suggestion: advice(name, readersOf(layout)) })]
      : [diagnostic('unknown-product', location, { id, suggestion: advice(id, products) })];
  }
  // A link, or a file system that ignores case, can make the two one file.
  return home && real(home) !== real(file) ? [diagnostic('misplaced-file', location, { file, home })] : [];
}

export function strayYaml(layout: Layout): Diagnostic[] {
  const { root, products } = layout;
  const readers = readersOf(layout);
  const stemsRead = new Set([
    ...OF_ROOT.map((stem) => `products/${stem}`),
    ...products.flatMap((id) => [
      ...OF_PRODUCT.map((stem) => `products/${id}/${stem}`),
      ...readers.map((stem) => `overrides/${id}/${stem}`),
    ]),
  ]);
  const resources = new Set(products.flatMap((id) => resourceFiles(root, id)));
  const isRead = (file: string) =>
    resources.has(file) || (/\.ya?ml$/.test(file) && stemsRead.has(file.replace(/\.\w+$/, '')));
  const ours = [...OF_ROOT, ...OF_PRODUCT, ...readers];
  const isSuspect = (file: string) =>
    YAML_LIKE.test(file) || (ours.includes(stemOf(file)) && /\/[\w-]+(\.json)?$/.test(file));
  return [
    ...namesIn(root).filter((name) => nearest(stemOf(name), ours)),
    ...['products', 'overrides'].flatMap((folder) => filesMeantFor(root, folder)),
  ]
    .filter((file) => isSuspect(file) && !isRead(file))
    .flatMap((file) => checkFile(file, layout));
}
