// Reads Google's Discovery documents.
export { parseDiscovery, readDiscovery } from './read.js';
export type * from './types.js';
export { collectionsOf, methodUrl, type Collection } from './walk.js';
