// What a field is.
import { Type } from '@sinclair/typebox';
import {
  API_VERSIONS,
  count,
  flag,
  identifier,
  optionalChoice,
  optionalText,
  optionalTexts,
} from '../builders.js';
import { INDIRECT, judged, REVIEW, WORDS } from '../effects.js';
import { key } from '../row.js';
import { BUILT_IN_TYPES, DEFAULTS, HOLDERS, OF_REQUESTS, OWN_UPDATE } from './groups.js';

export const basics = {
  name: key(
    Type.Optional(
      identifier("The field's name, as the API spells it. Each target derives its own spelling."),
    ),
    { example: 'name: displayName', diff: judged(['field-renamed', 'field-added', 'field-removed']) },
  ),
  type: key(optionalText(`${BUILT_IN_TYPES.join(', ')}, or a name from \`types\`.`), {
    example: 'type: Integer',
    diff: judged(['field-type-changed'], { on: ['type', 'typeName', 'implied'] }),
  }),
  description: key(optionalText("What the field means. It goes into every target's docs."), {
    example: 'description: How the widget is shown.',
    diff: WORDS,
  }),
  required: key(flag('Users must set it.'), {
    example: 'required: true',
    spec: true,
    excludes: [
      { keys: [...DEFAULTS, 'stamp'], because: 'a required field is never omitted' },
      { keys: ['conflicts'], because: 'the other fields could never be set' },
    ],
    diff: judged(['field-became-required']),
  }),
  output: key(flag('Only the server sets it.'), {
    example: 'output: true',
    spec: true,
    excludes: [
      {
        keys: ['required', 'default_value', 'default_from', 'custom_expand', ...OF_REQUESTS],
        because: 'an output is never sent',
      },
      { keys: ['stamp'], because: 'the output would never be shown' },
    ],
    diff: judged(['field-became-output']),
  }),
  stable: key(
    flag(
      "No update changes this output, so Pulumi's previews keep it. True by default of an id that the server assigns, and of a top-level `name`, `id`, `uid`, `selfLink`, `createTime` or `creationTimestamp`.",
    ),
    {
      example: 'output: true, stable: true',
      spec: true,
      place: 'an output',
      ignoredBy: ['terraform', 'ansible', 'deploymentmanager'],
      diff: REVIEW,
    },
  ),
  immutable: key(flag('A change replaces the resource; Ansible refuses it.'), {
    example: 'immutable: true',
    spec: true,
    excludes: [{ keys: OWN_UPDATE, because: 'a change replaces the resource, so no such update is made' }],
    diff: judged(['field-became-immutable']),
  }),
  sensitive: key(flag('The value is a secret, and is kept out of plans and logs.'), {
    example: 'sensitive: true',
    spec: true,
    excludes: [
      {
        keys: ['flatten_object'],
        because: 'a flattened object is not shown, so each property must say that it is sensitive',
      },
    ],
    diff: judged(['field-became-sensitive'], { when: 'added' }),
  }),
  min_version: key(optionalChoice(API_VERSIONS, 'The first API version that has the field.'), {
    example: 'min_version: beta',
    diff: judged(['field-moved-to-beta']),
  }),
  deprecation_message: key(optionalText('Marks the field as deprecated, with this advice.'), {
    example: 'deprecation_message: Use colour.',
    as: 'deprecation',
    diff: WORDS,
  }),
  enum_values: key(optionalTexts('The values of an Enum.'), {
    example: 'type: Enum, enum_values: [SMALL, LARGE]',
    spec: 'shape',
    types: ['Enum'],
    diff: judged(['enum-value-removed', 'enum-value-added']),
  }),
  resource: key(optionalText('The resource of this product that a ResourceRef names.'), {
    example: 'type: ResourceRef, resource: Widget',
    as: 'references',
    types: ['ResourceRef'],
    diff: INDIRECT,
  }),
  key_name: key(optionalText('For a Map: what Terraform calls the key in each block. Defaults to `name`.'), {
    example: 'type: Map, value_type: Part, key_name: slot',
    types: ['Map'],
    ignoredBy: ['pulumi', 'ansible', 'deploymentmanager'],
    diff: judged(['field-type-changed']),
  }),
  include: key(optionalTexts("Named object types whose properties come before this object's own."), {
    example: 'type: NestedObject, include: [Part]',
    types: HOLDERS,
    diff: INDIRECT,
  }),
  omit: key(optionalTexts('Dotted paths of properties to leave out of the named type.'), {
    example: 'type: Part, omit: [owner]',
    diff: INDIRECT,
  }),
  max_depth: key(count('On a named type that contains itself: how many levels to keep.'), {
    example: 'name: Tree, type: NestedObject, max_depth: 3, properties: [{ name: branch, type: Tree }]',
    diff: INDIRECT,
  }),
};
