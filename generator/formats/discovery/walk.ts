import type { DiscoveryDocument, DiscoveryMethod, DiscoveryResource, DiscoverySchema } from './types.js';

export interface Collection {
  /** Dotted, such as `projects.locations.queues`. Empty for the document's own methods. */
  name: string;
  methods: Record<string, DiscoveryMethod>;
}

/** Every collection that has methods, parents first. */
export function collectionsOf(resource: DiscoveryResource, path: string[] = []): Collection[] {
  return [
    ...(resource.methods ? [{ name: path.join('.'), methods: resource.methods }] : []),
    ...Object.entries(resource.resources ?? {}).flatMap(([name, child]) =>
      collectionsOf(child, [...path, name]),
    ),
  ];
}

/** The schema that a `$ref` leads to, or the schema itself. References that run in a circle describe nothing. */
export function resolveSchema(document: DiscoveryDocument, schema: DiscoverySchema): DiscoverySchema {
  const seen = new Set<string>();
  let resolved = schema;
  while (resolved.$ref !== undefined) {
    if (seen.has(resolved.$ref)) return {};
    seen.add(resolved.$ref);
    resolved = document.schemas?.[resolved.$ref] ?? {};
  }
  return resolved;
}

/** A method's whole URL, with `{x}` for each segment that varies. */
export function methodUrl(document: DiscoveryDocument, method: DiscoveryMethod): string {
  return document.rootUrl + (document.servicePath ?? '') + (method.flatPath ?? method.path);
}

/** The object or scalar that a schema holds, looking through lists and maps, and the names of the schemas on the way. */
export function innermostSchema(
  document: DiscoveryDocument,
  written: DiscoverySchema,
): { schema: DiscoverySchema; passed: Set<string> } {
  const passed = new Set<string>();
  for (let schema = written; ;) {
    const { $ref, type, items, properties, additionalProperties } = schema;
    if ($ref !== undefined) {
      if (passed.has($ref)) return { schema: {}, passed };
      passed.add($ref);
      schema = document.schemas?.[$ref] ?? {};
      continue;
    }
    const inner = type === 'array' ? items : properties ? undefined : additionalProperties;
    if (!inner) return { schema, passed };
    schema = inner;
  }
}
