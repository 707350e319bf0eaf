// YAML that cannot be parsed, or that does not fit its file's schema.
import type { Catalogue } from '../entry.js';

export const YAML = {
  'yaml-syntax': {
    message: 'Not valid YAML: <reason>',
    variants: {
      fence: ['This is a Markdown code fence', 'Remove the ``` lines.'],
      space: [
        'This is a non-breaking or wide space, as pasted text often has',
        'Replace it with an ordinary one.',
      ],
      colon: [
        'An unquoted value cannot hold ": "',
        'Put the value in quotes, or write `>-` after the key and the value on the next line.',
      ],
      start: [
        'YAML gives its own meaning to a value that starts with <sign>',
        'Write `>-` after the key, and the value on the next line.',
      ],
    },
    cause: 'The file is not YAML. The parser may notice that some lines after the mistake.',
    example: { resource: 'description: Note: for sale.' },
    remedy: 'Check the quotes and brackets on this line and above it.',
  },
  'bad-indent': {
    message: 'Not valid YAML: <reason>',
    cause: 'The keys of one mapping, and the items of one list, must start in the same column.',
    example: { field: 'name: size\ntype: Integer\n required: true' },
    remedy:
      'Check that this line is indented like its siblings, and that quotes and brackets above it are closed.',
  },
  'tab-indent': {
    message: 'This line is indented with a tab',
    cause: 'YAML allows only spaces in indentation.',
    example: { 'products/provider.yaml': 'terraform:\n\tprefix: acme' },
    remedy: 'Replace the tab with spaces.',
  },
  'unquoted-template': {
    message: 'YAML reads an unquoted `{{` as a mapping',
    cause: 'A value that starts with a brace, or has one inside [brackets], is not text to YAML.',
    example: { resource: 'id_format: {{name}}' },
    remedy: "Put the value in quotes: '{{name}}'.",
  },
  'merge-conflict': {
    message: 'The file has an unresolved merge conflict',
    cause: "Git's conflict markers are still in the file.",
    example: {
      'products/provider.yaml': '<<<<<<< HEAD\nversion: 1.1.0\n=======\nversion: 1.2.0\n>>>>>>> main',
    },
    remedy: 'Keep the lines that you want, and delete the markers.',
  },
  'legacy-format': {
    message: 'This is an old Magic Modules file, with Ruby tags or ERB',
    cause: 'Only the importer reads the format that Magic Modules once had.',
    example: { 'products/depot/api.yaml': '--- !ruby/object:Api::Product\nname: Depot' },
    remedy: 'Convert it with `modsmith import magic-modules DIR`.',
  },
  'several-documents': {
    message: 'A second YAML document starts here',
    cause: 'A line of `---` starts a new document, and a file holds only one.',
    example: { 'products/provider.yaml': 'version: 1.0.0\n---\nlicense: MIT' },
    remedy: 'Remove the `---` above it.',
  },
  'yaml-cycle': {
    message: 'This alias is inside its own anchor',
    cause: 'The value would contain itself without end.',
    example: {
      field: 'name: parts\ntype: NestedObject\nproperties: &parts\n  - { name: inner, properties: *parts }',
    },
    remedy: 'For recursion, use a named type with `max_depth`.',
  },
  'duplicate-key': {
    message: 'The key "<key>" is repeated',
    cause: 'A mapping has the same key twice, so one of the values would be lost.',
    example: { field: 'name: size\ntype: Integer\ntype: String' },
    remedy: 'Keep one of the two.',
  },
  'inexact-number': {
    message: '<written> cannot be held exactly, and would become <held>',
    variants: { infinite: ['<written> is not a finite number', 'For no bound, leave the key out.'] },
    cause:
      'YAML numbers are read as 64-bit floating point, which skips whole numbers above 9007199254740991.',
    example: { field: 'name: quota\ntype: Integer\nint64: true\ndefault_value: 9007199254740993' },
    remedy: 'Put the value of an `int64` field in quotes. Leave out a bound that is this large.',
  },
  'unknown-key': {
    message: 'Unknown key "<key>"',
    cause:
      'The key is misspelt, is indented to the wrong level, or is a Magic Modules key that has no place here.',
    example: { field: 'name: size\ntype: Integer\nrequierd: true' },
    remedy:
      "Correct the key's spelling or its indentation. docs/reference/keys.md lists the keys of every file.",
  },
  'missing-key': {
    message: '"<key>" is missing',
    variants: {
      url: [
        'The resource "<name>" has no "base_url" and no "self_link"',
        "Add the collection's URL as base_url, such as projects/{{project}}/locations/{{region}}/items.",
      ],
      field: '<type> "<name>" has no "<key>"',
      resources: [
        '"resources" is missing',
        'List them here, or give each a file beside this one, such as Widget.yaml.',
      ],
    },
    cause: 'A key that has no default is not there.',
    example: { field: 'name: size\ntype: Enum' },
    remedy: 'Add the key. docs/reference/keys.md says what it holds.',
  },
  'wrong-type': {
    message: '<subject> must be <type>',
    cause:
      'The key takes another sort of value. Only `true` and `false` are Booleans, and bare digits are a number.',
    example: { field: 'name: size\ntype: Integer\nrequired: yes' },
    remedy: 'Write the sort of value that the message names.',
  },
  'unknown-value': {
    message: '<subject> cannot be "<value>"',
    cause: 'The key takes one of a fixed set of words.',
    example: { resource: 'update_verb: PACTH' },
    remedy: 'Use one of the words that docs/reference/keys.md lists for the key.',
  },
  'invalid-value': {
    message: '<subject> <requirement>',
    cause: 'The value is of the right sort, but is out of range or does not have the right form.',
    example: { 'products/provider.yaml': 'version: v1' },
    remedy: 'Write it as docs/reference/keys.md describes.',
  },
} as const satisfies Catalogue;
