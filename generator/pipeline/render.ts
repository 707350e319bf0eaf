// From a root to a map of path to text. Nothing here writes to the root, and what is cached loads no library.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { error, hasErrors, type Diagnostic } from '../diagnostics/diagnostic.js';
import { byText, tidy } from '../diagnostics/report.js';
import { findYaml, productIds, strayOverrides } from '../load/layout.js';
import { withSourceLines } from '../load/text.js';
import { TARGET_NAMES } from '../targets/names.js';
import type { NameClaim } from '../targets/target.js';
import type { GeneratedFile } from '../write/file.js';
import { assemble } from './assemble.js';
import type { BuildOptions, UnitBuilder } from './build-units.js';
import { DamagedCache, RenderCache, type CacheMode } from './cache/index.js';
import { choose, rootOf, type Selection } from './selection.js';
import { asBuffer, type Unit, type UnitFile } from './unit.js';

export type { GeneratedFile } from '../write/file.js';

export interface RenderOptions extends Selection {
  /** False renders everything afresh, and stores nothing. */
  cache?: boolean;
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

function clashes(target: string, claims: NameClaim[]): Diagnostic[] {
  const owners = new Map<string, NameClaim>();
  return claims.flatMap((claim) => {
    const key = `${claim.scope} ${claim.name}`;
    const other = owners.get(key);
    owners.set(key, other ?? claim);
    if (!other) return [];
    const message = `In ${target}, ${claim.owner} and ${other.owner} would both have the ${claim.scope} "${claim.name}"`;
    return [
      error('name-collision', claim.location, message, `Rename one, here or in its ${target}.yaml override.`),
    ];
  });
}

function byPath(files: UnitFile[], product?: string): [string, GeneratedFile][] {
  return files.map(({ path, executable, blob }) => [
    path,
    {
      hash: blob.hash,
      executable,
      product,
      get bytes() {
        return asBuffer(blob.bytes);
      },
      get text() {
        return this.bytes.toString();
      },
    },
  ]);
}

class Run {
  private readonly options: BuildOptions;
  private readonly cache: RenderCache;
  private builder?: Promise<UnitBuilder>;

  constructor(
    private readonly request: Request,
    mode: CacheMode,
  ) {
    this.options = { root: rootOf(request), apiVersion: request.apiVersion, checkOnly: request.checkOnly };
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

  /** Fills in each target's unit for each of its products. */
  private async buildProducts(
    units: Map<string, Map<string, Unit | undefined>>,
    ids: string[],
  ): Promise<void> {
    const { root } = this.options;
    const tasks = ids.flatMap((id) => {
      const targets = [...units]
        .filter(([, byProduct]) => byProduct.has(id) && !byProduct.get(id))
        .map(([target]) => target);
      const file = targets.length > 0 ? findYaml(root, `products/${id}/api`, []) : undefined;
      return targets.length > 0 ? [{ id, targets, size: file ? statSync(join(root, file)).size : 0 }] : [];
    });
    if (tasks.length === 0) return;
    // The largest go first, so that no thread is left with one at the end.
    tasks.sort((a, b) => b.size - a.size);
    let done = 0;
    const { buildInThreads } = await import('./threads.js');
    await buildInThreads(this.openBuilder, this.options, tasks, ({ id, targets }, built) => {
      targets.forEach((target, position) => {
        units.get(target)?.set(id, built[position]);
        this.cache.add(this.cache.productKey(target, id), built[position] as Unit, id);
      });
      if ([...units.values()].every((byProduct) => !byProduct.has(id) || byProduct.get(id)))
        this.request.onProgress?.(++done, tasks.length);
    });
  }

  async render(): Promise<Rendering> {
    const { request, cache } = this;
    const { root } = this.options;
    const known = productIds(root);
    const chosen = choose('product', request.products, known);
    const units = new Map(
      choose('target', request.targets, TARGET_NAMES).map((target) => {
        const included = new Set([...chosen, ...(request.alsoInclude?.(target) ?? [])]);
        return [
          target,
          new Map(
            known.filter((id) => included.has(id)).map((id) => [id, cache.get(cache.productKey(target, id))]),
          ),
        ];
      }),
    );
    await this.buildProducts(units, known);
    const settings = await this.cached(cache.rootKey(), (builder) => builder.settings());
    let diagnostics = [
      ...strayOverrides(root, known, [...TARGET_NAMES, 'emulator']),
      ...settings.diagnostics,
    ];
    for (const [target, byProduct] of units) {
      const all = [...byProduct.values()];
      diagnostics = diagnostics.concat(
        all.flatMap((unit) => unit?.diagnostics ?? []),
        clashes(
          target,
          all.flatMap((unit) => unit?.claims ?? []),
        ),
      );
    }
    const targets: Rendering['targets'] = new Map();
    for (const [target, byProduct] of request.checkOnly || hasErrors(diagnostics) ? [] : units) {
      const products = [...byProduct.values()].flatMap((unit) => unit ?? []);
      const summaries = products.flatMap((unit) => unit.summary ?? []);
      const key = cache.packageKey(
        target,
        summaries.map((summary) => summary.hash),
      );
      const whole = await this.cached(key, (builder) => builder.package(target, summaries));
      diagnostics.push(...whole.diagnostics);
      const files = [
        ...[...byProduct].flatMap(([id, unit]) => byPath(unit?.files ?? [], id)),
        ...byPath(whole.files.map((file) => assemble(file, products, cache))),
      ];
      targets.set(target, new Map(files.sort(([a], [b]) => byText(a, b))));
    }
    cache.save();
    if (hasErrors(diagnostics)) targets.clear();
    return { targets, diagnostics: withSourceLines(root, tidy(diagnostics)) };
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
    for (const files of rendering.targets.values()) for (const file of files.values()) void file.bytes;
    return rendering;
  });
}
