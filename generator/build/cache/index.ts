import { hasErrors } from '../../compiler/diagnostics/diagnostic.js';
import { isBuiltIn } from '../../targets/names.js';
import type { BuildOptions } from '../build-units.js';
import { emptyUnit, toBlob, type Drafts, type Unit } from '../unit.js';
import { readCacheFile, writeCacheFile } from './file.js';
import { combine, guidesHash, productHash, settingsHash, templatesHash, textHash, toolHash } from './keys.js';
import { bytesOf, storedUnit, UnitStore } from './store.js';

export { bytesOf, DamagedCache } from './store.js';

/** `refresh` renders everything and stores it, which also replaces damaged entries. */
export type CacheMode = 'on' | 'off' | 'refresh';

/** The key of what is never kept. A root's own target may read anything, so no hash covers its inputs. */
const NEVER = '';

const HASHES = { settings: settingsHash, templates: templatesHash, product: productHash, guides: guidesHash };
type Input = keyof typeof HASHES;

/** One product in one target. */
export interface SlotName {
  target: string;
  id: string;
}

export class RenderCache {
  private readonly store = new UnitStore();
  private readonly hashes = new Map<string, [kind: Input, name: string, hash: string]>();
  private readonly pending: [key: string, entry: string, slot?: SlotName][] = [];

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

  private targetKey(target: string): string {
    return combine(this.rootKey(), target, this.hash('templates', target));
  }

  productKey({ target, id }: SlotName): string {
    return isBuiltIn(target) ? combine(this.targetKey(target), this.hash('product', id)) : NEVER;
  }

  /** The file that names the slot's newest entry. */
  private latestFile({ target, id }: SlotName): string {
    return combine('latest', this.targetKey(target), id);
  }

  /** An entry from which the slot's resources may take their shares. It need not exist. Undefined if none are kept. */
  earlierKey(slot: SlotName): string | undefined {
    if (this.mode === 'off' || !isBuiltIn(slot.target)) return undefined;
    return (this.mode === 'on' && readCacheFile(this.latestFile(slot))?.toString()) || NEVER;
  }

  packageKey(target: string, summaryHashes: string[]): string {
    return isBuiltIn(target) ? combine(this.targetKey(target), this.hash('guides'), summaryHashes) : NEVER;
  }

  draftsKey(drafts: Drafts): string {
    return this.mode === 'off' ? '' : combine(toolHash(), drafts);
  }

  /** Quick, but `get` may still find the entry unusable. */
  has(key: string): boolean {
    return this.mode === 'on' && key !== NEVER && this.store.has(key);
  }

  get(key: string): Unit | undefined {
    const unit = this.mode === 'on' && key !== NEVER ? storedUnit(key) : undefined;
    const hooksAreSame = Object.entries(unit?.hookFiles ?? {}).every(
      ([file, hash]) => textHash(this.options.root, file) === hash,
    );
    return hooksAreSame ? unit : undefined;
  }

  /** A short text that follows from `inputs` alone. */
  remember(inputs: string[], compute: () => string): string {
    const key = combine('text', inputs);
    const stored = this.get(key)?.summary;
    if (stored) return bytesOf(stored).toString();
    const text = compute();
    this.add(key, { ...emptyUnit(), summary: toBlob(text) });
    return text;
  }

  /** Errors are never kept: they may depend on a file that is absent. */
  add(key: string, unit: Unit, slot?: SlotName): void {
    if (this.mode === 'off' || key === NEVER || this.options.checkOnly || hasErrors(unit.diagnostics)) return;
    const entry = this.store.pack(unit);
    if (entry) this.pending.push([key, entry, slot]);
  }

  /** Stores what was added, unless a file was saved meanwhile: its new text would be filed under its old hash. */
  save(): void {
    if (this.pending.length === 0) return;
    const rendered = new Set(this.pending.map(([, , slot]) => slot?.id));
    const isSettled = [...this.hashes.values()].every(
      ([kind, name, hash]) =>
        (kind === 'product' && !rendered.has(name)) || HASHES[kind](this.options.root, name) === hash,
    );
    for (const [key, entry, slot] of isSettled ? this.pending : []) {
      writeCacheFile(key, entry);
      if (slot) writeCacheFile(this.latestFile(slot), key);
    }
  }
}
