import { flag, optionalChoice, optionalRecord, optionalText, optionalTexts, verb } from '../builders.js';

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
  wrapped_policy_obj: flag('The policy is sent inside `policy`. Defaults to true.'),
  parent_resource_attribute: optionalText(
    "What IAM resources call the resource's id. Defaults to that field's name.",
  ),
  import_format: optionalTexts('Ids of the parent accepted on import. The first is also the id.'),
});
