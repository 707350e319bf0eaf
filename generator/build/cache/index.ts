import { hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import { renderCacheFolder } from '../../installation.js';
import { isBuiltIn } from '../../targets/names.js';
import type { BuildOptions } from '../build-units.js';
import { asBuffer, emptyUnit, toBlob, type Drafts, type Unit } from '../unit.js';
import { combine, guidesHash, productHash, settingsHash, templatesHash, textHash, toolHash } from './keys.js';
import { UnitStore } from './store.js';

export { DamagedCache } from './store.js';

/** `refresh` renders everything and stores it, which also replaces damaged entries. */
export type CacheMode = 'on' | 'off' | 'refresh';

/** The key of what is never kept. A root's own target may read anything, so no hash covers its inputs. */
const NEVER = '';

const HASHES = { settings: settingsHash, templates: templatesHash, product: productHash, guides: guidesHash };
type Input = keyof typeof HASHES;

export class RenderCache {
  private readonly store = new UnitStore(renderCacheFolder());
  private readonly hashes = new Map<string, [kind: Input, name: string, hash: string]>();
  private readonly pending: [key: string, unit: Unit][] = [];
  private readonly rendered = new Set<string>();

  constructor(
    private readonly options: BuildOptions,
    private readonly mode: CacheMode,
  ) {}

  private hash(kind: Input, name = ''): string {
    if (this.mode === 'off') return '';
    const known = this.hashes.get(`${kind} ${name}`) ?? [kind, name, HASHES[kind](this.options.root, name)];
    this.hashes.set(`${kind} ${name}`, known);
    return known[2];
  }

  rootKey(): string {
    return combine(this.mode !== 'off' && toolHash(), this.hash('settings'), this.options.apiVersion);
  }

  productKey(target: string, id: string): string {
    if (!isBuiltIn(target)) return NEVER;
    return combine(this.rootKey(), target, this.hash('templates', target), this.hash('product', id));
  }

  packageKey(target: string, summaryHashes: string[]): string {
    if (!isBuiltIn(target)) return NEVER;
    return combine(
      this.rootKey(),
      target,
      this.hash('templates', target),
      this.hash('guides'),
      summaryHashes,
    );
  }

  draftsKey(drafts: Drafts): string {
    return this.mode === 'off' ? '' : combine(toolHash(), drafts);
  }

  /** Quick, but `get` may still find the entry unusable. */
  has(key: string): boolean {
    return this.mode === 'on' && key !== NEVER && this.store.has(key);
  }

  get(key: string): Unit | undefined {
    const unit = this.mode === 'on' && key !== NEVER ? this.store.get(key) : undefined;
    const hooksAreSame = Object.entries(unit?.hookFiles ?? {}).every(
      ([file, hash]) => textHash(this.options.root, file) === hash,
    );
    return hooksAreSame ? unit : undefined;
  }

  /** A short text that follows from `inputs` alone. */
  remember(inputs: string[], compute: () => string): string {
    const key = combine('text', inputs);
    const stored = this.get(key)?.summary;
    if (stored) return asBuffer(stored.bytes).toString();
    const text = compute();
    this.add(key, { ...emptyUnit(), summary: toBlob(text) });
    return text;
  }

  /** Errors are never kept: they may depend on a file that is absent. */
  add(key: string, unit: Unit, product?: string): void {
    if (product !== undefined) this.rendered.add(product);
    if (this.mode !== 'off' && key !== NEVER && !this.options.checkOnly && !hasErrors(unit.diagnostics))
      this.pending.push([key, unit]);
  }

  /** Stores what was added, unless a file was saved meanwhile: its new text would be filed under its old hash. */
  save(): void {
    if (this.pending.length === 0) return;
    const isSettled = [...this.hashes.values()].every(
      ([kind, name, hash]) =>
        (kind === 'product' && !this.rendered.has(name)) || HASHES[kind](this.options.root, name) === hash,
    );
    if (isSettled) for (const [key, unit] of this.pending) this.store.set(key, unit);
  }
}
