import { Type } from '@sinclair/typebox';
import { flag, optionalChoice, optionalRecord, optionalText, optionalTexts, verb } from '../builders.js';
import { REVIEW } from '../effects.js';
import { key } from '../row.js';

export const excludeResource = key(
  flag(
    'Generates only its IAM types, for a resource that something else manages, such as a project. It needs `iam_policy`.',
  ),
  {
    example: 'exclude_resource: true, iam_policy: {}',
    as: 'policyOnly',
    diff: REVIEW,
  },
);

export const iamPolicy = optionalRecord('The resource has an IAM policy.', {
  base_url: optionalText('The URL to which the IAM methods are appended. Defaults to `self_link`.'),
  method_name_separator: optionalChoice([':', '/'], 'What comes before the method. Defaults to `:`.'),
  fetch_iam_policy_verb: verb('Defaults to GET.'),
  fetch_iam_policy_method: optionalText('Defaults to `getIamPolicy`.'),
  set_iam_policy_verb: verb('Defaults to POST.'),
  set_iam_policy_method: optionalText('Defaults to `setIamPolicy`.'),
  version_parameter: optionalText(
    'The query parameter that asks for conditions. Defaults to `options.requestedPolicyVersion`; empty sends none.',
  ),
  version_in_query: flag('A POST asks for conditions in the query too, and not in its body.'),
  iam_policy_version: Type.Optional(
    Type.Unsafe<1 | 3>({
      enum: [1, 3],
      description: 'Defaults to 3. An API that has no conditions may insist on 1.',
    }),
  ),
  update_mask: flag('A write names the bindings, the etag and the version in `updateMask`.'),
  wrapped_policy_obj: flag('The policy is sent inside `policy`. Defaults to true.'),
  parent_resource_attribute: optionalText(
    "What IAM resources call the resource's id. Defaults to that field's name.",
  ),
  import_format: optionalTexts('Ids of the parent accepted on import. The first is also the id.'),
});
