// The keys that only the generated docs and `verify` read.
import { Type } from '@sinclair/typebox';
import {
  API_VERSIONS,
  identifier,
  mapOf,
  optionalChoice,
  optionalList,
  optionalMap,
  optionalRecord,
  optionalText,
  record,
  text,
} from './builders.js';

export const WEB_ADDRESS = '^https?://\\S+$';

const address = (description: string) => Type.String({ description, pattern: WEB_ADDRESS });

export const references = optionalRecord("Links to the API's own documentation, for the generated pages.", {
  guides: optionalMap('Guides, by title.', address('A URL.')),
  api: Type.Optional(address("The URL of the resource's API reference.")),
});

const use = record('One resource. Later values refer to its fields as `{{name.field}}`.', {
  name: identifier('What the example calls it.'),
  resource: Type.String({
    description: "Its type: `Resource` in this product, or `product.Resource` with another product's folder.",
    pattern: '^(.+\\.)?\\w+$',
  }),
  values: mapOf('The fields to create it with.', Type.Unknown()),
  grants: optionalList(
    'Roles to grant on it.',
    record('One grant.', { role: text('The role.'), member: text('Who gets it.') }),
  ),
});

export const example = record('A configuration for the docs, which `verify` also runs.', {
  name: identifier('Names the example in docs and reports.'),
  title: optionalText('Its heading in the docs. Defaults to the words of its name.'),
  description: optionalText('What it shows.'),
  min_version: optionalChoice(API_VERSIONS, 'The first API version in which it works.'),
  uses: optionalList('Other resources that it needs, in the order in which they are created.', use),
  values: mapOf('The fields to create the resource with, by their names in this file.', Type.Unknown()),
  update: optionalMap('What then changes. Objects merge, lists replace, and null removes.', Type.Unknown()),
});
