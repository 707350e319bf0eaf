// From a root to a map of path to text. Nothing here writes to the root, and what is cached loads no library.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { diagnostic, hasErrors, startOf, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { tidy } from '../compiler/diagnostics/report.js';
import { attempt } from './cache/file.js';
import { findYaml, productIds, productYaml } from '../compiler/load/layout.js';
import { strayYaml } from '../compiler/load/strays.js';
import { readText, withSourceLines } from '../compiler/load/text.js';
import { isBuiltIn, TARGET_NAMES } from '../targets/names.js';
import type { GeneratedFile } from './write/file.js';
import { foldIncomplete } from '../compiler/validate/incomplete.js';
import { assemble } from './assemble.js';
import type { BuildOptions, UnitBuilder } from './build-units.js';
import { bytesOf, DamagedCache, RenderCache, type CacheMode, type SlotName } from './cache/index.js';
import { toolHash } from './cache/keys.js';
import { clashes } from './claims.js';
import { checkGuides } from './guides.js';
import { choose, rootOf, type Selection } from './selection.js';
import { strayTemplates } from './stray-templates.js';
import type { Deliver } from './threads.js';
import type { Blob, Unit, UnitFile } from './unit.js';

export interface RenderOptions extends Selection {
  /** False renders everything afresh, and stores nothing. */
  cache?: boolean;
  /**
   * The root that this one is only being compared with. That root's own targets are run, and files that
   * nothing reads are not reported.
   */
  baseOf?: string;
  onProgress?: (done: number, total: number) => void;
}

export interface Rendering {
  /** By target, then by path within that target's folder. Empty if there are errors. */
  targets: Map<string, Map<string, GeneratedFile>>;
  diagnostics: Diagnostic[];
}

interface Request extends RenderOptions {
  checkOnly?: boolean;
  /** Products that a target's package must include although they were not asked for. */
  alsoInclude?: (target: string) => string[];
}

/** Its bytes load when they are first read. */
class LazyFile implements GeneratedFile {
  readonly hash: string;
  readonly executable: boolean;
  #content: Blob | Buffer;

  constructor(
    { blob, executable }: UnitFile,
    readonly product?: string,
  ) {
    this.hash = blob.hash;
    this.executable = executable;
    this.#content = blob;
  }

  get bytes(): Buffer {
    return 'hash' in this.#content ? (this.#content = bytesOf(this.#content)) : this.#content;
  }

  get text(): string {
    return this.bytes.toString();
  }
}

/** Only a root that may have targets of its own pays for loading the YAML parser. */
async function targetNamesOf(root: string): Promise<readonly string[]> {
  const file = findYaml(root, 'products/provider', []);
  if (!file || !readText(root, file).text?.includes('targets')) return TARGET_NAMES;
  const { ownTargets } = await import('./own-targets.js');
  return [...TARGET_NAMES, ...ownTargets(root).map(({ name }) => name)];
}

interface Slot extends SlotName {
  key: string;
  unit?: Unit;
}

class Run {
  private readonly options: BuildOptions;
  private readonly cache: RenderCache;
  private builder?: Promise<UnitBuilder>;

  constructor(
    private readonly request: Request,
    mode: CacheMode,
  ) {
    this.options = {
      root: rootOf(request),
      apiVersion: request.apiVersion,
      checkOnly: request.checkOnly,
      targetsRoot: request.baseOf ?? rootOf(request),
      modelsKey: mode === 'on' ? toolHash() : undefined,
    };
    this.cache = new RenderCache(this.options, mode);
  }

  private readonly openBuilder = (): Promise<UnitBuilder> =>
    (this.builder ??= import('./build-units.js').then(
      ({ UnitBuilder }) =>
        new UnitBuilder(this.options, (drafts, format) => this.cached(this.cache.draftsKey(drafts), format)),
    ));

  private async cached(key: string, build: (builder: UnitBuilder) => Unit | Promise<Unit>): Promise<Unit> {
    const stored = this.cache.get(key);
    if (stored) return stored;
    const unit = await build(await this.openBuilder());
    this.cache.add(key, unit);
    return unit;
  }

  /** `meanwhile` runs once the other threads have started. */
  private async build(slots: Slot[], meanwhile = () => {}): Promise<void> {
    if (slots.length === 0) return meanwhile();
    const { root } = this.options;
    const slotsOf = (id: string) => slots.filter((slot) => slot.id === id);
    const tasks = [...new Set(slots.map(({ id }) => id))].map((id) => {
      const sizes = productYaml(root, id).map((file) => attempt(() => statSync(join(root, file)).size) ?? 0);
      const size = sizes.reduce((sum, bytes) => sum + bytes, 0);
      const earlier = Object.fromEntries(
        slotsOf(id).map((slot) => [slot.target, this.cache.earlierKey(slot)]),
      );
      return { id, targets: Object.keys(earlier), earlier, size };
    });
    let done = 0;
    const { buildInThreads } = await import('./threads.js');
    const deliver: Deliver = ({ id, targets }, built) => {
      const own = slotsOf(id);
      for (const slot of own.filter(({ target }) => targets.includes(target))) {
        const unit = built[targets.indexOf(slot.target)] as Unit;
        // Only a later run reads the shares, and they are large.
        slot.unit = { ...unit, shares: undefined };
        this.cache.add(slot.key, unit, slot);
      }
      if (own.every(({ unit }) => unit)) this.request.onProgress?.(++done, tasks.length);
    };
    const building = buildInThreads(this.openBuilder, this.options, tasks, deliver);
    meanwhile();
    await building;
  }

