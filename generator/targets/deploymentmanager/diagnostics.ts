import { CATALOGUE, raiserOf } from '../../compiler/diagnostics/diagnostic.js';
import type { Catalogue } from '../../compiler/diagnostics/entry.js';

export const DIAGNOSTICS = {
  'unused-key': {
    message: 'google_name needs google_descriptor, and no built_in_type',
    cause:
      "`google_name` is the resource's path in Google's own descriptor, and the product does not use that.",
    example: {
      'overrides/shop/deploymentmanager.yaml':
        "resources:\n  Widget: { google_name: 'projects/{{project}}/widgets/{{name}}' }",
    },
    remedy: 'Set `google_descriptor` for the product, or remove `google_name`.',
  },
  'unused-hook': {
    severity: 'warning',
    message: 'Deployment Manager will not run this <kind> hook: <reason>',
    cause: 'A template only builds the body of a request, so only hooks on that body can run.',
    example: {
      'overrides/shop/deploymentmanager.yaml':
        'resources:\n  Widget:\n    decoder: { file: body.py, function: decode }',
      'overrides/shop/body.py': 'def decode(body, context):\n    return body',
    },
    remedy: 'Remove the hook from the deploymentmanager.yaml override.',
  },
  'config-size': {
    severity: 'warning',
    message:
      'A config that uses <resource> takes <kilobytes> kB with its imports, and Deployment Manager allows 1 MB',
    cause:
      "A config is sent with the resource's template and schema, which grow with its fields and their descriptions.",
    example: {
      run: "printf '    description: x%0900000d\\n' 0 >> products/shop/api.yaml && modsmith validate --target deploymentmanager",
    },
    remedy: 'Hide fields that you do not need in the deploymentmanager.yaml override.',
  },
} as const satisfies Catalogue;

export const diagnostic = raiserOf({ ...CATALOGUE, ...DIAGNOSTICS });
