// Compares the calls that a resource makes with an OpenAPI document's operations.
import type { Product, Resource } from '../../../compiler/model/types.js';
import { pathOf } from '../../../compiler/model/urls.js';
import type { Method as Call } from '../../../core/index.js';
import type { OpenApiDocument, Operation } from '../../../formats/openapi/index.js';
import { propertiesOf } from '../../../formats/schema.js';
import { attempted } from '../draft/unsupported.js';
import { contentsOf, outlineOf, survey } from '../openapi/outline.js';
import { fromBase } from '../openapi/paths.js';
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

const trimmed = (url: string) => url.replace(/\/$/, '').replace(/\.\{format\}$/, '.json');

function findOperation(
  document: OpenApiDocument,
  product: Product,
  { verb, url }: Call,
): Operation | undefined {
  const candidates = document.operations.filter((operation) => operation.verb === verb);
  return findByUrl(trimmed(pathOf(url)), candidates, ({ path }) =>
    trimmed(fromBase(product.baseUrl, document, path)),
  );
}

export function openApiSource(document: OpenApiDocument): Source {
  const collections = survey(document);
  const compareCalls = (product: Product, resource: Resource) => {
    const find = (call?: Call) => call && findOperation(document, product, call);
    const found = callsOf(resource).flatMap(([name, call]): Observation[] => {
      const operation = find(call);
      if (!operation) return [lackedCall(resource, name, call)];
      const query = operation.parameters.filter((one) => one.in === 'query').map((one) => one.name);
      const problems = unknownParts(call, query, propertiesOf(document, operation.body));
      return problems.map((message) => ({
        kind: 'mismatch',
        path: `${name}()`,
        message,
        location: resource.location,
      }));
    });
    const [create, read, update] = [resource.create, resource.read, resource.update].map(find);
    const isOwn = create && !resource.create.edit && !resource.policyOnly;
    const own = isOwn
      ? [...collections.keys()].find((collection) => collection.create === create)
      : undefined;
    for (const step of ['update', 'delete'] as const)
      if (own?.[step] && !resource[step])
        found.push(unusedMethod(resource, step, own[step].verb, own[step].path));
    if (!own && (resource.nesting || resource.policyOnly))
      return { body: schemaWithin(document, resource, read?.reply), found };
    const contents =
      create &&
      read &&
      attempted(() =>
        own && resource.nesting
          ? outlineOf(document, own)
          : contentsOf(document, { path: own?.path ?? create.path, create, read, update }),
      ).result;
    return { collection: own?.path, body: contents && { properties: contents.properties }, found };
  };
  return {
    api: `${document.title} ${document.version}`.trim(),
    importer: 'openapi',
    schemas: document.schemas,
    describes: (product, call) => findOperation(document, product, call) !== undefined,
    compareCalls,
    collections: () => [...collections.values()],
  };
}
