import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../generator/installation.js';
import { manualFiles } from './reference.js';
import { specFiles } from './spec-types.js';

for (const [name, text] of Object.entries({ ...manualFiles(), ...(await specFiles()) })) {
  mkdirSync(dirname(join(PACKAGE_ROOT, name)), { recursive: true });
  writeFileSync(join(PACKAGE_ROOT, name), text);
  console.log(`Wrote ${name}`);
}
