import * as names from './names.js';
import { collectionOf, generatedApi } from './routes.js';
import { SCHEMA_TYPES } from './schema.js';
import { builtInType, hasGoogleMode, regionsOf } from './settings.js';
import { IAM, nestedType, ONLY_NAMES, type Surface } from '../kit/surface.js';

export const surface: Surface = {
  packageName: () => '',
  resourceName: names.templatePath,
  lookupName: () => undefined,
  fieldNames: () => names.propertyName,
  shows: (field) => field.output === true || names.isOffered({ ...field, hidden: false }),
  isRequired: names.isRequired,
  typeOf: (field) => nestedType(field, ({ kind }) => SCHEMA_TYPES[kind] ?? 'any'),
  capabilities(product, resource) {
    const builtIn = builtInType(product);
    return {
      // A deployed resource cannot change its type.
      type: `${builtIn ?? names.providerName(product, 'generated')}:${collectionOf(generatedApi(product), resource)?.name ?? ''}`,
      [IAM]: resource.iam && '',
      "Google's descriptor": hasGoogleMode(product, resource) ? '' : undefined,
      ...Object.fromEntries(
        (builtIn ? [] : regionsOf(product)).map((region) => [`the region ${region}`, '']),
      ),
    };
  },
  harmlessKeys: { built_in_type: ONLY_NAMES, regions: 'A rule reports each region that is lost.' },
};
