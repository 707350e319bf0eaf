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
  'invalid-name': {
    message: [
      '"<name>" cannot be a name in generated code',
      'Choose another name, and give this one as `api_name`.',
    ],
    cause: "A target's language does not allow the name.",
    example: { field: 'name: _1st\ntype: String' },
    remedy: "Choose another name, in the definition or in that target's override.",
  },
  'name-collision': {
    message: '"<name>" and "<other>" (line <line>) both have <claim>',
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
    message: '"<field>" can never be <value>',
    variants: {
      empty: ['This condition tests nothing', 'Add a test such as `set: true`.'],
      version: '"<version>" is not a version',
      'opt-out': 'An opt-out must be a Boolean in virtual_fields',
    },
    cause: 'A part of the rule could never do what it says.',
    example: { resource: 'rules:\n  - { name: plain, message: No., when: [{ field: colour, equals: 7 }] }' },
    remedy: 'Correct that part of the rule.',
  },
  'invalid-example': {
    message: 'The example <problem>',
    variants: { key: 'The example sets "<key>", which is <what>' },
    cause:
      "Examples go into the docs and `verify` runs them, so they must pass the same checks as users' values.",
    example: { resource: 'examples:\n  - { name: basic, values: { name: one, color: red } }' },
    remedy: 'Correct the example, using the names of the definition.',
  },
} as const satisfies Catalogue;
