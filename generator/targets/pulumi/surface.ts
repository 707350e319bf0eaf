import { camelCase } from '../../compiler/model/names.js';
import type { Field, ModelShape } from '../../compiler/model/types.js';
import { packageNames } from './keys.js';
import { nameFields } from './model/properties.js';
import type { Property } from './model/types.js';
import { className, fixedNames, lookupName, moduleName } from './names.js';
import { presentation } from './runtime.js';
import { IAM, LISTING, nestedType, ONLY_NAMES, type Surface } from '../kit/surface.js';

const ownType = ({ kind }: ModelShape) => (kind === 'json' ? 'string' : kind);

const namesIn = (properties: Property[] = []): [Field, string][] =>
  properties.flatMap(({ field, name, children }): [Field, string][] => [[field, name], ...namesIn(children)]);

export const surface: Surface = {
  packageName: (settings) => `${packageNames(settings).npmName} (${packageNames(settings).name})`,
  resourceName: (product, resource) => `${moduleName(product)}.${className(product, resource)}`,
  lookupName: (product, lookup) => `${moduleName(product)}.${lookupName(lookup)}`,
  fieldNames(product, resource) {
    const names = new Map(namesIn(nameFields(resource.fields, className(product, resource), [])));
    return (field) => names.get(field) ?? field.name;
  },
  shows: () => true,
  isRequired: (field) => field.required === true,
  typeOf(field) {
    const form = presentation(field, 'resource');
    const type = nestedType(form === 'unwrapped' && field.item ? field.item : field, ownType);
    return form === 'wrapped' ? `list of ${type}` : type;
  },
  capabilities: (product, resource) => ({
    [IAM]:
      resource.iam &&
      `${fixedNames(product, resource).find((name) => name.endsWith('IamMember')) ?? ''}.${camelCase(resource.iam.parentArgument)}`,
    [LISTING]: resource.list && '',
  }),
  harmlessKeys: { npm_name: ONLY_NAMES, iam_prefix: ONLY_NAMES },
};
