// From one Magic Modules product folder to the files of ours.
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { tidy } from '../../../compiler/diagnostics/report.js';
import { parseDocument } from '../../../compiler/load/document.js';
import { withSourceLines } from '../../../compiler/load/text.js';
import type { Product } from '../../../compiler/model/types.js';
import { productFromDefinition } from '../../../build/load-product.js';
import { apiSchema, type ApiDefinition } from '../../../compiler/keys/api.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import { comment, toYaml } from '../../../formats/yaml/write.js';
import { proposeIdentity } from '../identity.js';
import { excludeIfIncomplete } from '../incomplete.js';
import type { ClashResolver } from './clashes.js';
import { convertProduct } from './convert/product.js';
import { identityOverrides, terraformOverrides } from './convert/terraform.js';
import { closeGaps, type Match } from './known-hooks/close-gaps.js';
import { entriesFor } from './known-hooks/entries.js';
import { merge } from './known-hooks/patch.js';
import { HookFiles } from './known-hooks/pins.js';
import { withNamedTypes } from './named-types.js';
import { Notes, type Finding } from '../../../formats/magic-modules/notes.js';
import { ProductFolder } from '../../../formats/magic-modules/folder.js';
import { readProduct } from '../../../formats/magic-modules/index.js';
import { repair } from './repair.js';
import { REPORT_FILE, reportPage, type ProductReport } from './report.js';

export interface Imported {
  /** By path from the root. Empty if there are errors. */
  files: Map<string, string>;
  report: ProductReport;
  errors: Diagnostic[];
  /** The hooks that are known, by an entry or by the converter. Their pins are made from these. */
  known: { matches: Match[]; converted: Finding[] };
  /** As they are before their shapes become named types. */
  resources: ResourceDefinition[];
}

interface Options {
  root: string;
  resolvers: ClashResolver[];
  withIncomplete?: boolean;
}

const HEADER = `Imported from Magic Modules, whose licence still covers the descriptions. See ${REPORT_FILE}.`;

function recordGaps({ resources }: ApiDefinition, findings: Finding[]): void {
  for (const resource of resources) {
    const gaps = findings
      .filter((one) => one.sort === 'gap' && one.resource === resource.name)
      .map(({ kind, field, detail }) => ({ kind, field, detail: detail || undefined }));
    if (gaps.length > 0) resource.incomplete = gaps;
  }
}

/** Comments do not survive a copy, so what needs one is added last. */
function toText(converted: ApiDefinition, { withIncomplete }: Options): string {
  const definition = withNamedTypes(converted);
  definition.resources = definition.resources.map(({ name, description, ...keys }) => {
    const resource = { name, exclude: undefined, description, identity: undefined, ...keys };
    if (!withIncomplete) excludeIfIncomplete(resource);
    proposeIdentity(resource);
    return resource;
  });
  return toYaml(comment(definition, HEADER));
}

/** Loads the text as any user's would be, which also proves that it is valid. */
function load(id: string, file: string, text: string, notes: Notes): Product | undefined {
  const diagnostics: Diagnostic[] = [];
  const definition = parseDocument<ApiDefinition>(file, text, apiSchema, diagnostics);
  const product = definition && productFromDefinition(id, definition, diagnostics);
  for (const found of diagnostics) if (found.severity === 'error') notes.relay(found);
  return product;
}

async function convert(id: string, folder: ProductFolder, options: Options, outer: Notes) {
  const files = new Map<string, string>();
  const source = readProduct(folder, outer);
  if (!source) return { files, resources: [], matches: [] };
  const notes = outer.on(source.product);
  const converted = convertProduct(source, notes);
  const { definition } = converted;
  if (definition.resources.length > 0) repair(id, converted, notes);
  if (definition.resources.length === 0 || notes.ledger.errors.length > 0)
    return { files, resources: [], matches: [] };
  const known = { entries: entriesFor(id), files: new HookFiles(dirname(dirname(folder.path))) };
  const { matches, terraform } = closeGaps(id, definition, known, notes);
  const forTerraform = terraformOverrides(source, notes);
  recordGaps(definition, notes.ledger.findings);
  const file = `products/${id}/api.yaml`;
  const text = toText(definition, options);
  const product = load(id, file, text, notes);
  files.set(file, text);
  merge(forTerraform, identityOverrides(source, product));
  merge(forTerraform, { resources: Object.fromEntries(terraform) });
  for (const resolver of options.resolvers) {
    const { name } = resolver.target;
    const given = name === 'terraform' ? forTerraform : (source.overrides.get(name) ?? {});
    const { resources: entries = {}, ...own } = product ? await resolver.resolve(product, given, notes) : {};
    const overrides = { ...own, ...(Object.keys(entries).length > 0 && { resources: entries }) };
    if (Object.keys(overrides).length > 0) files.set(`overrides/${id}/${name}.yaml`, toYaml(overrides));
  }
  return { files, resources: definition.resources, matches };
}

export async function importProduct(path: string, options: Options): Promise<Imported> {
  const id = basename(path);
  const notes = new Notes();
  const { ledger } = notes;
  const folder = new ProductFolder(path, notes);
  const { files, resources, matches } = await convert(id, folder, options, notes);
  const traced = <T extends Pick<Diagnostic, 'location'>>(found: T) => ({
    ...found,
    location: folder.origin(found.location),
  });
  const names = resources.map((resource) => resource.name);
  const report: ProductReport = {
    id,
    resources: names,
    complete: resources.filter((resource) => !resource.incomplete).map((resource) => resource.name),
    findings: ledger.findings
      .filter(
        ({ sort, resource }) => sort === 'omission' || resource === undefined || names.includes(resource),
      )
      .map(traced),
    recognised: Object.fromEntries(ledger.recognised),
    unused: Object.fromEntries(ledger.unused),
  };
  if (files.size > 0) files.set(`products/${id}/${REPORT_FILE}`, reportPage(report));
  const errors = withSourceLines(path, tidy(ledger.errors.map(traced))).map((found) => {
    const file = relative(options.root, join(path, found.location.file)).replaceAll(sep, '/');
    return { ...found, location: { ...found.location, file } };
  });
  const known = { matches, converted: ledger.converted };
  return { files: errors.length > 0 ? new Map<string, string>() : files, report, errors, known, resources };
}
