import { rootOf } from '../../../build/selection.js';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../../../compiler/diagnostics/suggest.js';
import { readOpenApi, type OpenApiDocument } from '../../../formats/openapi/index.js';
import { destinationFor } from '../draft/destination.js';
import type { CollectionSummary, Importable } from '../draft/draft.js';
import { addCollections, reporting, type ImportedResource, type ImportOptions } from '../draft/index.js';
import type { Collection } from './collections.js';
import { exampleOf } from './example.js';
import { outlineOf, survey, type Outline } from './outline.js';
import { keyOf, singular, variablesIn, wordsOf } from './paths.js';
import { apiOf, type ProductChoices } from './product.js';
import { draftResource } from './resource.js';

export interface ImportOpenApiOptions extends ImportOptions, ProductChoices {
  /** Paths of the document, such as `/shops/{shop}/widgets`. The path of one resource will do too. */
  collections: string[];
}

function chooseCollection(document: OpenApiDocument, all: Collection[], wanted: string): Collection {
  const key = keyOf(wanted);
  const base = document.server.replace(/^(\w+:)?\/\/[^/]*/, '');
  const exact = all.find(({ path }) => keyOf(path) === key);
  const [chosen, ...others] = exact
    ? [exact]
    : all.filter(({ path, read }) => key === keyOf(`${base}/${path}`) || (read && key === keyOf(read.path)));
  if (chosen && others.length === 0) return chosen;
  const paths = (chosen ? [chosen, ...others] : all).map(({ path }) => path);
  if (chosen) throw new UsageError(`"${wanted}" could be any of: ${paths.join(', ')}.`);
  const advice = didYouMean(wanted, paths) ?? 'Leave out --resource to list them.';
  throw new UsageError(`The document has no collection "${wanted}". ${advice}`);
}

/** An example uses its parents' examples, so those are written first. */
function parentsFirst(outlines: Outline[]): Outline[] {
  const ordered = new Set<Outline>();
  const seen = new Set<Outline>();
  const visit = (outline: Outline) => {
    if (seen.has(outline)) return;
    seen.add(outline);
    const places = variablesIn(outline.create.path).map(({ place }) => place);
    const holds = ({ read, path }: Outline) =>
      places.includes(keyOf(read.path)) ||
      Object.entries(outline.properties).some(
        ([key, { required }]) =>
          required && singular(key).replace(/_id$/, '') === singular(wordsOf(path).at(-1)),
      );
    outlines.filter(holds).forEach(visit);
    ordered.add(outline);
  };
  outlines.forEach(visit);
  return [...ordered];
}

/** Every collection of an OpenAPI document, and whether it can be imported. */
export async function listOpenApi(options: { root?: string; file: string }): Promise<CollectionSummary[]> {
  return [...survey(await readOpenApi(rootOf(options), options.file)).values()];
}

/** Adds the collections to `products/`. If anything is wrong with any it throws, and writes nothing. */
export async function importOpenApi(options: ImportOpenApiOptions): Promise<ImportedResource[]> {
  const root = rootOf(options);
  if (options.name !== undefined && options.collections.length > 1)
    throw new UsageError('--name names one resource, so give --resource once.');
  if (options.baseUrl !== undefined && !/^https?:\/\/[^\s{}?#]+$/.test(options.baseUrl))
    throw new UsageError('--base-url takes a URL such as https://api.example.com/v1/.');
  const document = await readOpenApi(root, options.file);
  const summaries = survey(document);
  const all = [...summaries.keys()];
  const names = new Map([...summaries.values()].map(({ name, resource }) => [name, resource]));
  const placeOf = ({ path, create, read }: Collection) => ({
    collection: path,
    locate: () => document.locate((create ?? read)?.path ?? path),
  });
  const outlines: Outline[] = [];
  for (const collection of new Set(options.collections.map((path) => chooseCollection(document, all, path))))
    outlines.push(await reporting(root, placeOf(collection), () => outlineOf(document, collection)));
  const sources = parentsFirst(outlines).map((outline): Importable => ({
    ...placeOf(outline),
    name: options.name ?? names.get(outline.path) ?? '',
    draft: (how) => draftResource(outline, how),
    example: (...model) => exampleOf(outline, ...model),
  }));
  const destination = destinationFor(root, apiOf(document, options), options.product);
  if (!destination.isNew && (options.baseUrl ?? options.auth))
    throw new UsageError(`--base-url and --auth are for a new product. Edit ${destination.file} instead.`);
  return addCollections(root, destination, sources, options);
}
