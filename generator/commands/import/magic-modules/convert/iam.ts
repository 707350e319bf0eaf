import { variablesOf } from '../../../../core/index.js';
import { snakeCase } from '../../../../compiler/model/names.js';
import { compact } from '../../../../compiler/model/walk.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import { IAM_POLICY, type SourceResource } from '../../../../formats/magic-modules/source.js';
import { outline, type Templates } from './urls.js';

/** By `iam_conditions_request_type`. A policy without one is not asked for conditions. */
const VERSION_PARAMETERS = new Map([
  [undefined, ''],
  ['QUERY_PARAM', 'optionsRequestedPolicyVersion'],
]);

export function convertIamPolicy(
  resource: SourceResource,
  selfLink: string,
  templates: Templates,
  notes: Notes,
): ResourceDefinition['iam_policy'] {
  const policy = resource.iam_policy;
  if (!policy || policy.exclude) return undefined;
  notes.leftovers(policy, IAM_POLICY, 'iam_policy.');
  const identity = variablesOf(selfLink);
  const attribute = policy.parent_resource_attribute;
  // Its templates often call the id something else than the resource's own do.
  const restate = (template: string) => {
    if (outline(template) === outline(selfLink)) return selfLink;
    const [restated, id] = [templates.restate(template), /\{\{%?\w+\}\}(?=[^{]*$)/];
    const isOwn = (text: string) => variablesOf(text).every((name) => identity.includes(name));
    const renamed = restated.replace(id, () => id.exec(selfLink)?.[0] ?? '');
    return [restated, renamed].find(isOwn);
  };
  const written = policy.base_url || undefined;
  const url = written === undefined ? selfLink : restate(written);
  if (url === undefined)
    return void notes.gap('iam_policy', `Its URL has parts that the resource's lacks: ${written}`);
  if (policy.min_version === 'beta' && resource.min_version !== 'beta')
    notes.repair('iam_policy', 'The policy was for beta only, and is now in every version.');
  const formats = (policy.import_format ?? resource.import_format ?? []).flatMap(
    (format) => restate(format) ?? [],
  );
  const isComplete = (format: string) => identity.every((name) => variablesOf(format).includes(name));
  const own = formats.filter((format) => isComplete(format) && format !== url);
  const verb = policy.fetch_iam_policy_verb ?? 'GET';
  const isInQuery = policy.iam_conditions_request_type?.startsWith('QUERY_PARAM');
  const converted = compact({
    base_url: url === selfLink ? undefined : url,
    method_name_separator: policy.method_name_separator === ':' ? undefined : ('/' as const),
    fetch_iam_policy_verb: verb === 'GET' ? undefined : verb,
    fetch_iam_policy_method: policy.fetch_iam_policy_method,
    set_iam_policy_verb: policy.set_iam_policy_verb,
    set_iam_policy_method: policy.set_iam_policy_method,
    version_parameter:
      verb === 'GET' || isInQuery ? VERSION_PARAMETERS.get(policy.iam_conditions_request_type) : undefined,
    version_in_query: verb !== 'GET' && isInQuery,
    iam_policy_version: policy.iam_policy_version === '1' ? (1 as const) : undefined,
    update_mask: policy.update_mask,
    parent_resource_attribute: attribute === snakeCase(identity.at(-1) ?? '') ? undefined : attribute,
    import_format: own.length > 0 && own[0] === formats[0] ? own : undefined,
  });
  return policy.wrapped_policy_obj === false ? { ...converted, wrapped_policy_obj: false } : converted;
}
