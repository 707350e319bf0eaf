// A resource that has no URL of its own, and is an item of a list in what its `self_link` gives.
import { readPathOf, variablesOf } from '../../core/index.js';
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locateKey } from '../diagnostics/positions.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { listing } from './conventions.js';
import type { Resource } from './types.js';
import { pathOf } from './urls.js';
import { assignCompact, compact, fieldNamed } from './walk.js';

const EDITS = [
  ['create', 'add'],
  ['update', 'replace'],
  ['delete', 'remove'],
] as const;

const parentPathOf = ({ read }: Resource): string => pathOf(read.url).replace(/\/$/, '');

/** Each write goes to the parent, so what a body always holds stands beside the list and not in the item. */
function writeThroughParent(resource: Resource): void {
  for (const [step, edit] of EDITS) {
    const method = resource[step];
    if (method) method.edit = edit;
  }
  // The item takes the place of the old one, so it must be whole.
  delete resource.update?.updateStyle;
  if (resource.nesting) assignCompact(resource.nesting, { constants: resource.bodyConstants });
  delete resource.bodyConstants;
  // Without a token, two items that read the list at once would each write it back without the other.
  if (!resource.concurrencyToken) resource.mutex ||= parentPathOf(resource);
}

/** An item may lack some of what identifies it. Such a part of its id stays empty, and needs no value. */
export function freeOptionalParts(resource: Resource): string[] {
  const optional = resource.fields.filter(
    (field) =>
      resource.identity.includes(field.name) &&
      !variablesOf(resource.read.url).includes(field.name) &&
      !(field.required ?? field.output ?? field.urlOnly) &&
      field.defaultValue === undefined,
  );
  for (const field of optional) field.immutable = true;
  const names = optional.map(({ name }) => name);
  resource.identity = resource.identity.filter((name) => !names.includes(name));
  return names;
}

export const markOptional = (format: string, names: string[]): string =>
  names.reduce((marked, name) => marked.replace(`{{${name}}}`, `{{*${name}}}`), format);

export function nest(resource: Resource, definition: ResourceDefinition, diagnostics: Diagnostic[]): void {
  if (!definition.nested_query) return;
  const { keys, is_list_of_ids: holdsIds, modify_by_patch: patches } = definition.nested_query;
  const { read, fields } = resource;
  const isInItem = (name: string) => fieldNamed(fields, name)?.urlOnly !== true;
  const ownId = variablesOf(resource.idFormat).filter(
    (name) => !variablesOf(read.url).includes(name) && isInItem(name),
  );
  const isAssigned = ownId.some((name) => fieldNamed(fields, name)?.output);
  const match = [...new Set([...ownId, ...((!isAssigned && resource.findBy) || [])])];
  if (!isAssigned) delete resource.findBy;
  const faults = [
    match.length === 0 && ('invalid-nesting' as const),
    holdsIds && match.length > 1 && ('invalid-nesting/ids' as const),
    patches && (isAssigned || definition.update_mask) && ('invalid-nesting/patch' as const),
  ];
  for (const fault of faults)
    if (fault) diagnostics.push(diagnostic(fault, locateKey(definition, 'nested_query')));
  const items = listing(read.url, keys.join('.'), definition.paging);
  const { reply, ...shaping } = read.shaping ?? {};
  resource.nesting = compact({
    listing: Object.keys(shaping).length > 0 ? { ...items, shaping } : items,
    match,
    holdsIds,
    namePath: [
      parentPathOf(resource),
      ...ownId.filter((name) => resource.identity.includes(name)).map((name) => `{{${name}}}`),
    ].join('/'),
  });
  // A list gives its items as they are, so it serves only where they need no reshaping.
  if (!definition.list_url) {
    delete resource.list;
    if (!definition.exclude_list && !holdsIds && !reply && read.verb === 'GET')
      resource.list = resource.nesting.listing;
  }
  if (patches) writeThroughParent(resource);
  // Only the body can tell which item an update is about.
  else if (resource.update?.updateStyle)
    for (const field of fields) if (match.includes(field.name) && !field.output) field.sendUnchanged = true;
}

/** A parent that leaves its empty list out is known by its other fields. */
export function describeParents(resources: Resource[]): void {
  const placeOf = (resource: Resource) => parentPathOf(resource).replace(/\{\{[^}]*\}\}/g, '*');
  for (const item of resources) {
    const { nesting } = item;
    const parent = nesting && resources.find((one) => !one.nesting && placeOf(one) === placeOf(item));
    if (!parent) continue;
    nesting.parentPaths = parent.fields
      .filter((field) => !field.urlOnly && !field.clientSide)
      .map(readPathOf)
      .filter((path) => !`${nesting.listing.itemsPath}.`.startsWith(`${path}.`));
  }
}
