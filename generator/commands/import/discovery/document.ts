// Diagnostics name files from the root, and a document may lie anywhere.
import { relative, resolve } from 'node:path';
import type { Location } from '../../../compiler/diagnostics/diagnostic.js';
import { parseDiscovery, type Collection, type DiscoveryDocument } from '../../../formats/discovery/index.js';
import { locatorFor, readDiscoveryText } from '../../../formats/discovery/read.js';

export function loadDiscovery(root: string, file: string): DiscoveryDocument {
  return parseDiscovery(relative(root, resolve(file)), readDiscoveryText(file));
}

export function locateCollection(root: string, file: string, { name }: Collection): Location {
  const path = name.split('.').flatMap((part) => ['resources', part]);
  return locatorFor(relative(root, resolve(file)), readDiscoveryText(file))(path, 'key');
}
