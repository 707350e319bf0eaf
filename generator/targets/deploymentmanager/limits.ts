// The resources whose requests a template cannot make.
import { isInBody } from '../../core/index.js';
import type { Field, ModelShape, Product, Resource } from '../../compiler/model/types.js';
import { allFields, childrenOf, innermost, type Holder } from '../../compiler/model/walk.js';
import { defaultTemplate } from './defaults.js';
import { isOffered } from './names.js';
import { unfollowedKey } from './shaping.js';

const isExpanded = (shape: ModelShape | undefined): boolean =>
  shape !== undefined && (shape.toApi !== undefined || isExpanded(shape.item));

function obstacleIn(owner: Holder, resource: Resource): string | undefined {
  const copiesVariable = (field: Field) =>
    resource.identity.some((name) => defaultTemplate(field) === `{{${name}}}`);
  for (const field of childrenOf(owner).filter((child) => isOffered(child) && isInBody(child))) {
    if (field.defaultFrom && !copiesVariable(field)) return `the default of ${field.path} is computed`;
    // A hook answers for everything below its field.
    if (field.expandHook) continue;
    const obstacle = isExpanded(field) ? `an expression expands ${field.path}` : obstacleIn(field, resource);
    if (obstacle) return obstacle;
  }
  return undefined;
}

/** Keys that change what is sent or awaited, and that only a runtime can act on. */
function runtimeKey(resource: Resource): string | undefined {
  const fields = allFields(resource);
  const uses = {
    // A type provider's update holds the whole configuration, as `merge` does.
    update_style: resource.update?.updateStyle !== 'merge' && resource.update?.updateStyle,
    look_before_create: resource.lookBeforeCreate,
    'async.operation.style': resource.operation?.style === 'accepted',
    create_only: fields.some((field) => field.createOnly),
    update_only: fields.some((field) => field.updateOnly),
    nested_query: resource.nesting,
    fingerprint_name: fields.some((field) => field.updateCall?.tokenPath),
    "a name_pattern that needs the provider's region or zone": resource.places,
    'name_format: link': fields.some((field) => innermost(field).namePattern?.startsWith('https:')),
    variant: fields.some((field) => field.variant),
  };
  return Object.entries(uses).find(([, isUsed]) => isUsed)?.[0];
}

export function whyLeftOut(resource: Resource, product: Product): string | undefined {
  if (product.conventions !== 'google') return "Deployment Manager templates are made only for Google's APIs";
  if (product.auth.type !== 'google') return "a type provider has only Google's credentials";
  if (resource.policyOnly) return 'a template sets a policy only on what it creates';
  const abandons = resource.fields.find(({ abandonWhen }) => abandonWhen !== undefined);
  if (abandons) return `a template cannot let ${abandons.name} decide whether it is deleted`;
  const key = unfollowedKey(resource) ?? runtimeKey(resource);
  return key ? `a type provider cannot follow ${key}` : obstacleIn(resource, resource);
}
