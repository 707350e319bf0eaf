import { posix } from 'node:path';
import { diagnostic, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { loadDocument } from '../../compiler/load/document.js';
import { findYaml } from '../../compiler/load/layout.js';
import { checkResourceNames } from '../../compiler/model/overrides.js';
import { isObject, variablesOf } from '../../core/index.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import { checkRegex } from '../../compiler/validate/regex.js';
import { hookLoader } from '../../build/load-product.js';
import { copy } from '../../formats/mapping/paths.js';
import { HOOK_NAMES, type EmulatorHook, type Hooks } from './hook-types.js';
import { checkEnumNames, checkPaths } from './paths.js';
import { emulatorSchema, type EmulatorQuirks, type HookDeclaration, type ResourceQuirks } from './schema.js';

export const hookFile = (product: Product, hook: HookDeclaration): string =>
  posix.join('overrides', product.id, hook.file.replaceAll('\\', '/'));

function checkVariables(owner: object, key: string, known: string[]): Diagnostic[] {
  const unknown = variablesOf(JSON.stringify(Reflect.get(owner, key) ?? '')).filter(
    (name) => !known.includes(name),
  );
  return unknown.map((name) =>
    diagnostic('unknown-url-variable/emulator', locate(owner, key), {
      name,
      suggestion: didYouMean(name, known),
    }),
  );
}

function checkResource(resource: Resource, quirks: ResourceQuirks): Diagnostic[] {
  const known = [...resource.identity, 'projectNumber', 'path'];
  const found = ['defaults', 'not_found', 'already_exists', 'delete_reply', 'url_aliases'].flatMap((key) =>
    checkVariables(quirks, key, known),
  );
  found.push(...checkVariables(quirks, 'wait_url', [...known, 'op_id']), ...checkPaths(resource, quirks));
  return [...found, ...checkRegex(quirks.id_pattern, locate(quirks, 'id_pattern'))];
}

/** A product's `emulator.yaml`, checked against its definition. Hook files must exist, and are not compiled. */
export function loadQuirks(root: string, product: Product, diagnostics: Diagnostic[]): EmulatorQuirks {
  const file = findYaml(root, `overrides/${product.id}/emulator`, diagnostics);
  const quirks = (file && loadDocument<EmulatorQuirks>(root, file, emulatorSchema, diagnostics)) || {};
  const findHook = hookLoader(root, product.id, '.ts', diagnostics);
  checkResourceNames(product, quirks.resources ?? {}, diagnostics);
  for (const [name, ofResource] of Object.entries(quirks.resources ?? {})) {
    const resource = product.resources.find((candidate) => candidate.name === name);
    if (resource) diagnostics.push(...checkResource(resource, ofResource));
    for (const hook of HOOK_NAMES.flatMap((hookName) => ofResource[hookName] ?? []))
      findHook(derivedFrom({ file: hook.file, function: hook.function }, hook));
  }
  diagnostics.push(...checkEnumNames(product.resources, quirks.enum_numbers));
  for (const route of quirks.routes ?? [])
    diagnostics.push(...checkVariables(route, 'reply', variablesOf(route.url)));
  return quirks;
}

/** Each hook loads its file when it is first called. */
export function bindHooks(
  product: Product,
  quirks: ResourceQuirks,
  load: (file: string) => Record<string, unknown>,
): Hooks {
  const hooks: Hooks = {};
  for (const name of HOOK_NAMES) {
    const declared = quirks[name];
    if (!declared) continue;
    const file = hookFile(product, declared);
    hooks[name] = (value, context) => {
      const hook = load(file)[declared.function];
      if (typeof hook !== 'function') throw new Error(`${file} exports no function ${declared.function}`);
      const result: unknown = (hook as EmulatorHook)(value, context);
      if (result instanceof Promise) {
        // Its rejection would otherwise end the process.
        result.catch(() => undefined);
        throw new Error(`${declared.function} in ${file} cannot be async`);
      }
      if (!isObject(result)) throw new Error(`${declared.function} in ${file} must return an object`);
      return copy(result);
    };
  }
  return hooks;
}
