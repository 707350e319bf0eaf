// The product file that an imported resource goes into: the one that serves the same API, or a new one.
import { CLOUD_PLATFORM } from '../../../compiler/model/product.js';
import { methodUrl, type DiscoveryDocument, type DiscoveryMethod } from '../../../formats/discovery/index.js';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UsageError, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { loadDefinition } from '../../../compiler/load/definition.js';
import { findYaml, foldersIn, productYaml } from '../../../compiler/load/layout.js';
import { locate } from '../../../compiler/diagnostics/positions.js';
import { readText } from '../../../compiler/load/text.js';
import { pascalCase } from '../../../compiler/model/names.js';
import { throwIfErrors } from '../../../build/project.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import { comment, toYaml } from '../../../formats/yaml/write.js';
import { baseUrlOf, globalUrl } from './routes.js';

export interface Destination {
  id: string;
  file: string;
  /** As it is now; for a new product, with no resources. */
  text: string;
  isNew: boolean;
  version: ApiDefinition['versions'][number];
  definition: ApiDefinition;
}

const SCHEMA_FOLDERS = ['schemas', 'docs/schemas'];

const defaultFolder = (document: DiscoveryDocument) => document.name.toLowerCase().replace(/[^a-z\d]/g, '');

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

function newProduct(
  root: string,
  id: string,
  document: DiscoveryDocument,
  methods: DiscoveryMethod[],
): Destination {
  const title = (document.canonicalName ?? document.title ?? document.name).replace(/ API$/, '');
  const fromTitle = pascalCase(title);
  const name = id === defaultFolder(document) && /^[A-Z]/.test(fromTitle) ? fromTitle : pascalCase(id);
  const version: Destination['version'] = { name: 'ga', base_url: baseUrlOf(document, methods) };
  if (/alpha|beta/.test(document.version))
    comment(version, `Guess: ${document.version} is listed as ga, so that every package has the product.`);
  const scopes = Object.keys(document.auth?.oauth2?.scopes ?? {});
  const definition: ApiDefinition = {
    name,
    display_name: title,
    versions: [version],
    scopes: scopes.includes(CLOUD_PLATFORM) || scopes.length === 0 ? [CLOUD_PLATFORM] : scopes,
    resources: [],
  };
  const text = schemaComment(root, 'api') + toYaml(definition);
  return { id, file: `products/${id}/api.yaml`, text, isNew: true, version, definition };
}

/** `methods` are those of the collection. `chosen` is the folder that the user asked for. */
export function destinationFor(
  root: string,
  document: DiscoveryDocument,
  methods: DiscoveryMethod[],
  chosen?: string,
): Destination {
  const wanted = chosen ?? defaultFolder(document);
  if (!/^[a-z][a-z\d_-]*$/.test(wanted))
    throw new UsageError(
      `"${wanted}" cannot be a product's folder. Pass --product with lower-case letters and digits.`,
    );
  const ids = chosen ? [] : foldersIn(join(root, 'products')).filter((id) => id !== wanted);
  const candidates = [wanted, ...ids].flatMap((id) => {
    const diagnostics: Diagnostic[] = [];
    const file = findYaml(root, `products/${id}/api`, []);
    const definition = file ? loadDefinition(root, id, diagnostics) : undefined;
    const version = definition?.versions.find(({ base_url: url }) =>
      methods.every((method) => methodUrl(document, method).startsWith(globalUrl(url))),
    );
    return file ? [{ id, file, definition, version, diagnostics }] : [];
  });
  // A base URL with no version in it is a prefix of every version's.
  const lengthOf = ({ version }: (typeof candidates)[number]) => globalUrl(version?.base_url ?? '').length;
  const best = candidates
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .find(({ id, version }) => version ?? id === wanted);
  if (!best) return newProduct(root, wanted, document, methods);
  const { id, file, definition, version, diagnostics } = best;
  throwIfErrors(root, diagnostics);
  if (definition && version)
    return { id, file, text: readText(root, file).text ?? '', isNew: false, version, definition };
  throw new UsageError(
    `products/${wanted} does not serve ${baseUrlOf(document, methods)}. Add that to its versions, or pass --product with a new folder.`,
  );
}
