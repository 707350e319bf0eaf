// `drift --write`. It only appends, and writes nothing that a target would refuse.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadProduct } from '../../../build/load-product.js';
import { ProductViews } from '../../../build/product-views.js';
import { loadSettings, throwIfErrors } from '../../../build/project.js';
import { rootOf } from '../../../build/selection.js';
import { openTemplates } from '../../../build/templates.js';
import { createFiles } from '../../../build/write/create-files.js';
import { groupBy } from '../../../compiler/collections.js';
import { hasErrors, InputError, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { locate, wasWritten } from '../../../compiler/diagnostics/positions.js';
import { loadDefinition } from '../../../compiler/load/definition.js';
import { readText } from '../../../compiler/load/text.js';
import type { Product } from '../../../compiler/model/types.js';
import { allFields } from '../../../compiler/model/walk.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { append } from '../../../formats/yaml/append.js';
import { inStyleOf } from '../../../formats/yaml/edit.js';
import { TARGETS } from '../../../targets/registry.js';
import { compare, describedProduct, loadSource, type Comparison, type DriftOptions } from './drift.js';
import { contradicts, type Drift } from './findings.js';
import { keyOf, Placement, rename, type Addition } from './placement.js';
import type { Source } from './source.js';

/** The product's files as they would be, and what they then mean. */
interface Version {
  /** Only those that differ from the disk, by path from the root. */
  texts: Map<string, string>;
  comparison: Comparison;
}

async function errorsIn(root: string, id: string, texts: Map<string, string>) {
  const { product, diagnostics } = loadProduct(root, id, texts);
  const settingsFor = loadSettings(root, diagnostics);
  const views = new ProductViews(root, settingsFor);
  for (const target of TARGETS) {
    if (!product || hasErrors(diagnostics)) break;
    const context = { settings: settingsFor(target), templates: openTemplates(root, target.name) };
    const seen = views.viewOf(product, target, diagnostics);
    if (seen) diagnostics.push(...(await (await target.loadRenderer()).check(seen, context)));
  }
  return { product, errors: diagnostics.filter(({ severity }) => severity === 'error') };
}

const withInner = (field: FieldDefinition): FieldDefinition[] => [
  field,
  ...[field.properties ?? [], field.item_type ?? [], field.value_type ?? []]
    .flat()
    .flatMap((inner) => (typeof inner === 'string' ? [] : withInner(inner))),
];

/** Renames the new fields that the errors point at, once each. False if there are none. */
function giveWay(product: Product, errors: Diagnostic[], unchanged: Set<FieldDefinition>): boolean {
  const { size } = unchanged;
  for (const resource of product.resources) {
    for (const { name, path, description, location } of allFields(resource)) {
      const error = errors.find(({ location: at }) => at.file === location.file && at.line === location.line);
      const draft =
        error && [...unchanged].find((one) => one.name === name && (one.description ?? '') === description);
      if (draft && unchanged.delete(draft))
        rename(draft, path.split('.').at(-2) ?? resource.name, error.message);
    }
  }
  return unchanged.size < size;
}

/** One pass over what is missing from one version. */
class Round {
  private readonly definition: ApiDefinition;
  readonly placement: Placement;
  readonly accepted: Addition[] = [];
  result?: Version;

  constructor(
    private readonly root: string,
    private readonly document: Source,
    private readonly start: Version,
  ) {
    this.definition = loadDefinition(root, start.comparison.product.id, [], start.texts) as ApiDefinition;
    this.placement = new Placement(document, this.definition, start.comparison);
  }

  private textsWith({ appendices, types }: ReturnType<Placement['draft']>): Map<string, string> {
    const { definition, root, start } = this;
    const above = wasWritten(definition, 'resources') ? 'resources' : undefined;
    const ofTypes = types.length > 0 ? [{ owner: definition, key: 'types', value: types, above }] : [];
    const texts = new Map(start.texts);
    for (const [file, own] of groupBy([...appendices, ...ofTypes], ({ owner }) => locate(owner).file))
      texts.set(file, append(file, texts.get(file) ?? readText(root, file).text ?? '', own));
    return texts;
  }

  /** The version with these additions, or why there is none. */
  private async attempt(additions: Addition[]): Promise<Version | string> {
    const draft = this.placement.draft(additions);
    const unchanged = new Set([...draft.fields, ...draft.types].flatMap(withInner));
    for (;;) {
      const texts = this.textsWith(draft);
      const { product, errors } = await errorsIn(this.root, this.start.comparison.product.id, texts);
      if (product && errors.length === 0)
        return this.judged({ texts, comparison: compare(this.document, product) }, additions);
      if (!product || !giveWay(product, errors, unchanged)) return `${errors[0]?.message ?? ''}.`;
    }
  }

  private judged(version: Version, additions: Addition[]): Version | string {
    const known = new Set(this.start.comparison.findings.filter(contradicts).map(keyOf));
    const mended = new Set(additions.flatMap(({ findings }) => findings).map(keyOf));
    const wrong = version.comparison.findings.find((finding) =>
      contradicts(finding) ? !known.has(keyOf(finding)) : mended.has(keyOf(finding)),
    );
    return wrong ? `the definition would still differ from the document at ${wrong.path}.` : version;
  }

  /** Takes them all if it can, and otherwise each half, so that one that cannot be added holds up no other. */
  async take(additions: Addition[]): Promise<void> {
    if (additions.length === 0) return;
    const result = await this.attempt([...this.accepted, ...additions]).catch((cause: unknown) => {
      if (cause instanceof InputError) return `${cause.diagnostics[0]?.message ?? ''}.`;
      throw cause;
    });
    if (typeof result !== 'string') {
      this.accepted.push(...additions);
      this.result = result;
    } else if (additions.length > 1) {
      await this.take(additions.slice(0, additions.length >> 1));
      await this.take(additions.slice(additions.length >> 1));
    } else
      for (const finding of additions[0]?.findings ?? [])
        this.placement.obstacles.set(keyOf(finding), result);
  }
}

/** A new use of a named type may lack what its other uses add, which only the next round can see. */
const MOST_ROUNDS = 4;

/** Adds the fields and enum values that the document has and the definition lacks, and reports what is left. */
export async function mergeDrift(options: DriftOptions): Promise<Drift> {
  const root = rootOf(options);
  const document = await loadSource(root, options.file);
  const product = describedProduct(document, options);
  let version: Version = { texts: new Map(), comparison: compare(document, product) };
  throwIfErrors(root, (await errorsIn(root, product.id, version.texts)).errors);
  const added: Addition[] = [];
  let obstacles = new Map<string, string>();
  for (let count = 0; count < MOST_ROUNDS; count++) {
    const round = new Round(root, document, version);
    await round.take(round.placement.additions);
    ({ obstacles } = round.placement);
    if (!round.result) break;
    added.push(...round.accepted);
    version = round.result;
  }
  const files = [...version.texts].map(
    ([file, text]) => [file, inStyleOf(readFileSync(join(root, file)), text)] as const,
  );
  createFiles(root, new Map(files), { force: true });
  const { summary } = version.comparison;
  return {
    ...summary,
    findings: summary.findings.map((finding) => {
      const obstacle = finding.kind === 'missing' && obstacles.get(keyOf(finding));
      return obstacle ? { ...finding, obstacle } : finding;
    }),
    written: {
      added: added.flatMap(({ findings }) => findings.map(({ resource, path }) => ({ resource, path }))),
      files: [...version.texts.keys()],
    },
  };
}
