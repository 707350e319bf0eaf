import { createRequire } from 'node:module';
import { preload } from '../../compiler/load/compiled-code.js';

export type Morph = typeof import('ts-morph');

let morph: Morph | undefined;

/** It takes half a second to load, and longer still through `import`, which first scans it for exports. */
export function loadMorph(): Morph {
  if (morph) return morph;
  const require = createRequire(import.meta.url);
  const common = createRequire(require.resolve('ts-morph')).resolve('@ts-morph/common');
  preload(createRequire(common).resolve('./typescript.js'));
  return (morph = require('ts-morph') as Morph);
}
