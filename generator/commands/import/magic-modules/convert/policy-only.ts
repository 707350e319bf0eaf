// A resource of which Magic Modules generates only the IAM types. Nothing of it counts but the URL of its policy.
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import { snakeCase, words } from '../../../../compiler/model/names.js';
import { FALLBACKS, pathOf } from '../../../../compiler/model/urls.js';
import { compact } from '../../../../compiler/model/walk.js';
import { variablesOf } from '../../../../core/index.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { convertResource, type ProductScope } from './resource.js';
import { selfLinkOf } from './urls.js';

export function convertPolicyOnly(
  source: SourceResource,
  scope: ProductScope,
  notes: Notes,
): ResourceDefinition {
  const { name, description, deprecation_message, iam_policy: policy = {} } = source;
  const url = pathOf(policy.base_url || selfLinkOf(source));
  const written = [...(source.parameters ?? []), ...(source.properties ?? [])];
  const parameters = [...new Set(variablesOf(url))]
    .filter((variable) => variable !== 'project')
    .map((variable) => ({
      name: variable,
      type: 'String',
      description:
        written.find((field) => !field.output && snakeCase(field.name ?? '') === snakeCase(variable))
          ?.description ?? `The ${words(variable).join(' ')} in the resource's URL.`,
      required: !FALLBACKS.has(variable),
      url_param_only: true,
    }));
  const reduced = compact({
    name,
    description,
    deprecation_message,
    min_version: policy.min_version ?? source.min_version,
    base_url: url,
    self_link: url,
    iam_policy: policy,
    import_format: policy.import_format ? undefined : source.import_format,
    parameters,
  });
  return Object.assign(convertResource(reduced, scope, notes), { exclude_resource: true });
}
