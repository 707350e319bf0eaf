import { groupBy } from '../../../compiler/collections.js';
import { entry, parseJson } from '../../../core/index.js';
import { readDiscoveryText } from '../../../formats/discovery/read.js';
import type { Schema } from '../../../formats/schema.js';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../../compiler/diagnostics/positions.js';
import { loadDiscovery } from '../discovery/document.js';
import { atVersion } from '../../../compiler/model/narrow.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { allFields, innermost } from '../../../compiler/model/walk.js';
import { loadProducts } from '../../../build/project.js';
import { rootOf } from '../../../build/selection.js';
import { API_VERSIONS } from '../../../compiler/keys/builders.js';
import { compareFields } from './fields.js';
import { contradicts, type Drift, type Finding, type Observation, type TypeUse } from './findings.js';
import { discoverySource } from './discovery.js';
import { openApiSource } from './openapi.js';
import type { Source } from './source.js';

export interface DriftOptions {
  /** Defaults to the current folder. */
  root?: string;
  /** The document. */
  file: string;
  /** A product's folder. Defaults to the one that the document describes. */
  product?: string;
}

/** The product at the version that the document describes. Versions may share a URL; the oldest is then meant. */
function describedVersion(document: Source, product: Product): Product | undefined {
  return API_VERSIONS.filter((version) => product.baseUrls[version])
    .flatMap((version) => atVersion(product, version) ?? [])
    .find((candidate) =>
      candidate.resources.some(({ read, create, iam, policyOnly }) =>
        (policyOnly && iam ? [iam.get] : [read, create]).some((call) => document.describes(candidate, call)),
      ),
    );
}

export function describedProduct(document: Source, { root, product }: DriftOptions): Product {
  const all = loadProducts({ root, products: product === undefined ? [] : [product] });
  const [only, ...others] = all.filter((candidate) => describedVersion(document, candidate));
  if (only && others.length === 0) return only;
  const opening = `The document describes ${document.api}`;
  if (only) {
    const ids = [only, ...others].map(({ id }) => id).join(' and ');
    throw new UsageError(`${opening}, which ${ids} both use. Choose one with --product.`);
  }
  const places = all.map(({ file, baseUrls }) => `${file} has at ${Object.values(baseUrls).join(' and ')}`);
  const owner = places.length === 1 ? places.join() : 'the products have';
  throw new UsageError(`${opening}, which has none of the resources that ${owner}.`);
}

const covers = (entry: string, path: string) =>
  path === entry || path.startsWith(`${entry}.`) || path.startsWith(`${entry}=`);

/** Takes out what the definition lists as known, and reports the entries that excuse nothing. */
function withoutKnown(resource: Resource, found: Observation[], isComplete: boolean): Observation[] {
  const isExcused = (observation: Observation) =>
    resource[contradicts(observation) ? 'undocumented' : 'omitted'].some((entry) =>
      covers(entry, observation.path),
    );
  const stale = (['omitted', 'undocumented'] as const).flatMap((list) =>
    resource[list].flatMap((entry, index): Observation[] => {
      const isNeeded = found.some(
        (one) => contradicts(one) === (list === 'undocumented') && covers(entry, one.path),
      );
      // It may be there for the sake of another API version.
      if (isNeeded || !isComplete) return [];
      const message = `This document gives no reason to list it under \`${list}\`.`;
      return [{ kind: 'stale', path: entry, message, location: locate(resource[list], index) }];
    }),
  );
  return [...found.filter((observation) => !isExcused(observation)), ...stale];
}

export interface Comparison {
  /** At the version that the document describes. */
  product: Product;
  findings: (Observation & Finding)[];
  /** The named types that stand for one schema each, and that neither contradict it nor leave a part out on purpose. */
  faithfulTypes: Map<Schema, string>;
  summary: Drift;
}

export function compare(document: Source, whole: Product): Comparison {
  const product = describedVersion(document, whole) ?? whole;
  const fields = whole.resources.flatMap((resource) => allFields(resource));
  const typeNames = new Set(
    fields.flatMap((field) => [field.typeName ?? [], innermost(field).typeName ?? []].flat()),
  );
  const covered = new Set<string | undefined>();
  const uses: (TypeUse & { departs: boolean })[] = [];
  const findings = product.resources.flatMap((resource) => {
    const { collection, body, found: ofCalls } = document.compareCalls(product, resource);
    covered.add(collection);
    const ofFields = body && compareFields(document, resource, body, typeNames);
    const found = [...ofCalls, ...(ofFields?.found ?? [])];
    const departures = [...resource.omitted, ...found.filter(contradicts).map(({ path }) => path)];
    for (const use of ofFields?.typeUses ?? [])
      uses.push({ ...use, departs: departures.some((path) => covers(use.path, path)) });
    const inWhole = whole.resources.find(({ name }) => name === resource.name) ?? resource;
    const isComplete = allFields(resource).length === allFields(inWhole).length;
    return withoutKnown(resource, found, isComplete).map((observation) => ({
      resource: resource.name,
      ...observation,
    }));
  });
  const faithful = [...groupBy(uses, ({ typeName }) => typeName).values()].flatMap((group) =>
    group.every(({ schema, departs }) => schema === group[0].schema && !departs) ? [group[0]] : [],
  );
  return {
    product,
    findings,
    faithfulTypes: new Map(faithful.map(({ schema, typeName }) => [schema, typeName])),
    summary: {
      product: product.id,
      api: document.api,
      importer: document.importer,
      findings: findings.map(({ gap, ...finding }) => finding),
      otherCollections: document
        .collections()
        .filter(({ name, problem }) => !problem && !covered.has(name))
        .map(({ name }) => name),
      contradicts: findings.some(contradicts),
    },
  };
}

/** Either kind may quote the other's keys, and a damaged document should get the errors of its own kind. */
function isOpenApi(text: string): boolean {
  if (!/\b(openapi|swagger)["']?\s?:\s*["']?\d/.test(text)) return false;
  if (!/^\s*\{/.test(text) || !/"rootUrl"\s?:\s*"/.test(text)) return true;
  const top = parseJson(text, Infinity);
  return top !== undefined && entry(top, 'rootUrl') === undefined;
}

export async function loadSource(root: string, file: string): Promise<Source> {
  if (!isOpenApi(readDiscoveryText(file))) return discoverySource(loadDiscovery(root, file));
  const { readOpenApi } = await import('../../../formats/openapi/index.js');
  return openApiSource(await readOpenApi(root, file));
}

/** Compares a product's definition with a Discovery or OpenAPI document. Throws `InputError` if either has errors. */
export async function findDrift(options: DriftOptions): Promise<Drift> {
  const document = await loadSource(rootOf(options), options.file);
  return compare(document, describedProduct(document, options)).summary;
}

/** As `findDrift`, for a Discovery document, which can be read without waiting. */
export function drift(options: DriftOptions): Drift {
  const document = discoverySource(loadDiscovery(rootOf(options), options.file));
  return compare(document, describedProduct(document, options)).summary;
}
