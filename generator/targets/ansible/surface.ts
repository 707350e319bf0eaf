import * as names from './names.js';
import { OPTION_TYPES } from './option-docs.js';
import { collectionOf } from './settings.js';
import { IAM, LISTING, nestedType, ONLY_NAMES, type Surface } from '../kit/surface.js';

export const surface: Surface = {
  packageName: (settings) => collectionOf(settings).fullName,
  resourceName: names.moduleName,
  lookupName: names.lookupModuleName,
  fieldNames: () => names.optionName,
  shows: (field) => field.output === true || names.isOffered({ ...field, hidden: false }),
  isRequired: (field) => field.required === true,
  typeOf: (field) => nestedType(field, ({ kind }) => OPTION_TYPES[kind]),
  capabilities: (product, resource) => ({
    [IAM]: resource.iam && names.iamParentOption(product, resource),
    [LISTING]: resource.list && '',
  }),
  harmlessKeys: {
    namespace: ONLY_NAMES,
    author: 'Only Galaxy shows it.',
  },
};
