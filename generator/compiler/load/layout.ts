// Finds the files of a root.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { diagnostic, startOf, UsageError, type Diagnostic } from '../diagnostics/diagnostic.js';
import { byText } from '../diagnostics/report.js';

import { isInside, readText } from './text.js';

function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  } catch (failure) {
    if (['ELOOP', 'ENOTDIR'].includes((failure as NodeJS.ErrnoException).code ?? '')) return false;
    throw failure;
  }
}

export function namesIn(folder: string): string[] {
  return isFolder(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort(byText)
    : [];
}

export const foldersIn = (folder: string): string[] =>
  namesIn(folder).filter((name) => isFolder(join(folder, name)));

const TOOL_FOLDERS = ['node_modules', '__pycache__'];

/**
 * Every file below a folder, as sorted relative paths. Hidden files and tools' caches are left out.
 * A link that leads out of `root`, or round in a circle, counts as a file.
 */
export function filesBelow(folder: string, root = folder): string[] {
  if (!isFolder(folder)) return [];
  const bounds = realpathSync.native(root);
  const list = (path: string, above: string[]): string[] =>
    readdirSync(path, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && !TOOL_FOLDERS.includes(name))
      .sort((a, b) => byText(a.name, b.name))
      .flatMap((entry) => {
        if (entry.isFile() || !isFolder(join(path, entry.name))) return [entry.name];
        const inner = realpathSync.native(join(path, entry.name));
        if (!isInside(bounds, inner) || inner === path || above.includes(inner)) return [entry.name];
        return list(inner, [...above, path]).map((name) => `${entry.name}/${name}`);
      });
  const start = realpathSync.native(folder);
  return isInside(bounds, start) ? list(start, []) : [];
}

/** Paths that override files name with `../`, as hooks may live anywhere in the root. Not all need be hooks. */
export function pathsBesideOverrides(root: string): string[] {
  return filesBelow(join(root, 'overrides'), root)
    .filter((name) => /^[^/]+\/[^/]+\.ya?ml$/.test(name))
    .flatMap((name) => {
      const text = readText(root, `overrides/${name}`).text ?? '';
      const paths = text.replaceAll('\\', '/').match(/\.\.\/[^\n"',}#]+/g) ?? [];
      return paths.map((path) => posix.join('overrides', posix.dirname(name), path.trim()));
    })
    .filter((path) => !path.startsWith('../'));
}

/** The `.yaml` or `.yml` file with this stem. Having both is an error. */
export function findYaml(root: string, stem: string, diagnostics: Diagnostic[]): string | undefined {
  const [first, second] = [`${stem}.yaml`, `${stem}.yml`].filter((file) => existsSync(join(root, file)));
  if (first && second) diagnostics.push(diagnostic('ambiguous-file', startOf(second), { first, second }));
  return first;
}

export function productIds(root: string): string[] {
  if (!isFolder(join(root, 'products'))) {
    throw new UsageError(
      `${root} has no products/ folder. Pass --root, or start one with \`modsmith init DIR\`.`,
    );
  }
  return foldersIn(join(root, 'products')).filter((id) => namesIn(join(root, 'products', id)).length > 0);
}

/** What editors, systems and merge tools leave beside a file, and the copies that people keep. */
export const isLeftover = (file: string): boolean =>
  /(~|#|\.(sw\w|te?mp|rej|save)|Thumbs\.db|desktop\.ini|Zone\.Identifier|Icon\r)$|\.(bak|old|orig)\b[^/]*$|( copy| \(?\d+\)?|conflicted copy.*|_(BACKUP|BASE|LOCAL|REMOTE)_\d+)\.[^/]+$/i.test(
    file,
  );

/** Enough to tell what sort of file a text is, without the time that parsing it takes. */
export function topLevelKeys(text: string): string[] {
  const margin = /^([ {]*)["']?\w+["']? *:/m.exec(text)?.[1]?.length ?? 0;
  return [...text.matchAll(new RegExp(`^[ {]{${margin}}["']?(\\w+)["']? *:`, 'gm'))].map(
    ([, key = '']) => key,
  );
}

/** All that a product's definition may be in. */
export const productYaml = (root: string, id: string): string[] =>
  namesIn(join(root, 'products', id))
    .filter((name) => /\.ya?ml$/.test(name) && !isLeftover(name))
    .map((name) => `products/${id}/${name}`);

/** A file in PascalCase counts unless its keys show it to be something else, so that its mistakes are reported. */
export function resourceFiles(root: string, id: string): string[] {
  return productYaml(root, id).filter((file) => {
    const { name } = posix.parse(file);
    if (name === 'api' || name === 'mapping') return false;
    const text = readText(root, file).text ?? '';
    const keys = topLevelKeys(text);
    const has = (...wanted: string[]) => wanted.some((key) => keys.includes(key));
    if (has('versions')) return false;
    // An override has `resources` too, but no URL in it.
    if (has('resources')) return /^[A-Z]/.test(name) && /\bbase_url:/.test(text);
    return has('base_url') || (/^[A-Z]\w*$/.test(name) && (keys.length === 0 || has('name', 'properties')));
  });
}
