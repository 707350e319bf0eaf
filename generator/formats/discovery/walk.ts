import type { DiscoveryDocument, DiscoveryMethod, DiscoveryResource } from './types.js';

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

/** A method's whole URL, with `{x}` for each segment that varies. */
export function methodUrl(document: DiscoveryDocument, method: DiscoveryMethod): string {
  return document.rootUrl + (document.servicePath ?? '') + (method.flatPath ?? method.path);
}
