// A definition's fields arranged as the API has them, which dotted API names can make quite another shape.
import type { Location } from '../diagnostics/diagnostic.js';
import { apiPathOf, isInBody } from '../../core/index.js';
import type { Field, Resource } from './types.js';
import { childrenOf } from './walk.js';

export interface ApiNode {
  /** Absent on the way to a field, and for paths that only a resource's own keys name. */
  field?: Field;
  /** Whether requests hold the field here. */
  isSent?: boolean;
  location: Location;
  children: Map<string, ApiNode>;
}

function nodeAt(parent: ApiNode, path: string, location: Location): ApiNode {
  let node = parent;
  for (const key of path
    .replace(/\[.*?\]/g, '')
    .split('.')
    .filter(Boolean)) {
    const child = node.children.get(key) ?? { location, children: new Map<string, ApiNode>() };
    node.children.set(key, child);
    node = child;
  }
  return node;
}

function addFields(parent: ApiNode, fields: Field[]): void {
  for (const field of fields.filter(({ urlOnly, clientSide }) => !urlOnly && !clientSide)) {
    if (field.toggle) {
      nodeAt(parent, field.toggle.readPath, field.location);
      continue;
    }
    for (const path of new Set([apiPathOf(field), field.readPath ?? apiPathOf(field)])) {
      const node = nodeAt(parent, path, field.location);
      const isSent = isInBody(field) && path === apiPathOf(field);
      if (isSent || !node.field) Object.assign(node, { field, isSent, location: field.location });
      if (!field.toApi) addFields(node, childrenOf(field));
    }
  }
}

export function apiTreeOf(resource: Resource): ApiNode {
  const root: ApiNode = { location: resource.location, children: new Map() };
  addFields(root, resource.fields);
  const { ready, goneWhen, failedWhen, concurrencyToken, bodyConstants = {} } = resource;
  const status = ready && `${ready.condition ?? ''}.${ready.statusField}`;
  const others = [
    status,
    ready?.generation,
    ready?.observedGeneration,
    ready?.reconciling,
    ready?.everReady,
    goneWhen?.path,
    failedWhen?.path,
  ];
  for (const path of [...others, concurrencyToken, ...Object.keys(bodyConstants)])
    nodeAt(root, path ?? '', resource.location);
  return root;
}
