// Definitions and overrides that fit their schema, but cannot mean what they say.
import type { Catalogue } from '../entry.js';

export const DEFINITIONS = {
  'duplicate-name': {
    message: 'The <what> "<name>" is already defined <where>',
    variants: { type: '"<name>" is a built-in type' },
    cause: 'Two fields, resources, types, versions, rules or examples have one name.',
    example: { field: 'name: colour\ntype: String' },
    remedy: 'Remove one of the two, or rename it.',
  },
  'duplicate-item': {
    message: '<item> is already in this list',
    cause: 'A list names the same thing twice, so one of the two was probably meant to be something else.',
    example: { field: 'name: tier\ntype: Enum\nenum_values: [BASIC, PREMIUM, BASIC]' },
    remedy: 'Remove one of the two, or correct it.',
  },
  contradiction: {
    message: '<first> and <second> cannot both hold: <reason>',
    variants: {
      item: '<item> is in both <first> and <second>',
      bounds: ['The minimum is above the maximum', 'Correct one of the bounds.'],
    },
    cause:
      'Two keys ask for things that rule each other out. One of them may come from a named type, from the list that the field is in, or from an override. Some pairs that `import magic-modules` once wrote are only warned of in its files.',
    example: { field: 'name: size\ntype: Integer\nzero_is_unset: true\nsend_empty_value: true' },
    remedy: 'Remove one of the two.',
  },
  'misplaced-key': {
    message: ['"<key>" means nothing on a <type>', 'It belongs on: <types>.'],
    variants: {
      field: '"<key>" works only on <place>',
      validation: [
        'This validation cannot apply to a <type>',
        '`min` and `max` are for numbers and durations; the rest are for text.',
      ],
    },
    cause: 'The key exists, but would have no effect where it stands.',
    example: { field: 'name: size\ntype: Integer\nmax_size: 10' },
    remedy: 'Move the key to where it applies, or remove it.',
  },
  'invalid-former-name': {
    message: [
      '"<name>" is still the name of a field, so a value under it is that field\'s',
      'Remove that field: the former name keeps it working.',
    ],
    variants: {
      'same-type': [
        'A stored value of "<name>" does not show whether it has been converted',
        'Give the `type` that it had, if that was of another kind. Otherwise the field needs a new name.',
      ],
      collection: [
        'A value cannot move from "<name>", which would take it into or out of a list or map',
        'Name the list or map itself, with its `type` and a `convert`.',
      ],
      ambiguous: [
        'A value under "<name>" would go to both <first> and <second>',
        'Remove one of the former names, or list it on both fields.',
      ],
    },
    cause: 'A stored value is moved by its name and its type alone, and these do not say where it belongs.',
    example: { field: 'name: shade\ntype: String\nformer_names: [colour]' },
    remedy: 'Give each former name to one field, and do not use it again for another.',
  },
  'invalid-name': {
    message: [
      '"<name>" cannot be a name in generated code',
      'Choose another name, and give this one as `api_name`.',
    ],
    variants: {
      target: [
        'In <target>, <subject> cannot be called "<name>": <reason>',
        'Give it another `name` in the <target>.yaml override.',
      ],
      legacy: 'legacy_name must start with a letter',
    },
    cause: "A target's language does not allow the name.",
    example: { field: 'name: _1st\ntype: String' },
    remedy: "Choose another name, in the definition or in that target's override.",
  },
  'name-collision': {
    message: '"<name>" and "<other>" (line <line>) both have <claim>',
    variants: {
      target: [
        'In <target>, <first> and <second> would both have the <scope> "<name>"',
        'Rename one, here or in its <target>.yaml override.',
      ],
      function: ['<file> and <other> both declare <name>', 'Rename the function.'],
    },
    cause:
      'Two things differ in the definition, but would have one name in a target or one place in a request.',
    example: { field: 'name: shade\ntype: String\napi_name: colour' },
    remedy: 'Rename one of them, or remove it.',
  },
  'invalid-default': {
    message: 'The <key> of "<field>" <problem>',
    cause: "A default must pass the same checks as a user's value.",
    example: { field: 'name: size\ntype: Integer\ndefault_value: large' },
    remedy: "Correct the default, or the field's type or validation.",
  },
  'invalid-regex': {
    message: 'This regular expression cannot be used: <reason>',
    cause: 'A pattern runs in Go, JavaScript and Python, so all three must compile it and read it alike.',
    example: { field: "name: code\ntype: String\nvalidation: { regex: '^(?!goog)' }" },
    remedy:
      'Keep to classes, plain groups, alternatives, anchors, and repeats that multiply to at most 1000.',
  },
  'invalid-rule': {
    message: 'An opt-out must be a Boolean in virtual_fields',
    variants: { retry: ['This fits every error', 'Give a `status`, or `when`.'] },
    cause: 'A part of the rule could never do what it is for.',
    example: {
      resource: 'rules:\n  - { name: plain, assert: has(self.colour), message: No., opt_out: colour }',
    },
    remedy: 'Correct that part of the rule.',
  },
  'invalid-conversion': {
    message: [
      '"<field>" is sent as <sent> and has no `flatten`, so it could not be read back as <own>',
      'Add `flatten`, or `ignore_read` if the server never returns it.',
    ],
    variants: {
      below: 'This `<key>` would never run, because that of "<outer>" makes the whole value',
      order: [
        'The default of "<field>" reads "<other>", whose own default is not computed yet',
        'Move "<other>" above it.',
      ],
    },
    cause: 'The expression is sound, but it does not fit the keys around it.',
    example: { field: 'name: size\ntype: Integer\nexpand: string(self) + "cm"' },
    remedy: 'Change the definition as the message says.',
  },
  'invalid-example': {
    message: 'The example <problem>',
    variants: {
      key: 'The example sets "<key>", which is <what>',
      reference: 'The example cannot refer to <reference>: <reason>',
    },
    cause:
      "Examples go into the docs and `verify` runs them, so they must pass the same checks as users' values.",
    example: { resource: 'examples:\n  - { name: basic, values: { name: one, color: red } }' },
    remedy: 'Correct the example, using the names of the definition.',
  },
  'example-left-out': {
    severity: 'warning',
    message: 'This example is left out, since the root has no product "<id>"',
    cause: 'An example uses a resource of another product, whose folder is not in `products/`.',
    example: {
      resource:
        'examples:\n  - name: stocked\n    uses: [{ name: shelf, resource: depot.Shelf, values: {} }]\n    values: { name: one }',
    },
    remedy: "Add the product, correct its folder's name, or remove the example.",
  },
  'reserved-name': {
    message: [
      'In <target>, <subject> cannot be called "<name>": <reason>',
      'Give it another `name` in the <target>.yaml override.',
    ],
    cause: 'The tool, its language or the generated code already gives that name a meaning.',
    example: { field: 'name: state\ntype: String' },
    remedy: "Give it another `name` in that target's override. The API's name stays as it is.",
  },
  'unknown-type': {
    message: 'Unknown type "<name>"',
    cause: "A type is built in, or is named under `types` in the product's `api.yaml`.",
    example: { field: 'name: size\ntype: Integr' },
    remedy: 'Correct the name, or add the type.',
  },
  'type-cycle': {
    message: ['The type <name> contains itself', 'Give it a `max_depth`.'],
    variants: { alias: 'The type <name> is defined in terms of itself, or through more than <limit> others' },
    cause: 'The type would expand without end, and no target can declare that.',
    example: { product: 'types:\n  - { name: Tree, type: Array, item_type: Tree }' },
    remedy: 'Break the circle, or give a type that contains itself a `max_depth`.',
  },
  'too-deep': {
    message: 'Fields are nested more than <limit> deep',
    variants: { document: 'The document is nested too deeply' },
    cause: 'The nesting passes a limit that is far above what any real API needs.',
    example: { product: 'types:\n  - { name: Tree, type: Array, item_type: Tree, max_depth: 50 }' },
    remedy: 'Nest less deeply, or lower a `max_depth`.',
  },
  'unknown-resource': {
    message: '<product> has no resource "<name>"',
    cause: 'A reference, an override or a mapping names a resource that the product does not define.',
    example: { field: 'name: parent\ntype: ResourceRef\nresource: Widgt' },
    remedy: "Use the resource's name in the definition, and not a target's name for it.",
  },
  'unknown-field': {
    message: '"<path>" names no field',
    variants: { step: 'This path cannot be followed: <reason>' },
    cause: 'A key names a field that is not there. It may be misspelt, or lie at another depth.',
    example: { field: 'name: shade\ntype: String\nconflicts: [color]' },
    remedy: "Correct the name. `modsmith explain product.Resource` lists a resource's fields.",
  },
  'doubtful-path': {
    severity: 'warning',
    message: 'This path may be wrong: <reason>',
    cause:
      '`emulator.yaml` names a field that the definition lacks. The API may have it, or it may be misspelt.',
    example: { 'overrides/shop/emulator.yaml': 'resources:\n  Widget:\n    defaults: { warehouse: north }' },
    remedy: 'If the API has it, list it under `omitted` in the definition.',
  },
  'path-through-list': {
    message: 'This path goes through "<list>", which has many items',
    cause: 'A constraint, a rule or a default speaks of one value, and the path does not say of which item.',
    example: {
      field:
        'name: parts\ntype: Array\nitem_type: { type: NestedObject, properties: [{ name: shade, type: String, conflicts: [colour] }] }',
    },
    remedy: 'Name the list itself, or only fields of the same item.',
  },
  'unknown-url-variable': {
    message: '{{<name>}} names no parameter or property',
    variants: { emulator: '{{<name>}} has no value here' },
    cause: "A URL's variable is filled from the top-level field of that name, and there is none.",
    example: { resource: 'self_link: projects/{{project}}/locations/{{location}}/widgets/{{name}}' },
    remedy: 'Correct the variable, or add it under `parameters`.',
  },
  'invalid-url': {
    message: '"<template>" is not a valid URL template',
    variants: {
      variable: [
        '{{<name>}} is not a single value, so it cannot be in a URL',
        'Use a field of text or a number.',
      ],
      mutex: [
        '{{<name>}} is not a part of the id that users give, so it cannot be in `mutex`',
        'Leave it out, so that more resources take turns.',
      ],
      alias: ['No URL of <resource> starts with "<start>"', 'Copy the start of its `base_url`.'],
    },
    cause:
      "Credentials go only to the product's endpoint, so a URL is a path below it, filled with single values.",
    example: { resource: 'delete_url: https://example.com/widgets/{{name}}' },
    remedy: 'Write a path relative to the base URL, with variables as {{name}}.',
  },
  'invalid-nesting': {
    message: 'Nothing tells this resource from the other items of its list',
    variants: {
      ids: [
        'Several fields identify an item that is a single value',
        'Keep one, or remove `is_list_of_ids`.',
      ],
      patch: [
        '`modify_by_patch` sends the whole list, so it cannot have `update_mask` or an id that the server assigns',
        "Write the list's path as the mask in each URL, and identify the item by what users give.",
      ],
    },
    cause: 'With `nested_query`, a read gives many items, and the runtime must pick one.',
    example: { resource: 'self_link: widgets\nnested_query: { keys: [items] }' },
    remedy: 'Name the fields that do in `id_format`, or else in `identity`.',
  },
  'invalid-request': {
    message: [
      'Only the client can set the header "<name>"',
      "Credentials come from the provider's settings.",
    ],
    variants: {
      name: ['"<name>" cannot be the name of a header', 'Use letters, digits and hyphens.'],
      repeat: ['The request already has "<name>"', 'Remove one of the two.'],
      secret: [
        'A URL cannot come from a sensitive field, because messages and logs show it',
        'Send the value in `headers` or in `query`.',
      ],
      step: 'This resource makes no <step> request',
      call: 'This call needs <need>',
      verb: ['A GET has no body', 'Give another `<step>_verb`.'],
    },
    cause: 'A key of `requests` or `calls` asks for a request that cannot be made.',
    example: { resource: 'requests: { all: { headers: { Authorization: self.colour } } }' },
    remedy: 'Correct that key, or remove it.',
  },
  'hidden-required-field': {
    message: '"<path>" cannot be hidden, because it is required',
    cause: 'Users of that target could not give a value that every request needs.',
    example: {
      'overrides/shop/ansible.yaml': 'resources:\n  Widget:\n    properties:\n      name: { exclude: true }',
    },
    remedy: 'Remove `exclude`, or give the field a `default_value` in place of `required`.',
  },
  'incomplete-resource': {
    severity: 'warning',
    message: '<name> is <state>; it lacks: <kinds>',
    variants: {
      several:
        '<count> resources are incomplete: <excluded> left out by `exclude: true`, <kept> generated as they are. Each lists its gaps under `incomplete`',
    },
    cause:
      'An importer found behaviour that it could not carry over. Without it the resource may do the wrong thing.',
    example: { resource: 'incomplete: [{ kind: custom_delete }]' },
    remedy: 'Close each gap with a key or a hook, and then remove `incomplete` and `exclude`.',
  },
} as const satisfies Catalogue;
