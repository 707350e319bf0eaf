// What a module's classes and functions share while they are declared.
import type { Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { entry, lastSegment, put, type Values } from '../../../core/index.js';
import { camelCase, kebabCase } from '../../../compiler/model/names.js';
import { sampleValue } from '../../../compiler/model/sample.js';
import type { Field, Product, Resource } from '../../../compiler/model/types.js';
import { isInIamPath } from '../../kit/shared.js';
import type { Namespace } from '../names.js';
import { toProperties } from '../runtime.js';
import { addressFields } from './added.js';
import type { TypeTable } from './members.js';
import { checkNames, fieldTables, nameFields } from './properties.js';
import type { Property, Sample } from './types.js';

export interface Scope {
  product: Product;
  types: TypeTable;
  exports: Namespace;
  diagnostics: Diagnostic[];
}

/** A resource with its class's name and its named fields. */
export interface Owner {
  resource: Resource;
  name: string;
  properties: Property[];
}

export function sampleOf(label: string, properties: Property[], values: Values): Sample {
  return {
    label: kebabCase(label),
    args: toProperties(fieldTables(properties), values, 'as given'),
  };
}

/** The arguments that fill some of a resource's URLs. `idArgument` renames the one that holds its id. */
export function addressOf(
  { product }: Scope,
  { resource, properties }: Owner,
  urls: string[],
  idArgument?: string,
): Property[] {
  const idName = resource.identity.at(-1);
  const address = addressFields(product, resource, urls).map((field) => {
    const own = properties.find((property) => property.field.name === field.name)?.name ?? field.name;
    const name = field.name === idName && idArgument && idArgument !== idName ? camelCase(idArgument) : own;
    const isOptional = idArgument && isInIamPath(resource, field);
    return { field: isOptional ? { ...field, required: undefined } : field, name, lookupName: name };
  });
  const formerNamesOf = (argument: Property) =>
    properties
      .filter(
        ({ field, name }) => field.movedTo === argument.field.name && !field.hidden && name !== argument.name,
      )
      .map((standIn) => ({ ...standIn, field: { ...standIn.field, output: undefined } }));
  return address.flatMap((argument) => {
    const standIns = formerNamesOf(argument);
    return standIns.length > 0
      ? [{ ...argument, field: { ...argument.field, renamed: true } }, ...standIns]
      : argument;
  });
}

/** Values for an address that find the resource of the first example. */
export function addressValues({ resource }: Owner, address: Property[]): Values {
  const values: Values = {};
  for (const { field } of address) {
    const given =
      entry(resource.examples[0]?.values, field.name) ??
      (field.required ? sampleValue(field, field.name) : undefined);
    put(values, field.name, typeof given === 'string' && !field.allowSlashes ? lastSegment(given) : given);
  }
  return values;
}

export function withFields(
  { diagnostics }: Scope,
  address: Property[],
  fields: Field[],
  owner: string,
): Property[] {
  const properties = [...address, ...nameFields(fields, owner, diagnostics)];
  checkNames(properties, ['id', 'urn'], diagnostics);
  return properties;
}
