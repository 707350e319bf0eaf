import type { Static } from '@sinclair/typebox';
import {
  API_VERSIONS,
  flag,
  identifier,
  named,
  optionalChoice,
  optionalList,
  optionalText,
  optionalTexts,
  record,
  text,
} from './builders.js';
import { habits } from './conventions.js';
import { INDIRECT, judged, harmless, WORDS } from './effects.js';
import { key } from './row.js';
import { fieldReference } from './field.js';
import { formerResourceNames } from './former.js';
import { example, references } from './pages.js';
import { excludeResource, iamPolicy } from './resource/iam.js';
import { rule } from './resource/rules.js';
import { urls } from './resource/urls.js';
import { waiting } from './resource/waiting.js';

const coverage = {
  omitted: key(
    optionalTexts(
      'API paths, enum values (`path=VALUE`) and methods (`name()`) left out on purpose, for `drift`.',
    ),
    { example: "omitted: [legacyId, 'undelete()']", diff: WORDS },
  ),
  undocumented: key(optionalTexts('API paths and enum values that work although the document lacks them.'), {
    example: 'undocumented: [colour]',
    diff: WORDS,
  }),
  incomplete: key(
    optionalList(
      'Behaviour that the resource needs and lacks. `generate` and the generated docs report it.',
      record('One gap.', {
        kind: text('What sort of thing is missing, such as `custom_expand`.'),
        field: optionalText('The field concerned.'),
        detail: optionalText('More about it.'),
      }),
    ),
    { example: 'incomplete: [{ kind: custom_expand, field: colour }]', diff: WORDS },
  ),
};

export const resourceSchema = named(
  'ResourceDefinition',
  record('A resource.', {
    name: key(identifier("The resource's name in PascalCase."), {
      example: 'name: Widget',
      diff: judged(['resource-renamed', 'resource-added', 'resource-removed']),
    }),
    description: key(optionalText('What the resource is.'), {
      example: 'description: A thing for sale.',
      diff: WORDS,
    }),
    references: key(references, {
      example: "references: { api: 'https://example.com/widgets' }",
      as: 'links',
      diff: WORDS,
    }),
    exclude: key(flag('Leaves the resource out of every package. It is still checked.'), {
      example: 'exclude: true',
      diff: judged(['resource-removed'], { on: ['resources'] }),
    }),
    min_version: key(optionalChoice(API_VERSIONS, 'The first API version that has the resource.'), {
      example: 'min_version: beta',
      diff: judged(['resource-moved-to-beta']),
    }),
    deprecation_message: key(optionalText('Marks the resource as deprecated, with this advice.'), {
      example: 'deprecation_message: Use Gadget.',
      as: 'deprecation',
      diff: WORDS,
    }),
    former_names: formerResourceNames,
    ...urls,
    ...habits,
    ...waiting,
    iam_policy: key(iamPolicy, {
      example: 'iam_policy: { parent_resource_attribute: widget }',
      diff: [
        judged(['capability-removed', 'capability-added'], { when: 'presence', on: ['iam'] }),
        judged(['id-format-changed', 'import-format-removed'], {
          on: ['iam.idFormat', 'iam.importFormats', 'iam.parentArgument'],
        }),
      ],
    }),
    exclude_resource: excludeResource,
    parameters: key(optionalList('Fields that appear in URLs only. `project` is implied.', fieldReference), {
      example: 'parameters: [{ name: location, type: String }]',
      diff: [
        judged(['field-added', 'field-removed'], { on: ['fields'] }),
        harmless('A URL variable that gains a fallback was always given before.', {
          when: 'added',
          on: ['fallback'],
        }),
      ],
    }),
    virtual_fields: key(
      optionalList('Fields that the API does not hold. Only `requests` can send them.', fieldReference),
      {
        example: 'virtual_fields: [{ name: deletionProtection, type: Boolean, blocks_delete: true }]',
        diff: judged(['field-added', 'field-removed'], { on: ['fields'] }),
      },
    ),
    include: key(optionalTexts('Named object types whose properties the resource has too.'), {
      example: 'include: [Part]',
      diff: INDIRECT,
    }),
    properties: key(optionalList('The fields of the body.', fieldReference), {
      example: 'properties: [{ name: name, type: String, required: true }]',
      diff: judged(['field-added', 'field-removed'], { on: ['fields'] }),
    }),
    rules: key(optionalList('Checks that involve several fields.', rule), {
      example: 'rules: [{ name: no_red, assert: self.colour != "red", message: Choose another colour. }]',
      diff: judged(['conditional-rule-added'], {
        ofItems: ['name', 'assert', 'field', 'needs', 'message', 'warning', 'optOut'],
      }),
    }),
    examples: key(optionalList('Working configurations.', example), {
      example: 'examples: [{ name: basic, values: { name: one, colour: red }, update: { colour: blue } }]',
      diff: { ...WORDS, on: ['examples', 'connectedExamples'] },
    }),
    ...coverage,
  }),
);
export type ResourceDefinition = Static<typeof resourceSchema>;
