// Hands a store that was filled under earlier definitions to today's. The server is the same; only our names for it differ.
import { applyDefaults } from './api/defaults.js';
import { collectionOf, keyOf, parentNames } from './api/naming.js';
import type { World } from './api/types.js';
import type { Successor } from './types.js';

export function succeed(
  { store, kinds }: Pick<World, 'store' | 'kinds'>,
  successors: Map<string, Successor>,
): void {
  const snapshot = store.snapshot();
  for (const entry of snapshot.resources) {
    const successor = successors.get(entry.kind);
    const served = kinds.get(successor?.kind ?? entry.kind);
    if (!served) continue;
    const identity = Object.fromEntries(
      Object.entries(entry.identity).map(([name, value]) => [successor?.variables.get(name) ?? name, value]),
    );
    Object.assign(entry, {
      kind: served.kind,
      identity,
      key: keyOf(served, identity),
      collection: collectionOf(served),
      parent: parentNames(served).map((name) => identity[name] ?? ''),
    });
    // The server had its defaults before the definition knew of them.
    applyDefaults(served, identity, entry.body);
  }
  store.restore(snapshot);
}
