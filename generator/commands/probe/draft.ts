// The definition with the findings so far. It is always valid, and stays in memory until it is saved.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadProduct } from '../../build/load-product.js';
import { ProductViews } from '../../build/product-views.js';
import { loadSettings } from '../../build/project.js';
import { createFiles } from '../../build/write/create-files.js';
import type { Diagnostic, Location } from '../../compiler/diagnostics/diagnostic.js';
import type { ApiVersion } from '../../compiler/keys/builders.js';
import { readText } from '../../compiler/load/text.js';
import type { Product } from '../../compiler/model/types.js';
import { allFields, findField } from '../../compiler/model/walk.js';
import { deepEqual } from '../../core/index.js';
import { inStyleOf } from '../../formats/yaml/edit.js';
import { setValue } from '../../formats/yaml/set.js';
import { TARGETS } from '../../targets/registry.js';
import type { Finding } from './findings.js';

const placeOf = ({ file, line, column }: Location) => [file, line, column].join();

export class Draft {
  private texts = new Map<string, string>();

  constructor(
    private readonly root: string,
    private product: Product,
    private readonly apiVersion: ApiVersion,
  ) {}

  /** As the first target that has it sees it, since only a view has its examples' parents. */
  view(product = this.product, diagnostics: Diagnostic[] = []): Product | undefined {
    const views = new ProductViews(this.root, loadSettings(this.root, diagnostics), this.apiVersion);
    for (const target of TARGETS.filter(({ traits }) => traits.includes('runtime'))) {
      const view = views.viewOf(product, target, diagnostics);
      if (view) return view;
    }
    return undefined;
  }

  /** Takes in each finding that it can, and gives the others their `obstacle`. */
  take(findings: Finding[]): void {
    const keyed = findings.filter(({ keys }) => Object.keys(keys).length > 0);
    for (const finding of keyed) finding.obstacle = this.whyNotShared(finding, keyed);
    const free = keyed.filter(({ obstacle }) => !obstacle);
    for (const finding of free) finding.obstacle = this.add(finding);
    // One may have been waiting for a later one.
    for (const finding of free.filter(({ obstacle }) => obstacle)) finding.obstacle = this.add(finding);
  }

  save(): string[] {
    const { root, texts } = this;
    const files = [...texts].map(
      ([file, text]) => [file, inStyleOf(readFileSync(join(root, file)), text)] as const,
    );
    createFiles(root, new Map(files), { force: true });
    return [...texts.keys()];
  }

  private ownerOf({ resource: name, field, example }: Finding, product: Product): Location | undefined {
    const resource = product.resources.find((one) => one.name === name);
    if (!resource) return product.location;
    if (example === undefined) return field ? findField(resource, field)?.location : resource.location;
    const examples = [...resource.examples, ...(resource.connectedExamples ?? [])];
    return examples.find((one) => one.name === example && !one.synthetic)?.location;
  }

  /** A field of a named type is written once, so a key there must be true of every use. */
  private whyNotShared(finding: Finding, all: Finding[]): string | undefined {
    const owner = finding.field && this.ownerOf(finding, this.product);
    if (!owner) return undefined;
    const uses = this.product.resources.flatMap((resource) =>
      allFields(resource)
        .filter(({ location, output }) => !output && placeOf(location) === placeOf(owner))
        .map(({ path }) => ({ resource: resource.name, path })),
    );
    const other = uses.find(
      ({ resource, path }) =>
        !all.some(
          (one) => one.resource === resource && one.field === path && deepEqual(one.keys, finding.keys),
        ),
    );
    return other && `${other.resource}.${other.path} is declared in the same place, and did not show this`;
  }

  private add(finding: Finding): string | undefined {
    const texts = new Map(this.texts);
    const owner = this.ownerOf(finding, this.product);
    if (!owner) return 'the resource has no example of its own to mend';
    for (const [key, value] of Object.entries(finding.keys)) {
      const source = texts.get(owner.file) ?? readText(this.root, owner.file).text ?? '';
      const text = setValue(source, owner, key.split('.'), value);
      if (text === undefined) return `${owner.file}:${owner.line} is not written out in full`;
      texts.set(owner.file, text);
    }
    const { product, diagnostics } = loadProduct(this.root, this.product.id, texts);
    const errorOf = () => diagnostics.find(({ severity }) => severity === 'error')?.message;
    if (product && !errorOf()) this.view(product, diagnostics);
    if (!product || errorOf()) return errorOf();
    [this.texts, this.product] = [texts, product];
    return undefined;
  }
}
