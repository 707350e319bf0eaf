import { Type, type Static } from '@sinclair/typebox';
import {
  API_VERSIONS,
  choice,
  identifier,
  named,
  optionalList,
  optionalText,
  optionalTexts,
  record,
  text,
} from './builders.js';
import { authSchema } from './auth.js';
import { conventions, habits, pagingSchema } from './conventions.js';
import { INDIRECT, judged, harmless, REVIEW, WORDS } from './effects.js';
import { key } from './row.js';
import { fieldReference, fieldSchema } from './field.js';
import { removed } from './former.js';
import { resourceSchema } from './resource.js';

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

const product = named(
  'ProductDefinition',
  record('One product: `products/<product>/api.yaml`.', {
    name: key(identifier("The product's name in PascalCase. Each target derives its own spelling."), {
      example: 'name: Shop',
      diff: judged(['resource-renamed']),
    }),
    display_name: key(optionalText('The name that people use.'), {
      example: 'display_name: Widget Shop',
      diff: WORDS,
    }),
    description: key(optionalText('What the product is.'), {
      example: 'description: Sells widgets.',
      diff: WORDS,
    }),
    conventions,
    ...habits,
    versions: key(Type.Array(version, { description: "The API's versions.", minItems: 1 }), {
      example: "versions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]",
      diff: harmless('An API version acts only through the fields and URLs that follow from it.', {
        on: ['apiVersion', 'api_version', 'baseUrls'],
      }),
    }),
    auth: key(authSchema, { example: 'auth: { type: api_key, header: X-API-Key }', diff: REVIEW }),
    scopes: key(
      optionalTexts("OAuth scopes to ask for. With Google's credentials, defaults to cloud-platform."),
      {
        example: "scopes: ['https://www.googleapis.com/auth/shop']",
        diff: harmless('The order of scopes means nothing.', { when: 'reordered' }),
      },
    ),
    types: key(optionalList('Named shapes that fields use as their `type`.', fieldReference), {
      example: 'types: [{ name: Part, type: NestedObject, properties: [{ name: owner, type: String }] }]',
      diff: INDIRECT,
    }),
    resources: key(Type.Array(resourceSchema, { description: "The product's resources." }), {
      example: 'resources: [{ name: Widget, base_url: widgets, properties: [{ name: name, type: String }] }]',
      diff: judged(['resource-added', 'resource-removed']),
    }),
    removed,
    lookups: key(optionalList('Lists that belong to no resource.', lookup), {
      example:
        "lookups: [{ name: Regions, url: 'projects/{{project}}/regions', collection_url_key: regions, value_field: id }]",
      ignoredBy: ['deploymentmanager'],
      diff: judged(['resource-added', 'resource-removed']),
    }),
  }),
);

export type ApiDefinition = Static<typeof product>;
export const apiSchema: typeof product = { ...product, definitions: { field: fieldSchema } };
