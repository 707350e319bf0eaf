// Checks of the files that only the emulator reads.
import { isDeepStrictEqual } from 'node:util';
import { remembered } from '../../compiler/collections.js';
import { messageOf } from '../../core/failures.js';
import { diagnostic, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { findYaml, productIds } from '../../compiler/load/layout.js';
import { readText } from '../../compiler/load/text.js';
import { copy } from '../../formats/mapping/paths.js';
import { entry, isObject, textOf, type Maybe, type Values } from '../../core/index.js';
import { hookContext } from '../api/hook-context.js';
import type { Served } from '../api/types.js';
import { buildCatalog, loadCatalog, productFinder, type Catalog } from '../catalog.js';
import { HOOK_NAMES, type Hooks } from './hook-types.js';
import { hookFile } from './load.js';
import { compileHookFile } from './modules.js';
import type { HookDeclaration } from './schema.js';

interface HookUse {
  served: Served;
  name: keyof Hooks;
  declared: HookDeclaration;
}

function hooksIn({ kinds }: Catalog): HookUse[] {
  return [...kinds.values()].flatMap((served) =>
    HOOK_NAMES.flatMap((name) => {
      const declared = served.quirks[name];
      return declared ? [{ served, name, declared }] : [];
    }),
  );
}

/** Compiles a file without running it, since definitions under review are not trusted. */
function exportsOf(root: string, file: string, diagnostics: Diagnostic[]): string[] | undefined {
  const { text } = readText(root, file);
  if (text === undefined) return undefined;
  try {
    const compiled = compileHookFile(text);
    return [...compiled.matchAll(/exports\.(\w+) =|_createNamedExportFrom\(\w+, '(\w+)'/g)].map(
      (found) => found[1] ?? found[2] ?? '',
    );
  } catch (failure) {
    const { message, loc } = failure as Error & { loc?: { line: number; column: number } };
    const location = { file, line: loc?.line ?? 1, column: loc?.column ?? 1 };
    diagnostics.push(diagnostic('hook-syntax', location, { reason: message.replace(/ \(\d+:\d+\)$/, '') }));
    return undefined;
  }
}

/** Problems in the root's `emulator.yaml` files, their hooks and its `mapping.yaml` files, but not in definitions. */
export function checkEmulatorFiles(root: string, products: string[] = productIds(root)): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const find = productFinder(root, []);
  const hasFiles = (id: string) =>
    [`overrides/${id}/emulator`, `products/${id}/mapping`].some((stem) => findYaml(root, stem, []));
  const catalog = buildCatalog(
    root,
    products.filter(hasFiles).flatMap((id) => find(id) ?? []),
    find,
    diagnostics,
  );
  const exportsIn = remembered((file: string) => exportsOf(root, file, diagnostics));
  for (const { served, declared } of hooksIn(catalog)) {
    const file = hookFile(served.product, declared);
    const names = file.endsWith('.ts') && exportsIn(file);
    if (names && !names.includes(declared.function)) {
      const values = { file, name: declared.function, suggestion: didYouMean(declared.function, names) };
      diagnostics.push(diagnostic('missing-hook/export', locate(declared, 'function'), values));
    }
  }
  return diagnostics;
}

function holds(actual: Maybe, expected: Maybe): boolean {
  if (Array.isArray(expected))
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, at) => holds(actual[at], item))
    );
  if (!isObject(expected)) return isDeepStrictEqual(actual ?? null, expected ?? null);
  return (
    isObject(actual) && Object.entries(expected).every(([key, value]) => holds(entry(actual, key), value))
  );
}

function runCase(
  { served, name }: HookUse,
  test: NonNullable<HookDeclaration['cases']>[number],
): string | undefined {
  const { action = 'create', identity = {}, previous, memory = {} } = test.context ?? {};
  const context = hookContext(served, { identity, memory: copy(memory as Values) }, action, {
    previous: previous as Values | undefined,
  });
  let result: Maybe;
  let refusal: string | undefined;
  try {
    result = served.hooks[name]?.(copy(test.input as Values), context);
    refusal = context.failure?.message;
  } catch (failure) {
    refusal = messageOf(failure);
  }
  if (test.error !== undefined)
    return refusal?.includes(test.error)
      ? undefined
      : `It should fail with "${test.error}", and ${refusal ? `failed with "${refusal}"` : 'did not fail'}`;
  if (refusal !== undefined) return `It failed with "${refusal}"`;
  return holds(result, (test.expected ?? {}) as Maybe) ? undefined : `It returned ${textOf(result)}`;
}

/** Runs the `cases` of every emulator hook, and gives the number run and each that fails. */
export function runEmulatorHookCases(
  root: string,
  products?: string[],
): { count: number; failures: Pick<Diagnostic, 'location' | 'message'>[] } {
  const cases = hooksIn(loadCatalog(root, products)).flatMap((use) =>
    (use.declared.cases ?? []).map((test) => ({ use, test })),
  );
  const failures = cases.flatMap(({ use, test }) => {
    const failure = runCase(use, test);
    return failure
      ? [{ location: locate(test), message: `A case of ${use.declared.function} does not hold. ${failure}` }]
      : [];
  });
  return { count: cases.length, failures };
}
