import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { generate } from '../../../generator/build/generate.js';
import { buildPackage } from '../../../generator/targets/pulumi/verify/build.js';
import { run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

export async function generatePackage(root = PACKAGE_ROOT) {
  const out = scratchRoot();
  await generate({ root, out, targets: ['pulumi'] });
  return join(out, 'pulumi');
}

export const compilePackage = async (root?) =>
  buildPackage(await generatePackage(root), join(scratchRoot(), 'package'), () => {});

export function useEmulator(options = {}) {
  const holder = {};
  beforeAll(async () => void (holder.emulator = await startEmulator({ root: PACKAGE_ROOT, ...options })));
  afterAll(() => holder.emulator?.close());
  return holder;
}

/** Compiles files strictly, as `pulumi new typescript` sets a project up. Gives the compiler's errors. */
export async function compile(libraries, folder, files, ...flags) {
  const options = [
    '--strict',
    '--skipLibCheck',
    '--target',
    'es2022',
    '--module',
    'nodenext',
    '--pretty',
    'false',
  ];
  const types = ['--typeRoots', join(libraries, '@types'), '--types', 'node'];
  const { stdout } = await run(
    process.execPath,
    [join(libraries, 'typescript/bin/tsc'), ...options, ...types, ...flags, ...files],
    { cwd: folder, accept: 'any' },
  );
  return stdout.split('\n').filter((line) => /error TS/.test(line));
}

/** The TypeScript examples in some declarations' doc comments. */
export function examplesIn(text) {
  return [...text.matchAll(/```typescript\n([^]*?)\n \* ```/g)].map(([, code]) =>
    code.replace(/^ \* ?/gm, ''),
  );
}
