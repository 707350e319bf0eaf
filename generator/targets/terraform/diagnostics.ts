import { CATALOGUE, raiserOf } from '../../compiler/diagnostics/diagnostic.js';
import type { Catalogue } from '../../compiler/diagnostics/entry.js';

export const DIAGNOSTICS = {
  'shadowed-data-source': {
    severity: 'warning',
    message: 'In terraform, <resource> would be "iam_policy", and hide the provider\'s own data source',
    cause: 'The provider has a data source of that name, which builds the `policy_data` of IAM policies.',
    example: { 'overrides/shop/terraform.yaml': 'resources:\n  Widget: { type_name: iam_policy }' },
    remedy: 'Give it another `type_name` in the terraform.yaml override.',
  },
} as const satisfies Catalogue;

export const diagnostic = raiserOf({ ...CATALOGUE, ...DIAGNOSTICS });
