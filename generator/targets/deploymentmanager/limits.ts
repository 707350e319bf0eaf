// The resources whose requests a template cannot make.
import { isInBody } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { childrenOf, type Holder } from '../../compiler/model/walk.js';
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

export function whyLeftOut(resource: Resource): string | undefined {
  const key = unfollowedKey(resource);
  return key ? `a type provider cannot follow ${key}` : obstacleIn(resource, resource);
}