  private async fill(slots: Slot[]): Promise<void> {
    const stored = new Set(slots.filter(({ key }) => this.cache.has(key)));
    await this.build(
      slots.filter((slot) => !stored.has(slot)),
      () => stored.forEach((slot) => (slot.unit = this.cache.get(slot.key))),
    );
    // An entry may prove damaged, or older than a hook that it used.
    await this.build(slots.filter(({ unit }) => !unit));
  }

  private async filesOf(
    target: string,
    slots: Slot[],
    diagnostics: Diagnostic[],
  ): Promise<Map<string, GeneratedFile>> {
    const products = slots.flatMap(({ unit }) => unit ?? []);
    const summaries = products.flatMap((unit) => unit.summary ?? []);
    const key = this.cache.packageKey(
      target,
      summaries.map((summary) => summary.hash),
    );
    const whole = await this.cached(key, (builder) => builder.package(target, summaries));
    diagnostics.push(...whole.diagnostics);
    const files = new Map<string, GeneratedFile>();
    const add = (file: UnitFile, id?: string) => {
      if (files.has(file.path) && !isBuiltIn(target)) {
        const values = { name: target, path: file.path };
        diagnostics.push(diagnostic('own-target/clash', startOf('products/provider.yaml'), values));
      }
      files.set(file.path, new LazyFile(file, id));
    };
    for (const { id, unit } of slots) for (const file of unit?.files ?? []) add(file, id);
    for (const file of whole.files) add(assemble(file, products, this.cache));
    return new Map([...files.keys()].sort().map((path) => [path, files.get(path) as GeneratedFile]));
  }

  async render(): Promise<Rendering> {
    const { request, cache } = this;
    const { root } = this.options;
    const known = productIds(root);
    const chosen = choose('product', request.products, known);
    const names = await targetNamesOf(request.baseOf ?? root);
    const byTarget = choose('target', request.targets, names).map((target): [string, Slot[]] => {
      const included = new Set([...chosen, ...(request.alsoInclude?.(target) ?? [])]);
      const ids = known.filter((id) => included.has(id));
      return [target, ids.map((id) => ({ target, id, key: cache.productKey({ target, id }) }))];
    });
    await this.fill(byTarget.flatMap(([, slots]) => slots));
    const settings = await this.cached(cache.rootKey(), (builder) => builder.settings());
    const layout = { root, products: known, targets: names };
    const diagnostics = [
      ...(request.baseOf ? [] : [...strayYaml(layout), ...strayTemplates(layout), ...checkGuides(root)]),
      ...settings.diagnostics,
      ...byTarget.flatMap(([target, slots]) => [
        ...slots.flatMap(({ unit }) => unit?.diagnostics ?? []),
        ...clashes(
          target,
          slots.flatMap(({ unit }) => unit?.claims ?? []),
        ),
      ]),
    ];
    const targets: Rendering['targets'] = new Map();
    for (const [target, slots] of request.checkOnly || hasErrors(diagnostics) ? [] : byTarget)
      targets.set(target, await this.filesOf(target, slots, diagnostics));
    cache.save();
    if (hasErrors(diagnostics)) targets.clear();
    return { targets, diagnostics: foldIncomplete(withSourceLines(root, tidy(diagnostics))) };
  }
}

/** Cached files load when `use` reads them. If one proves damaged, `use` runs again on a fresh rendering. */
export async function withRendering<T>(
  request: Request,
  use: (rendering: Rendering) => T | Promise<T>,
): Promise<T> {
  try {
    return await use(await new Run(request, request.cache === false ? 'off' : 'on').render());
  } catch (failure) {
    if (!(failure instanceof DamagedCache)) throw failure;
    return use(await new Run(request, 'refresh').render());
  }
}

/** Checks everything, and renders unless `checkOnly`. Problems are returned, not thrown. */
export function render(options: RenderOptions = {}, checkOnly = false): Promise<Rendering> {
  return withRendering({ ...options, checkOnly }, (rendering) => {
    // Loading them here lets a damaged cache entry be made again.
    for (const files of rendering.targets.values()) for (const file of files.values()) void file.bytes;
    return rendering;
  });
}
