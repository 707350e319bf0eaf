// Hashes of everything that can change what is rendered.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CODE_FOLDER, CORE_SOURCES, PACKAGE_ROOT } from '../../installation.js';
import { filesBelow, productYaml } from '../../compiler/load/layout.js';
import { readText } from '../../compiler/load/text.js';
import { hashOf } from '../../compiler/hash.js';
import { rootName } from '../root-name.js';

export const combine = (...parts: unknown[]): string => hashOf(JSON.stringify(parts));

/** As the loader sees it, so a change of line ends alone changes nothing. */
export function textHash(root: string, file: string): string {
  const { text, problem } = readText(root, file);
  return hashOf(text ?? JSON.stringify(problem));
}

export function folderHash(root: string, folder: string): string {
  const names = filesBelow(join(root, folder), root);
  // A link out of the root lists nothing, but unlike an empty folder it is an error.
  const leadsOut = names.length === 0 && readText(root, folder).problem?.code === 'outside-root';
  return combine(
    leadsOut,
    names.map((name) => [name, textHash(root, `${folder}/${name}`)]),
  );
}

let ofTool: string | undefined;

/** The code that is running, its templates and its libraries' versions. It cannot change within a process. */
export function toolHash(): string {
  const sources = (folder: string) =>
    filesBelow(folder).map((name) => [name, hashOf(readFileSync(join(folder, name)))]);
  ofTool ??= combine(
    sources(CODE_FOLDER),
    // Packages get a copy of these sources.
    sources(CORE_SOURCES),
    sources(join(PACKAGE_ROOT, 'templates')),
    textHash(PACKAGE_ROOT, 'package.json'),
  );
  return ofTool;
}

export const settingsHash = (root: string): string =>
  combine(
    ['yaml', 'yml'].map((extension) => textHash(root, `products/provider.${extension}`)),
    rootName(root),
  );

export const templatesHash = (root: string, target: string): string =>
  folderHash(root, `templates/${target}`);

export const guidesHash = (root: string): string => folderHash(root, 'guides');

export const productHash = (root: string, id: string): string =>
  combine(
    id,
    productYaml(root, id).map((file) => [file, textHash(root, file)]),
    folderHash(root, `overrides/${id}`),
  );
