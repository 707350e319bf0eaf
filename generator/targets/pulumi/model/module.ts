import type { Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { lowerFirst } from '../../../compiler/model/names.js';
import type { Lookup, Product, Resource } from '../../../compiler/model/types.js';
import { allFields } from '../../../compiler/model/walk.js';
import { diagnostic } from '../diagnostics.js';
import { bothForms, className, fixedNames, IAM_KINDS, lookupName, moduleName, Namespace } from '../names.js';
import { holdsDroppedKey } from '../runtime.js';
import { pulumiFields } from './added.js';
import { autoNameOf, iamClass, resourceClass } from './classes.js';
import { withPast } from './former.js';
import { getter, lister, policyGetter, valuesGetter } from './functions.js';
import { TypeTable } from './members.js';
import { nameFields } from './properties.js';
import { addressOf, type Scope } from './scope.js';
import type { Family, Module } from './types.js';

/** The package's own names, and the words that `export * as NAME` cannot take. */
const RESERVED_MODULES = [
  ...['config', 'index', 'provider', 'pulumi', 'types', 'default', 'await', 'yield'],
  ...['implements', 'interface', 'let', 'package', 'private', 'protected', 'public', 'static'],
];

/** JSON is text in Pulumi, so it may have any key. */
function checkKeys(resource: Resource): Diagnostic[] {
  const defaults = allFields(resource)
    .filter((field) => field.kind !== 'json' && holdsDroppedKey(field.defaultValue))
    .map(({ path, location }) => ({ subject: `the default of "${path}"`, location }));
  const examples = resource.examples
    .filter(({ values, updated }) => holdsDroppedKey([values, updated]))
    .map(({ name, location }) => ({ subject: `the example "${name}"`, location }));
  return [...defaults, ...examples].map(({ subject, location }) =>
    diagnostic('dropped-key', location, { subject }),
  );
}

function resourceFamily(scope: Scope, resource: Resource): Family {
  scope.diagnostics.push(...checkKeys(resource));
  const name = className(scope.product, resource);
  const { fields, mirrors } = pulumiFields(resource);
  const properties = nameFields(fields, name, scope.diagnostics);
  const owner = { resource, name, properties };
  const { iam, list } = resource;
  const { classes, functions }: Pick<Family, 'classes' | 'functions'> = { classes: [], functions: [] };
  if (!resource.policyOnly) {
    classes.push(resourceClass(scope, owner));
    const get = getter(scope, owner);
    functions.push(get, ...(list ? [lister(scope, owner, list, get.results)] : []));
  }
  if (iam) {
    const parent = addressOf(scope, owner, [iam.get.url, iam.idFormat], iam.parentArgument);
    classes.push(...IAM_KINDS.map((kind) => iamClass(scope, owner, iam, kind, parent)));
    functions.push(policyGetter(scope, owner, parent));
  }
  const source = { resource, properties, mirrors, autoName: autoNameOf(owner) };
  return {
    file: lowerFirst(name),
    location: resource.location,
    source,
    classes,
    functions,
    types: scope.types.takeNew(),
  };
}

function lookupFamily(scope: Scope, lookup: Lookup): Family {
  return {
    file: lookupName(lookup),
    location: lookup.location,
    source: { lookup },
    classes: [],
    functions: [valuesGetter(scope, lookup)],
    types: scope.types.takeNew(),
  };
}

function checkModuleNames(product: Product, name: string): Diagnostic[] {
  const placeOf = (owner: Pick<Resource, 'location' | 'overrideLocation'>) =>
    owner.overrideLocation ?? owner.location;
  const isValid = /^[a-z]/.test(name) && !RESERVED_MODULES.includes(name);
  return [
    ...(isValid
      ? []
      : [
          diagnostic('reserved-name', placeOf(product), {
            target: 'pulumi',
            subject: 'a module',
            name,
            reason: 'the package would not compile',
          }),
        ]),
    ...[...product.resources, ...(product.removed ?? [])]
      .filter((resource) => !/^[A-Z]/.test(className(product, resource)))
      .map((resource) =>
        diagnostic('invalid-name/target', placeOf(resource), {
          target: 'pulumi',
          subject: 'a class',
          name: className(product, resource),
          reason: 'it must start with a capital letter',
        }),
      ),
  ];
}

function buildModule(product: Product): Module {
  const name = moduleName(product);
  const fixed = [
    ...product.resources.flatMap((resource) => fixedNames(product, resource)),
    ...product.lookups.flatMap((lookup) => bothForms(lookupName(lookup))),
  ];
  const scope = {
    product,
    types: new TypeTable(),
    exports: new Namespace(fixed),
    diagnostics: checkModuleNames(product, name),
  };
  const families = [
    ...product.resources.map((resource) => resourceFamily(scope, resource)),
    ...product.lookups.map((lookup) => lookupFamily(scope, lookup)),
  ];
  return { name, product, families, diagnostics: scope.diagnostics };
}

/** The names of the interfaces that a family's file exports. */
export const interfaceNames = ({ classes, functions }: Family): string[] => [
  ...classes.flatMap((model) => [model.argsName, model.stateName]),
  ...functions.flatMap((model) => [model.argsName, model.outputArgsName, model.resultName]),
];

/** These differ from the usual ones where a family before it has taken those. */
export const namesGiven = (family: Family): string[] => [
  ...[...family.types, ...family.functions].map(({ name }) => name),
  ...interfaceNames(family),
];

const modules = new WeakMap<Product, Module>();

/** It also takes a module's own product, which is the one in its examples. */
export function moduleOf(product: Product): Module {
  const module = modules.get(product) ?? buildModule(withPast(product));
  modules.set(product, module).set(module.product, module);
  return module;
}
