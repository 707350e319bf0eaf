// Hooks, in any target's language.
import type { Catalogue } from '../entry.js';

const encoder = (file: string, name: string) =>
  `resources:\n  Widget:\n    encoder: { file: ${file}, function: ${name} }`;

const pythonEncoder = (source: string) => ({
  'overrides/shop/ansible.yaml': encoder('body.py', 'encode'),
  'overrides/shop/body.py': source,
});

export const HOOKS = {
  'missing-hook': {
    message: "The hook's file <file> does not exist",
    variants: {
      function: '<file> has no function "<name>"',
      export: ['<file> exports no function "<name>"', 'Correct the name, or add `export`.'],
    },
    cause: 'An override names a file, or a function in it, that is not there.',
    example: { 'overrides/shop/terraform.yaml': encoder('hooks/body.go', 'Encode') },
    remedy: "Correct the name. A hook's file is relative to the override file.",
  },
  'hook-language': {
    message: "This target's hooks are <extension> files",
    cause: 'A hook is copied into the generated package, so it must be in the language of that package.',
    example: {
      'overrides/shop/terraform.yaml': encoder('body.py', 'encode'),
      'overrides/shop/body.py': 'pass',
    },
    remedy: "Write the hook in the target's language.",
  },
  'hook-syntax': {
    message: '<reason>',
    variants: { package: ['The hook has no package clause', 'Start it with `package hooks`.'] },
    cause: "The hook's file does not parse, so the generated package would not build.",
    example: pythonEncoder('def encode(body, context)\n    return body'),
    remedy: "Correct the hook's source.",
  },
  'hook-import': {
    message: 'A hook cannot import "<name>"',
    variants: {
      neighbour: [
        'A hook file is copied on its own, so it cannot import its neighbours',
        'Move what it needs into this file.',
      ],
    },
    cause: 'The hook is copied into the generated package, which will not have what it imports.',
    example: pythonEncoder('from .shared import tidy\n\ndef encode(body, context):\n    return tidy(body)'),
    remedy:
      "Keep to the language's standard library. docs/how-to/hooks.md says what else each target offers.",
  },
  'hook-signature': {
    message: ['<name> in <file> <problem>', '<form>'],
    cause:
      'A hook takes the value and a context, and returns the new value if it converts one. Its types must be able to hold the field.',
    example: pythonEncoder('def encode(body):\n    return body'),
    remedy: 'Give the function the form that docs/how-to/hooks.md shows for its language.',
  },
  'unused-cases': {
    severity: 'warning',
    message: 'No target has a <place>, so these cases never run',
    cause: '`cases.yaml` tests a hook that no override file attaches.',
    example: {
      'overrides/shop/cases.yaml': 'resources:\n  Widget:\n    encoder: [{ input: {}, expected: {} }]',
    },
    remedy: 'Attach the hook, as `modsmith scaffold` does, or remove its cases.',
  },
  'hook-encoding': {
    severity: 'warning',
    message: 'The file is not read as <name>, so its text outside ASCII may come out wrong',
    cause: 'A Python hook declares an encoding, but it is read and copied as Unicode.',
    example: pythonEncoder(
      '# coding: cp1251\ndef encode(body, context):\n    return {**body, "city": "Zürich"}',
    ),
    remedy: 'Save it as UTF-8, and remove this line.',
  },
} as const satisfies Catalogue;
