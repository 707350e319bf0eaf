import type { ModelShape } from '../../compiler/model/types.js';
import * as names from './names.js';
import { IAM, LISTING, nestedType, ONLY_NAMES, type Surface } from '../kit/surface.js';

function ownType(shape: ModelShape): string {
  const key = names.keyName(shape);
  if (key) return `set, keyed by ${key},`;
  if (shape.kind === 'integer' || shape.kind === 'double')
    return shape.kind === 'integer' ? 'whole number' : 'number';
  return shape.isSet ? 'set' : shape.kind === 'json' ? 'string' : shape.kind;
}

export const surface: Surface = {
  packageName: (settings) => names.providerNames(settings).address,
  resourceName: (product, resource, settings) =>
    `${names.providerNames(settings).prefix}_${names.typeName(product, resource)}`,
  lookupName: (product, lookup, settings) =>
    `${names.providerNames(settings).prefix}_${names.lookupTypeName(product, lookup)}`,
  fieldNames: (_product, resource) => (field) => names.attributeName(resource, field),
  shows: () => true,
  isRequired: (field) => field.required === true,
  // A single block is a list of one, in references and in state.
  typeOf: (field) => (field.kind === 'object' ? 'list of object' : nestedType(field, ownType)),
  capabilities: (product, resource) => ({
    [IAM]:
      resource.iam &&
      names
        .iamArguments(product, resource)
        .map(({ name }) => name)
        .sort()
        .join(', '),
    [LISTING]: resource.list && names.listNames(product, resource).type,
  }),
  renameAdvice:
    'Add a `moved` block from each old address to the new one, or Terraform will replace the resource.',
  harmlessKeys: { prefix: ONLY_NAMES, source: ONLY_NAMES, type_name: ONLY_NAMES },
};
