// The product file that an imported resource goes into: the one that serves the same API, or a new one.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UsageError, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { loadDefinition } from '../../../compiler/load/definition.js';
import { findYaml, foldersIn, productYaml } from '../../../compiler/load/layout.js';
import { locate } from '../../../compiler/diagnostics/positions.js';
import { readText } from '../../../compiler/load/text.js';
import { throwIfErrors } from '../../../build/project.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import { toYaml } from '../../../formats/yaml/write.js';
import { globalUrl } from './urls.js';

export interface Destination {
  id: string;
  file: string;
  /** As it is now; for a new product, with no resources. */
  text: string;
  /** The files that this import has changed so far, by path from the root. They are not yet written. */
  changed: Map<string, string>;
  isNew: boolean;
  version: ApiDefinition['versions'][number];
  definition: ApiDefinition;
}

const SCHEMA_FOLDERS = ['schemas', 'docs/schemas'];

/** The comment that points an editor at one of the root's schemas, if it has them. */
export function schemaComment(root: string, kind: 'api' | 'resource'): string {
  const schema = SCHEMA_FOLDERS.map((folder) => `${folder}/${kind}.schema.json`).find((place) =>
    existsSync(join(root, place)),
  );
  return schema ? `# yaml-language-server: $schema=../../${schema}\n` : '';
}

/** The resource's file, if it has one of its own, or if all the others do and the name is free. */
export function ownFileFor(
  root: string,
  { id, file, definition }: Destination,
  name: string,
): string | undefined {
  const homes = new Map(definition.resources.map((resource) => [resource.name, locate(resource).file]));
  const isFree = productYaml(root, id).every(
    (other) => posix.parse(other).name.toLowerCase() !== name.toLowerCase(),
  );
  const isSplit = homes.size > 0 && ![...homes.values()].includes(file);
  const home = homes.get(name) ?? (isSplit && isFree ? `products/${id}/${name}.yaml` : file);
  return home === file ? undefined : home;
}

/** How a document's API is told among the products, and what a new product for it says. */
export interface Api {
  /** Its folder, unless the user or an existing product chooses another. */
  folder: string;
  baseUrl: string;
  /** The version that serves the API, if one does. `isNamed` says that the product has the wanted folder. */
  versionIn(definition: ApiDefinition, isNamed: boolean): Destination['version'] | undefined;
  define(id: string): ApiDefinition & { versions: [Destination['version']] };
}

function newProduct(root: string, id: string, api: Api): Destination {
  const definition = api.define(id);
  const text = schemaComment(root, 'api') + toYaml(definition);
  const file = `products/${id}/api.yaml`;
  return { id, file, text, changed: new Map(), isNew: true, version: definition.versions[0], definition };
}

/** `chosen` is the folder that the user asked for. */
export function destinationFor(root: string, api: Api, chosen?: string): Destination {
  const wanted = chosen ?? api.folder;
  if (!/^[a-z][a-z\d_-]*$/.test(wanted))
    throw new UsageError(
      `"${wanted}" cannot be a product's folder. Pass --product with lower-case letters and digits.`,
    );
  const ids = chosen ? [] : foldersIn(join(root, 'products')).filter((id) => id !== wanted);
  const candidates = [wanted, ...ids].flatMap((id) => {
    const diagnostics: Diagnostic[] = [];
    const file = findYaml(root, `products/${id}/api`, []);
    const definition = file ? loadDefinition(root, id, diagnostics) : undefined;
    const version = definition && api.versionIn(definition, id === wanted);
    return file ? [{ id, file, definition, version, diagnostics }] : [];
  });
  // A base URL with no version in it is a prefix of every version's.
  const lengthOf = ({ version }: (typeof candidates)[number]) => globalUrl(version?.base_url ?? '').length;
  const best = candidates
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .find(({ id, version }) => version ?? id === wanted);
  if (!best) return newProduct(root, wanted, api);
  const { id, file, definition, version, diagnostics } = best;
  throwIfErrors(root, diagnostics);
  const text = readText(root, file).text ?? '';
  if (definition && version) return { id, file, text, changed: new Map(), isNew: false, version, definition };
  throw new UsageError(
    `products/${wanted} does not serve ${api.baseUrl}. Add that to its versions, or pass --product with a new folder.`,
  );
}

/** The destination as it would be with these files, which are valid. */
export function withTexts(root: string, before: Destination, changed: Map<string, string>): Destination {
  const definition = loadDefinition(root, before.id, [], changed) ?? before.definition;
  return { ...before, changed, definition, text: changed.get(before.file) ?? before.text };
}
