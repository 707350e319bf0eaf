import { Type, type Static } from '../libraries/typebox.js';
import {
  API_VERSIONS,
  choice,
  identifier,
  optionalList,
  optionalText,
  optionalTexts,
  record,
  text,
} from './builders.js';
import { fieldReference, fieldSchema } from './field.js';
import { pagingSchema, resourceSchema } from './resource.js';

const version = record('One version of the API.', {
  name: choice(API_VERSIONS, 'Which version this is.'),
  base_url: Type.String({
    description:
      'Where the API is served, ending in a slash. A regional host holds `{{location}}` or `{{region}}`.',
    pattern: '^https?://\\S+/$',
  }),
});

const lookup = record('A read-only list of strings that belongs to no resource.', {
  name: identifier("The lookup's name in PascalCase."),
  description: optionalText('What it lists.'),
  url: text('The list method. Its only variable is `{{project}}`.'),
  collection_url_key: text('Where a reply holds the items.'),
  value_field: text('The field of each item that goes into the result.'),
  paging: pagingSchema,
});

const product = record('One product: `products/<product>/api.yaml`.', {
  name: identifier("The product's name in PascalCase. Each target derives its own spelling."),
  display_name: optionalText('The name that people use.'),
  description: optionalText('What the product is.'),
  versions: Type.Array(version, { description: "The API's versions.", minItems: 1 }),
  scopes: optionalTexts('OAuth scopes to ask for. Defaults to cloud-platform.'),
  types: optionalList('Named shapes that fields use as their `type`.', fieldReference),
  resources: Type.Array(resourceSchema, { description: "The product's resources." }),
  lookups: optionalList('Lists that belong to no resource.', lookup),
});

export type ApiDefinition = Static<typeof product>;
export const apiSchema: typeof product = { ...product, definitions: { field: fieldSchema } };
