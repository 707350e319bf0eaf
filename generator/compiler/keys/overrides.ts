import { Type, type Static, type TProperties } from '@sinclair/typebox';
import {
  API_VERSIONS,
  flag,
  identifier,
  optionalChoice,
  optionalMap,
  optionalText,
  record,
} from './builders.js';
import { validationSchema } from './field.js';
import { hookSchema, stepHookSchema } from './hooks.js';

const fieldKeys = {
  name: Type.Optional(identifier('What this target calls the field, spelt as users write it.')),
  exclude: flag('Hides the field. Its value on the server is preserved.'),
  description: optionalText('Replaces the description; `{{description}}` stands for the original.'),
  validation: Type.Optional(validationSchema),
  custom_expand: hookSchema("Turns the user's value into the API's, in place of the built-in conversion."),
  custom_flatten: hookSchema("Turns the API's value into the user's, in place of the built-in conversion."),
};

const resourceKeys = {
  name: Type.Optional(identifier('What this target calls the resource, in PascalCase.')),
  exclude: flag('Leaves the resource out of this target.'),
  description: optionalText('Replaces the description; `{{description}}` stands for the original.'),
  encoder: hookSchema('Rewrites each create and update body before it is sent.'),
  decoder: hookSchema('Rewrites each resource that the API returns.'),
  post_create: stepHookSchema('Makes further calls once a new resource is ready.'),
  pre_delete: stepHookSchema('Makes calls before the resource is deleted, or refuses the delete.'),
};

const productKeys = {
  name: Type.Optional(identifier('What this target calls the product, in PascalCase.')),
  exclude: flag('Leaves the product out of this target.'),
  api_version: optionalChoice(API_VERSIONS, "The API version for this product, if not the package's."),
};

/** The keys that one target adds at each level of its override file. */
export interface OverrideKeys {
  product: TProperties;
  resource: TProperties;
  field: TProperties;
}

export function overridesSchema(target: string, extra: OverrideKeys) {
  const field = record('Changes to one field.', { ...fieldKeys, ...extra.field });
  const resource = record('Changes to one resource.', {
    ...resourceKeys,
    ...extra.resource,
    properties: optionalMap('Fields by dotted path. A path passes through lists without an index.', field),
  });
  return record(`What differs for one target: \`overrides/<product>/${target}.yaml\`.`, {
    ...productKeys,
    ...extra.product,
    resources: optionalMap('Resources by name.', resource),
  });
}

export type Keys<P extends TProperties> = Static<ReturnType<typeof Type.Object<P>>>;
export type FieldOverride = Keys<typeof fieldKeys>;
export type ResourceOverride = Keys<typeof resourceKeys> & { properties?: Record<string, FieldOverride> };
export type ProductOverride = Keys<typeof productKeys> & { resources?: Record<string, ResourceOverride> };
