// Compares the calls that a resource makes with a Discovery document's methods.
import {
  methodUrl,
  collectionsOf,
  type Collection,
  type DiscoveryDocument,
  type DiscoveryMethod,
} from '../../../formats/discovery/index.js';
import { maskOf, operationStyle } from '../discovery/methods.js';
import { propertiesOf } from '../../../formats/schema.js';
import { queryParameters } from '../discovery/routes.js';
import { globalUrl } from '../draft/urls.js';
import type { Method as Call } from '../../../core/index.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { summarise } from '../discovery/listing.js';
import type { Observation } from './findings.js';
import {
  callsOf,
  findByUrl,
  lackedCall,
  schemaWithin,
  unknownParts,
  unusedMethod,
  type Source,
} from './source.js';

interface Found {
  collection: Collection;
  name: string;
  method: DiscoveryMethod;
}

function findMethod(document: DiscoveryDocument, product: Product, { verb, url }: Call): Found | undefined {
  const address = globalUrl(product.baseUrl) + url;
  const all = collectionsOf(document)
    .flatMap((collection) =>
      Object.entries(collection.methods).map(([name, method]) => ({ collection, name, method })),
    )
    .filter(({ method }) => method.httpMethod === verb);
  return findByUrl(address, all, ({ method }) => methodUrl(document, method));
}

function disagreements(
  document: DiscoveryDocument,
  resource: Resource,
  call: Call,
  method: DiscoveryMethod,
): string[] {
  const isWrite = [resource.create, resource.update, resource.delete].includes(call);
  const isAsync = operationStyle(document, method) !== undefined;
  const query = queryParameters(method).map(([name]) => name);
  return [
    ...unknownParts(call, query, propertiesOf(document, method.request)),
    call.mask && !maskOf(document, method) && 'It takes no update mask.',
    isWrite && isAsync && !call.async && 'It returns an operation, but `async` does not wait for one.',
    isWrite && !isAsync && call.async && 'It returns no operation, but `async` waits for one.',
  ].filter((text) => typeof text === 'string');
}

/** No definition has a use for these. */
const IGNORED = ['testIamPermissions'];

function compareMethods(
  document: DiscoveryDocument,
  product: Product,
  resource: Resource,
  own?: Collection,
): Observation[] {
  const { location } = resource;
  // The items of its lists are written by methods of its collection.
  const ofItems = product.resources
    .flatMap((other) => (other.nesting ? callsOf(other) : []))
    .flatMap(([, call]) => findMethod(document, product, call) ?? [])
    .filter(({ collection }) => collection.name === own?.name);
  const used = new Set([...IGNORED, ...ofItems.map(({ name }) => name)]);
  const found = callsOf(resource).flatMap(([name, call]): Observation[] => {
    const match = findMethod(document, product, call);
    if (!match) return [lackedCall(resource, name, call)];
    used.add(match.name);
    const problems = disagreements(document, resource, call, match.method);
    return problems.map((message) => ({ kind: 'mismatch', path: `${match.name}()`, message, location }));
  });
  const missing = Object.entries(own?.methods ?? {}).filter(([name]) => !used.has(name));
  return [
    ...found,
    ...missing.map(([name, { httpMethod, flatPath, path }]) =>
      unusedMethod(resource, name, httpMethod, flatPath ?? path),
    ),
  ];
}

export const discoverySource = (document: DiscoveryDocument): Source => ({
  api: `${document.name} ${document.version}`,
  importer: 'discovery',
  schemas: document.schemas,
  describes: (product, call) => findMethod(document, product, call) !== undefined,
  compareCalls(product, resource) {
    const read = findMethod(document, product, resource.read);
    // An item's read is its parent's, whose collection is another resource's to cover.
    const own = resource.nesting || resource.policyOnly ? undefined : read?.collection;
    const found = compareMethods(document, product, resource, own);
    return { collection: own?.name, body: schemaWithin(document, resource, read?.method.response), found };
  },
  collections: () => summarise(document),
});
