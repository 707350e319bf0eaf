import { CATALOGUE, raiserOf } from '../../compiler/diagnostics/diagnostic.js';
import type { Catalogue } from '../../compiler/diagnostics/entry.js';

export const DIAGNOSTICS = {
  'dropped-key': {
    message: 'In pulumi, <subject> cannot have the key "__proto__"',
    cause: "Pulumi's own library drops that key from a map, so the server would never get it.",
    example: { field: 'name: notes\ntype: KeyValuePairs\ndefault_value: { __proto__: lost }' },
    remedy: 'Use another key.',
  },
} as const satisfies Catalogue;

export const diagnostic = raiserOf({ ...CATALOGUE, ...DIAGNOSTICS });
