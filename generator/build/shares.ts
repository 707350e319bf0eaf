// After an edit, a product's other resources keep what an earlier run rendered for them.
import { deserialize, serialize } from 'node:v8';
import type { Lookup, Product, Resource } from '../compiler/model/types.js';
import type { Share, Shares } from '../targets/kit/target.js';
import { attempt } from './cache/file.js';
import { combine } from './cache/keys.js';
import { bytesOf } from './cache/store.js';
import { outlineHash, sourceHash } from './model-hashes.js';
import { addFiles, toBlob, type Unit, type UnitFile } from './unit.js';

/** By a hash of all that each was rendered from. */
type ShareIndex = Record<string, { paths: string[]; data: unknown }>;

/** A connected example shows other resources whole, so a resource that has one is always rendered. */
const isSelfContained = (source: Resource | Lookup) =>
  !('fields' in source && source.connectedExamples?.length);

/** Fills a unit with its shares. */
export class UnitShares implements Shares {
  private readonly known: ShareIndex;
  private readonly earlierFiles: Map<string, UnitFile>;
  private readonly shares: ShareIndex = {};

  /** `earlier` has the same tool, settings and templates. It is absent if the unit will not be cached. */
  constructor(
    private readonly unit: Unit,
    private readonly target: string,
    private readonly earlier?: Unit,
  ) {
    const stored = earlier?.shares;
    this.known = (stored && attempt(() => deserialize(bytesOf(stored)) as ShareIndex)) ?? {};
    this.earlierFiles = new Map(earlier?.files.map((file) => [file.path, file]));
  }

  add<Data>(product: Product, source: Resource | Lookup, render: () => Share<Data>, also?: unknown): Data {
    const key =
      this.earlier && isSelfContained(source) && combine(outlineHash(product), sourceHash(source), also);
    let share = key && this.known[key];
    if (share) this.unit.files.push(...share.paths.flatMap((path) => this.earlierFiles.get(path) ?? []));
    else {
      const { files, data } = render();
      addFiles(this.unit, this.target, files);
      share = { paths: [...files.keys()], data };
    }
    if (key) this.shares[key] = share;
    return share.data as Data;
  }

  finish(): void {
    if (this.earlier) this.unit.shares = toBlob(serialize(this.shares));
  }
}
