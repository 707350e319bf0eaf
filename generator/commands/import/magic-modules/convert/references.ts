// References to other resources.
import { lastSegment, variablesOf } from '../../../../core/index.js';
import { pathOf as withoutQuery } from '../../../../compiler/model/urls.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import type { Draft } from './fields.js';
import { outline, selfLinkOf } from './urls.js';

export interface Neighbours {
  /** Every resource of the product. Some exist only to be referred to. */
  all: SourceResource[];
  imported: SourceResource[];
}

const referenceOf = ({ source }: Draft) =>
  [source, source.item_type].find((one) => one?.type === 'ResourceRef');

function makeReference({ field }: Draft, resource: string): void {
  const reference = { type: 'ResourceRef', resource };
  Object.assign(field, field.type === 'Array' ? { item_type: reference } : reference);
  delete field.compare;
}

/** Magic Modules knows three places for a referenced resource, and goes by the variables in its URL. */
function assumedPath({ base_url: url = '' }: SourceResource): string {
  const scope = ['region', 'zone'].find((name) => url.includes(`{{${name}}}`));
  const place = scope ? `${scope}s/{{${scope}}}` : 'global';
  return `projects/{{project}}/${place}/${lastSegment(withoutQuery(url))}/{{name}}`;
}

/** Makes a short id or a link go out as a path. False if this resource lacks the project for that. */
export function expandReference(draft: Draft, identity: string[], { all, imported }: Neighbours): boolean {
  const target = all.find((resource) => resource.name === referenceOf(draft)?.resource);
  if (!target?.base_url) return false;
  const path = assumedPath(target);
  const parts = variablesOf(path).slice(0, -1);
  if (!identity.includes('project')) return false;
  draft.field.name_format = 'link';
  if (
    parts.every((name) => identity.includes(name)) &&
    imported.includes(target) &&
    outline(selfLinkOf(target)) === outline(path)
  ) {
    makeReference(draft, target.name);
  } else {
    draft.field.name_pattern = path;
    delete draft.field.compare;
  }
  return true;
}

/** A reference without a hook is sent as written. Only one that holds a link can be ours, which expands short ids. */
export function keepReference(draft: Draft, { all, imported }: Neighbours): void {
  const reference = referenceOf(draft);
  if (!reference || draft.field.name_format || referenceIsSet(draft)) return;
  const target = all.find((resource) => resource.name === reference.resource);
  if (!target) {
    draft.notes.repair(
      'unknown_reference',
      `There is no resource "${reference.resource ?? ''}", so it is text.`,
    );
    return;
  }
  const isLink =
    reference.imports === 'selfLink' && !draft.field.url_param_only && !draft.source.custom_expand;
  if (isLink && imported.includes(target)) makeReference(draft, target.name);
}

const referenceIsSet = ({ field }: Draft) => field.type !== 'String' && field.item_type !== 'String';
