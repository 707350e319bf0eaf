import type { Product } from '../../compiler/model/types.js';
import type { NameClaim, Renderer, Templates } from '../kit/target.js';
import { sampleCode } from './emit/docs.js';
import { packageFiles, type Summary } from './emit/package.js';
import { pageFiles } from './emit/pages.js';
import { schemaEntries, schemaFragments } from './emit/schema.js';
import { moduleFiles, sdkFile, typeDeclarations } from './emit/sdk.js';
import { catalogFiles, tableFile } from './emit/tables.js';
import { checkHooks } from './hooks/check.js';
import { packageNames, type PackageNames } from './keys.js';
import { withPast } from './model/former.js';
import { moduleOf, namesGiven } from './model/module.js';
import type { Family, Module } from './model/types.js';
import {
  authOf,
  bothForms,
  className,
  endpointSetting,
  fixedNames,
  lookupName,
  moduleName,
} from './names.js';

const settingsOf = (product: Product): Summary['settings'] =>
  authOf(product)?.settings ?? [
    {
      name: endpointSetting(product),
      variable: product.endpointVariable,
      description: `The base URL for the ${moduleName(product)} module.`,
    },
  ];

function claims(product: Product): NameClaim[] {
  const module = moduleName(product);
  const whole = { owner: product.name, location: product.overrideLocation ?? product.location };
  // Each becomes a file's name in some language, and file systems may ignore case.
  const exported = (names: string[], owner: string, location: NameClaim['location']) =>
    names.map((name) => ({
      scope: 'export',
      name: `${module}.${name}`.toLowerCase(),
      owner: `${product.name}.${owner}`,
      location,
    }));
  return [
    { scope: 'module', name: module, ...whole },
    ...settingsOf(product).map(({ name }) => ({ scope: 'setting', name, ...whole })),
    ...(product.removed ?? []).flatMap((gone) =>
      exported([className(product, gone)], gone.name, gone.location),
    ),
    ...withPast(product).resources.flatMap((resource) =>
      exported(fixedNames(product, resource), resource.name, resource.overrideLocation ?? resource.location),
    ),
    ...product.lookups.flatMap((lookup) =>
      exported(bothForms(lookupName(lookup)), lookup.name, lookup.location),
    ),
  ];
}

const renderFamily = (module: Module, family: Family, names: PackageNames, templates: Templates) => ({
  files: new Map([
    sdkFile(module, family, names, templates),
    tableFile(module, family),
    ...pageFiles(module, family, names, templates),
  ]),
  data: { schema: schemaEntries(module.name, family, names), types: typeDeclarations(family) },
});

export const renderer: Renderer<Summary> = {
  check: (product) => [...moduleOf(product).diagnostics, ...checkHooks(product)],
  claims,
  renderProduct(product, { settings, templates }, shares) {
    const [module, names] = [
      moduleOf(product),
      { ...packageNames(settings), isIndependent: !product.isGoogle },
    ];
    const classes = module.families.flatMap((family) => family.classes);
    const [first] = classes;
    const families = module.families.map((family) =>
      shares.add(
        module.product,
        'resource' in family.source ? family.source.resource : family.source.lookup,
        () => renderFamily(module, family, names, templates),
        namesGiven(family),
      ),
    );
    const fragments = schemaFragments(families.map(({ schema }) => schema));
    const summary: Summary = {
      module: module.name,
      productName: product.rename ?? product.name,
      title: product.displayName,
      isGoogle: product.isGoogle,
      settings: settingsOf(product),
      classes: classes.map(({ name }) => name),
      functions: module.families.flatMap(({ functions }) => functions.map(({ name }) => name)),
      sample: first?.samples[0] && sampleCode(names, module.name, first, first.samples[0]),
      sections: Object.keys(fragments),
    };
    return {
      files: new Map([
        ...moduleFiles(
          module,
          families.map(({ types }) => types),
          templates,
        ),
        ...catalogFiles(module),
      ]),
      summary,
      fragments,
    };
  },
  renderPackage: packageFiles,
};
