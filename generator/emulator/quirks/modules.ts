// Runs TypeScript hook files on a Node that cannot, without writing anything to disk.
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { compileFunction } from 'node:vm';
import { readText } from '../../compiler/load/text.js';

const require = createRequire(import.meta.url);

/** The file as CommonJS, line for line. The compiler loads on first use, to keep it out of start-up. */
export function compileHookFile(source: string): string {
  const { transform } = require('sucrase') as typeof import('sucrase');
  return transform(source, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
}

type Exports = Record<string, unknown>;

/** Gives a function that loads a file of the root, once. Files may import each other, and Node's modules. */
export function moduleLoader(root: string): (file: string) => Exports {
  const loaded = new Map<string, Exports>();
  const load = (file: string): Exports => {
    const known = loaded.get(file);
    if (known) return known;
    const { text, problem } = readText(root, file);
    if (problem) throw new Error(problem.message);
    const importFrom = (name: string): unknown =>
      name.startsWith('.')
        ? load(posix.join(posix.dirname(file), name).replace(/(\.[jt]s)?$/, '.ts'))
        : createRequire(join(root, file))(name);
    const exports: Exports = {};
    const run = compileFunction(compileHookFile(text), ['exports', 'require'], {
      filename: join(root, file),
    });
    loaded.set(file, exports);
    try {
      Reflect.apply(run, undefined, [exports, importFrom]);
    } catch (failure) {
      loaded.delete(file);
      throw failure;
    }
    return exports;
  };
  return load;
}
