import type { DiscoveryDocument } from '../../../formats/discovery/index.js';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../../compiler/diagnostics/positions.js';
import { loadDiscovery } from '../discovery/document.js';
import { summarise } from '../discovery/listing.js';
import { atVersion } from '../../../compiler/model/narrow.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { allFields, innermost } from '../../../compiler/model/walk.js';
import { loadProducts } from '../../../build/project.js';
import { rootOf } from '../../../build/selection.js';
import { API_VERSIONS } from '../../../compiler/keys/builders.js';
import { compareFields } from './fields.js';
import { contradicts, type Drift, type Observation } from './findings.js';
import { compareMethods, findMethod } from './methods.js';

export interface DriftOptions {
  /** Defaults to the current folder. */
  root?: string;
  /** A Discovery document. */
  file: string;
  /** A product's folder. */
  product: string;
}

/** The product at the version that the document describes. Versions may share a URL; the oldest is then meant. */
function describedVersion(document: DiscoveryDocument, product: Product): Product {
  const described = API_VERSIONS.filter((version) => product.baseUrls[version])
    .flatMap((version) => atVersion(product, version) ?? [])
    .find((candidate) =>
      candidate.resources.some(({ read, create }) =>
        [read, create].some((call) => findMethod(document, candidate, call)),
      ),
    );
  if (described) return described;
  const urls = Object.values(product.baseUrls).join(' and ');
  throw new UsageError(
    `The document describes ${document.name} ${document.version}, which has none of the resources that ${product.file} has at ${urls}.`,
  );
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

/** Compares a product's definition with a Discovery document. Throws `InputError` if either has errors. */
export function drift(options: DriftOptions): Drift {
  const document = loadDiscovery(rootOf(options), options.file);
  const [whole] = loadProducts({ root: options.root, products: [options.product] });
  if (!whole) throw new UsageError(`There is no product "${options.product}".`);
  const product = describedVersion(document, whole);
  const fields = whole.resources.flatMap((resource) => allFields(resource));
  const typeNames = new Set(
    fields.flatMap((field) => [field.typeName ?? [], innermost(field).typeName ?? []].flat()),
  );
  const covered = new Set<string | undefined>();
  const findings = product.resources.flatMap((resource) => {
    const read = findMethod(document, product, resource.read);
    covered.add(read?.collection.name);
    const body = read?.method.response;
    const found = [
      ...compareMethods(document, product, resource, read?.collection),
      ...(body ? compareFields(document, resource, body, typeNames) : []),
    ];
    const inWhole = whole.resources.find(({ name }) => name === resource.name) ?? resource;
    const isComplete = allFields(resource).length === allFields(inWhole).length;
    return withoutKnown(resource, found, isComplete).map((observation) => ({
      resource: resource.name,
      ...observation,
    }));
  });
  return {
    product: product.id,
    api: `${document.name} ${document.version}`,
    findings,
    otherCollections: summarise(document)
      .filter(({ name, problem }) => !problem && !covered.has(name))
      .map(({ name }) => name),
    contradicts: findings.some(contradicts),
  };
}
