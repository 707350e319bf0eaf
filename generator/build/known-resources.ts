// After an edit, only the resources whose text has changed are parsed and checked. The cache has the others' models.
// Wherever that could give another result than loading the whole product, the whole product is loaded.
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { hasErrors, type Diagnostic, type Location } from '../compiler/diagnostics/diagnostic.js';
import { isExpression, makeCallable, type CheckedExpression } from '../compiler/expressions/index.js';
import { hashOf } from '../compiler/hash.js';
import { findYaml, namesIn } from '../compiler/load/layout.js';
import { passagesOf, type Passage } from '../compiler/load/passages.js';
import { readText } from '../compiler/load/text.js';
import { parseYaml } from '../compiler/load/yaml.js';
import type { Resource } from '../compiler/model/types.js';
import { asObject, entry, type Maybe } from '../core/index.js';
import { attempt, readCacheFile, writeCacheFile } from './cache/file.js';
import { combine } from './cache/keys.js';
import { loadProduct, type LoadedProduct } from './load-product.js';
import { outlineHash, placesIn } from './model-hashes.js';

/** Fewer load too quickly to repay the keeping of their models. */
const FEWEST_LINES = 2000;

interface Known {
  resource: Resource;
  warnings: Diagnostic[];
  /** The line at which its passage started. */
  line: number;
  /** Parts of the resource and the warnings, which are mended after the copy. */
  places: Location[];
  expressions: CheckedExpression[];
}

interface Models {
  /** Resources take from one another what is in this. */
  outline: string;
  /** By the hash of a passage. */
  resources: Map<string, { name: string; known: Uint8Array }>;
}

const keyOf = ({ file, lines }: Passage) => hashOf(`${file}\n${lines.join('\n')}`);

const holds = ({ file, line, lines }: Passage, place: Location) =>
  place.file === file && place.line >= line && place.line < line + lines.length;

function expressionsIn(value: unknown, into: CheckedExpression[] = []): CheckedExpression[] {
  if (isExpression(value)) into.push(value);
  else if (typeof value === 'object' && value)
    for (const held of Object.values(value)) expressionsIn(held, into);
  return into;
}

function pack(passage: Passage, resource: Resource, diagnostics: Diagnostic[]): Uint8Array {
  const warnings = diagnostics.filter(({ location }) => holds(passage, location));
  const all = new Set([...placesIn(resource), ...warnings.map(({ location }) => location)]);
  const places = [...all].filter((place) => holds(passage, place));
  const known: Known = {
    resource,
    warnings,
    line: passage.line,
    places,
    expressions: expressionsIn(resource),
  };
  return serialize(known);
}

function unpack({ line }: Passage, bytes: Uint8Array): Known {
  const known = deserialize(bytes) as Known;
  for (const place of known.places) place.line += line - known.line;
  known.expressions.forEach(makeCallable);
  return known;
}

/** Undefined unless the product is sound, and each passage has proved to be one resource with its own warnings. */
function modelsOf(
  { product, diagnostics }: LoadedProduct,
  passages: Passage[],
  earlier?: Models,
): Models | undefined {
  const isPlaced = ({ location }: Diagnostic) => passages.some((passage) => holds(passage, location));
  if (!product || hasErrors(diagnostics) || !diagnostics.every(isPlaced)) return undefined;
  const outline = outlineHash(product);
  const resources: Models['resources'] = new Map();
  for (const passage of passages) {
    const [resource, another] = product.resources.filter(({ location }) => holds(passage, location));
    if (!resource || another) return undefined;
    // Such an example is checked later, and needs the positions of its keys.
    if (resource.connectedExamples) continue;
    const key = keyOf(passage);
    resources.set(
      key,
      earlier?.resources.get(key) ?? { name: resource.name, known: pack(passage, resource, diagnostics) },
    );
  }
  return { outline, resources };
}

/** A field's override is checked against the field's keys as they are written, which a model lacks. */
function withFieldOverrides(root: string, id: string): string[] {
  const files = namesIn(join(root, 'overrides', id)).filter((name) => /\.ya?ml$/.test(name));
  return files.flatMap((name) => {
    const { data } = parseYaml(name, readText(root, `overrides/${id}/${name}`).text ?? '');
    const overrides = Object.entries(asObject(entry(data as Maybe, 'resources')));
    return overrides.flatMap(([resource, override]) => (entry(override, 'properties') ? resource : []));
  });
}

/** Gives what `loadProduct` gives. `toolKey` stands for the code that builds models. */
export function loadWithKnown(root: string, id: string, toolKey: string): LoadedProduct {
  const apiFile = findYaml(root, `products/${id}/api`, []);
  const found = apiFile && passagesOf(root, id, apiFile);
  if (!found || found.passages.flatMap(({ lines }) => lines).length < FEWEST_LINES)
    return loadProduct(root, id);
  const { passages } = found;
  const name = combine('resources', toolKey, apiFile, found.rest);
  const stored = readCacheFile(name);
  const earlier = stored && attempt(() => deserialize(stored) as Models);
  const overridden = withFieldOverrides(root, id);
  const known = new Map(
    // A definition needs one resource.
    passages.slice(1).flatMap((passage) => {
      const one = earlier?.resources.get(keyOf(passage));
      return one && !overridden.includes(one.name) ? [[passage, unpack(passage, one.known)] as const] : [];
    }),
  );
  const load = (skipped: Map<Passage, Known>) => {
    const given = [...skipped.values()];
    const loaded = loadProduct(
      root,
      id,
      found.without([...skipped.keys()]),
      given.map(({ resource }) => resource),
    );
    loaded.diagnostics.push(...given.flatMap(({ warnings }) => warnings));
    return [loaded, modelsOf(loaded, passages, skipped.size > 0 ? earlier : undefined)] as const;
  };
  let [loaded, models] = load(known);
  if (known.size > 0 && models?.outline !== earlier?.outline) [loaded, models] = load(new Map());
  if (models) writeCacheFile(name, serialize(models));
  return loaded;
}
