// The expensive half of rendering. It is imported only when the cache lacks something.
import { remembered } from '../compiler/collections.js';
import {
  diagnostic,
  hasErrors,
  InputError,
  startOf,
  type Diagnostic,
} from '../compiler/diagnostics/diagnostic.js';
import { formatFile } from '../targets/kit/format.js';
import { hooksOf } from '../compiler/model/hooks.js';
import type { Product } from '../compiler/model/types.js';
import type { ApiVersion } from '../compiler/keys/builders.js';
import type { Target } from '../targets/kit/target.js';
import { hashOf } from '../compiler/hash.js';
import { textHash } from './cache/keys.js';
import { bytesOf, storedUnit } from './cache/store.js';
import { loadGuides } from './guides.js';
import { loadWithKnown } from './known-resources.js';
import { filesUsed, ProductViews } from './product-views.js';
import { chooseTargets, loadSettings, type Settings } from './project.js';
import { UnitShares } from './shares.js';
import { openTemplates } from './templates.js';
import { addFiles, emptyUnit, toBlob, type Blob, type Drafts, type Unit } from './unit.js';

export interface BuildOptions {
  root: string;
  apiVersion?: ApiVersion;
  checkOnly?: boolean;
  /** The root whose own targets are run. */
  targetsRoot: string;
  /** Under which the cache keeps the models of resources. Absent if it is not used. */
  modelsKey?: string;
}

export interface ProductTask {
  id: string;
  targets: string[];
  /** By target, the key of an entry that may have shares of its resources. Without one, none are kept. */
  earlier: Record<string, string | undefined>;
}

async function formatDrafts({ target, files }: Drafts): Promise<Unit> {
  const unit = emptyUnit();
  for (const [path, file] of files) {
    try {
      unit.files.push({ path, executable: file.executable === true, blob: toBlob(await formatFile(file)) });
    } catch (cause) {
      const [reason = ''] = String(cause).split('\n');
      unit.diagnostics.push(
        diagnostic('invalid-output', startOf(`templates/${target}`), { file: `${target}/${path}`, reason }),
      );
      break;
    }
  }
  return unit;
}

/** A name that clashes everywhere is reported once, not again by each target. */
function withoutEchoes(shared: Diagnostic[], ofTarget: Diagnostic[]): Diagnostic[] {
  const lineOf = ({ location }: Diagnostic) => `${location.file}:${location.line}`;
  const clashing = new Set(
    shared.filter(({ code }) => code === 'duplicate-name' || code === 'name-collision').map(lineOf),
  );
  return [...shared, ...ofTarget.filter((found) => !clashing.has(lineOf(found)))];
}

async function collect(diagnostics: Diagnostic[], fill: (unit: Unit) => Promise<void>): Promise<Unit> {
  const unit = emptyUnit([...diagnostics]);
  try {
    await fill(unit);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    unit.diagnostics.push(...cause.diagnostics);
  }
  return unit;
}

export class UnitBuilder {
  private readonly diagnostics: Diagnostic[] = [];
  private readonly settingsFor: (target: Target) => Settings;
  private readonly views: ProductViews;

  /** `remember` may answer from a cache: most edits leave the formatted files as they were, and then no formatter loads. */
  constructor(
    private readonly options: BuildOptions,
    private readonly remember = (_drafts: Drafts, format: () => Promise<Unit>) => format(),
  ) {
    const { root, apiVersion, modelsKey } = options;
    const load = modelsKey === undefined ? undefined : (id: string) => loadWithKnown(root, id, modelsKey);
    this.settingsFor = loadSettings(root, this.diagnostics);
    this.views = new ProductViews(root, this.settingsFor, apiVersion, load);
  }

  private readonly open = remembered(async (name: string) => {
    const target = chooseTargets([name], this.options.targetsRoot)[0] as Target;
    const renderer = await target.loadRenderer();
    const context = { settings: this.settingsFor(target), templates: openTemplates(this.options.root, name) };
    return { target, renderer, context };
  });

  private async fillProductUnit(unit: Unit, whole: Product, name: string, earlier?: string): Promise<void> {
    const { root, checkOnly } = this.options;
    const { target, renderer, context } = await this.open(name);
    const product = this.views.viewOf(whole, target, unit.diagnostics);
    if (!product) return;
    try {
      unit.diagnostics = withoutEchoes(unit.diagnostics, await renderer.check(product, context));
      if (!unit.diagnostics.some(({ code }) => code === 'duplicate-name'))
        unit.claims = renderer.claims(product, context);
    } catch (cause) {
      // A target may rely on what the earlier stages check, so it can trip over a product that failed them.
      if (!hasErrors(unit.diagnostics)) throw cause;
    }
    if (checkOnly || hasErrors(unit.diagnostics)) return;
    const shares = new UnitShares(
      unit,
      name,
      earlier === undefined ? undefined : (storedUnit(earlier) ?? emptyUnit()),
    );
    const { files, summary, fragments = {} } = await renderer.renderProduct(product, context, shares);
    shares.finish();
    unit.hookFiles = Object.fromEntries(hooksOf(product).map(({ hook }) => [hook.file, hashOf(hook.source)]));
    for (const file of filesUsed(root, whole, target)) unit.hookFiles[file] = textHash(root, file);
    unit.summary = toBlob(JSON.stringify(summary));
    for (const [fragment, text] of Object.entries(fragments)) unit.fragments[fragment] = toBlob(text);
    addFiles(unit, name, files);
  }

  /** The problems in `provider.yaml`. */
  settings(): Unit {
    return emptyUnit(this.diagnostics);
  }

  /** One unit for each of the task's targets. */
  async draftProduct({ id, targets, earlier }: ProductTask): Promise<Unit[]> {
    const { product, diagnostics } = this.views.load(id);
    const isUsable = product && !diagnostics.some(({ code }) => code === 'too-large');
    const units: Unit[] = [];
    for (const name of targets) {
      units.push(
        await collect(diagnostics, (unit) =>
          isUsable ? this.fillProductUnit(unit, product, name, earlier[name]) : Promise.resolve(),
        ),
      );
    }
    return units;
  }

  async format(unfinished: Unit[]): Promise<Unit[]> {
    const units: Unit[] = [];
    for (const { drafts, ...unit } of unfinished) {
      const { files = [], diagnostics = [] } = drafts
        ? await this.remember(drafts, () => formatDrafts(drafts))
        : {};
      units.push({
        ...unit,
        files: [...unit.files, ...files],
        diagnostics: [...unit.diagnostics, ...diagnostics],
      });
    }
    return units;
  }

  async package(name: string, summaries: Blob[]): Promise<Unit> {
    const draft = await collect([], async (unit) => {
      const { renderer, context } = await this.open(name);
      const parsed = summaries.map((summary): unknown => JSON.parse(bytesOf(summary).toString()));
      addFiles(
        unit,
        name,
        await renderer.renderPackage(parsed, context, loadGuides(this.options.root, name)),
      );
    });
    return (await this.format([draft]))[0] as Unit;
  }
}
