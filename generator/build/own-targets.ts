// The targets that a root adds, under `targets` in `provider.yaml`.
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { diagnostic, InputError, UsageError, type Location } from '../compiler/diagnostics/diagnostic.js';
import { locate } from '../compiler/diagnostics/positions.js';
import { findYaml } from '../compiler/load/layout.js';
import { readText } from '../compiler/load/text.js';
import { parseYaml } from '../compiler/load/yaml.js';
import { isObject } from '../core/index.js';
import type { OwnTarget } from '../targets/kit/own-target.js';
import type { Files, Renderer, Target } from '../targets/kit/target.js';
import { TARGET_NAMES } from '../targets/names.js';
import { isSafePath } from './write/manifest.js';

export interface OwnTargetEntry {
  name: string;
  /** A package's name, or a path from the root that starts with `./`. */
  module: string;
  location: Location;
}

/** These name other sections of `provider.yaml`, or other files of `overrides/<product>/`. */
const TAKEN = [...TARGET_NAMES, 'version', 'license', 'repository', 'targets', 'emulator', 'cases'];

export const isMisnamed = ({ name }: OwnTargetEntry): boolean =>
  TAKEN.includes(name) || !/^[a-z][a-z0-9]*$/.test(name);

/** Read before the file is checked, since each gets a section of its own there. */
export function ownTargetEntries(root: string): OwnTargetEntry[] {
  const file = findYaml(root, 'products/provider', []);
  const provider = file && parseYaml(file, readText(root, file).text ?? '').data;
  const targets = isObject(provider) && isObject(provider.targets) ? provider.targets : {};
  return Object.entries(targets).flatMap(([name, module]) =>
    typeof module === 'string' ? [{ name, module, location: locate(targets, name) }] : [],
  );
}

/** Undefined for a package. */
export const pathOfModule = ({ module }: OwnTargetEntry): string | undefined =>
  module.startsWith('.') ? posix.normalize(module) : undefined;

async function urlOf(root: string, entry: OwnTargetEntry): Promise<string> {
  const path = pathOfModule(entry);
  if (path === undefined) {
    const { resolve } = await import('import-meta-resolve');
    return resolve(entry.module, pathToFileURL(join(root, 'provider.js')).href);
  }
  const { problem } = readText(root, path);
  if (problem) throw new InputError([{ ...problem, location: entry.location }]);
  return pathToFileURL(join(root, path)).href;
}

function filesOf(given: unknown): Files {
  if (!isObject(given)) throw new Error('its files must be an object of texts by path');
  return new Map(
    Object.entries(given).map(([path, text]) => {
      if (!isSafePath(path)) throw new Error(`"${path}" is not a plain path inside its folder`);
      if (typeof text !== 'string') throw new Error(`it gave no text for ${path}`);
      return [path, { text }];
    }),
  );
}

async function loadRenderer(root: string, entry: OwnTargetEntry): Promise<Renderer> {
  const guarded = async <T>(work: string, action: () => Promise<T>): Promise<T> => {
    try {
      return await action();
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new InputError([diagnostic('own-target', entry.location, { name: entry.name, work, reason })]);
    }
  };
  const own = await guarded(`load ${entry.module}`, async () => {
    const loaded = (await import(await urlOf(root, entry))) as { default?: Partial<OwnTarget> };
    if (typeof loaded.default?.renderProduct !== 'function')
      throw new Error('its default export has no function renderProduct');
    return loaded.default as OwnTarget;
  });
  return {
    check: () => [],
    claims: () => [],
    renderProduct: (product, { settings }) =>
      guarded(`render ${product.id}`, async () => {
        const { files, summary = null } = await own.renderProduct(product, { settings });
        return { files: filesOf(files), summary };
      }),
    renderPackage: (summaries, { settings }) =>
      guarded('render its package', async () =>
        filesOf((await own.renderPackage?.(summaries, { settings })) ?? {}),
      ),
  };
}

export function ownTargets(root: string): Target[] {
  return ownTargetEntries(root)
    .filter((entry) => !isMisnamed(entry))
    .map((entry) => {
      const refuse = (): never => {
        throw new UsageError(`The target ${entry.name} only renders files.`);
      };
      return {
        name: entry.name,
        title: entry.name,
        defaultApiVersion: 'ga',
        hookExtension: '',
        packageKeys: {},
        overrideKeys: { product: {}, resource: {}, field: {} },
        spell: (name) => name,
        traits: [],
        tools: [],
        loadRenderer: () => loadRenderer(root, entry),
        loadSurface: refuse,
        scaffoldHook: refuse,
        loadDriver: refuse,
        loadPackager: refuse,
      };
    });
}
