// Hooks, in any target's language.
import type { Catalogue } from '../entry.js';

const encoder = (file: string, name: string) =>
  `resources:\n  Widget:\n    encoder: { file: ${file}, function: ${name} }`;

export const HOOKS = {
  'missing-hook': {
    message: "The hook's file <file> does not exist",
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
} as const satisfies Catalogue;
