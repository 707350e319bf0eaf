import { createRequire } from 'node:module';

export type Morph = typeof import('ts-morph');

/** It takes half a second to load, and longer still through `import`, which first scans it for exports. */
export const loadMorph = (): Morph => createRequire(import.meta.url)('ts-morph') as Morph;
