import { variablesOf, type Listing, type Values } from '../../../core/index.js';
import { lowerFirst, upperFirst } from '../../../compiler/model/names.js';
import type { Lookup } from '../../../compiler/model/types.js';
import { lookupName, Namespace, plural, singular } from '../names.js';
import { etagField, madeField, policyField, TEXT_LIST } from './added.js';
import { nameFields } from './properties.js';
import { addressOf, addressValues, sampleOf, withFields, type Owner, type Scope } from './scope.js';
import type { FunctionModel, Member, Property } from './types.js';

const ID: Member = {
  name: 'id',
  type: { kind: 'string' },
  description: 'The id of what was looked up.',
  alwaysSet: true,
};

function declare(
  { types, exports }: Scope,
  model: Pick<FunctionModel, 'kind' | 'name' | 'description' | 'properties'>,
  values: Values,
): FunctionModel {
  const stem = upperFirst(model.name);
  const members = types.members(model.properties, stem, 'lookup');
  return {
    ...model,
    args: members.filter((member) => !member.outputOnly),
    results: [ID, ...members],
    argsName: exports.take(`${stem}Args`),
    outputArgsName: exports.take(`${stem}OutputArgs`),
    resultName: exports.take(`${stem}Result`),
    samples: [sampleOf('found', model.properties, values)],
  };
}

export function getter(scope: Scope, owner: Owner): FunctionModel {
  const { resource, name } = owner;
  const properties = addressOf(scope, owner, [resource.read.url, resource.idFormat]);
  const model = declare(
    scope,
    { kind: 'get', name: `get${name}`, description: `Looks up one ${name}.`, properties },
    addressValues(owner, properties),
  );
  const results = [ID, ...scope.types.members(owner.properties, `Get${name}`, 'lookup')];
  return { ...model, deprecation: resource.deprecation, results };
}

export function lister(scope: Scope, owner: Owner, list: Listing, itemMembers: Member[]): FunctionModel {
  // `-` may stand for every location, so the resource's own checks do not apply.
  const properties = addressOf(scope, owner, [list.url]).map((property) => ({
    ...property,
    field: { ...property.field, validations: undefined },
  }));
  const name = scope.exports.take(`get${plural(owner.name)}`, `get${owner.name}List`);
  const description = `Lists every ${owner.name} in one place.`;
  const model = declare(
    scope,
    { kind: 'list', name, description, properties },
    addressValues(owner, properties),
  );
  const taken = new Namespace([
    'id',
    ...properties.flatMap((property) => [property.name, property.field.name]),
  ]);
  const itemsName = taken.take(lowerFirst(plural(owner.name)), 'items');
  const itemType = scope.types.declare(
    upperFirst(name) + upperFirst(singular(itemsName)),
    true,
    () => itemMembers,
  );
  const type = { kind: 'list', item: { kind: 'object', name: itemType } } as const;
  return {
    ...model,
    itemsName,
    results: [...model.results, { name: itemsName, type, description: 'What was found.', alwaysSet: true }],
  };
}

export function policyGetter(scope: Scope, owner: Owner, parent: Property[]): FunctionModel {
  const { resource, name } = owner;
  const properties = withFields(
    scope,
    parent,
    [policyField(resource, { output: true }), etagField(resource)],
    name,
  );
  const description = `Reads the IAM policy of a ${name}.`;
  return declare(
    scope,
    { kind: 'getPolicy', name: `get${name}IamPolicy`, description, properties },
    addressValues(owner, parent),
  );
}

export function valuesGetter(scope: Scope, lookup: Lookup): FunctionModel {
  const { description } = lookup;
  const project = madeField(lookup, 'project', 'The project. Defaults to the configured project.', {
    urlOnly: true,
    fallback: 'project',
  });
  const values = madeField(lookup, lookup.resultName, description, { ...TEXT_LIST, output: true });
  const fields = variablesOf(lookup.list.url).includes('project') ? [project, values] : [values];
  return declare(
    scope,
    {
      kind: 'values',
      name: lookupName(lookup),
      description,
      properties: nameFields(fields, lookup.name, scope.diagnostics),
    },
    {},
  );
}
