// Fields that are updated by a request of their own.
import type { FieldDefinition } from '../../../../compiler/keys/field.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { allDrafts, type Draft } from './fields.js';
import type { Templates } from './urls.js';

const VERBS: FieldDefinition['update_verb'][] = ['POST', 'PUT', 'PATCH'];

const apiNameOf = ({ field, name }: Draft) => field.api_name ?? name;

/** A flattened object's keys would be lost with it, so its properties take them. */
function inheritFromFlattened(draft: Draft): void {
  const mask = draft.liftedFrom.findLast(({ source }) => source.update_mask_fields)?.source
    .update_mask_fields;
  if (mask && !draft.isOutput) draft.field.update_mask_fields ??= mask;
  for (const { field } of draft.liftedFrom) if (!draft.parent) delete field.update_mask_fields;
}

/** A Fingerprint that has the same request as a field is sent with it. */
function fingerprintOf({ source: own }: Draft, siblings: Draft[]): string | undefined {
  const found = siblings.find(
    ({ source }) => source !== own && source.type === 'Fingerprint' && source.update_url === own.update_url,
  );
  return found && apiNameOf(found);
}

const holdsMutable = ({ children }: Draft): boolean =>
  children.some(
    (child) => !child.isOutput && (child.children.length > 0 ? holdsMutable(child) : !child.field.immutable),
  );

/** Inside a field that updates send, `immutable` on an object stops it from coming or going, and not its own fields from changing. */
function limitImmutability(draft: Draft): void {
  const { field, parent, children } = draft;
  const isSent = (outer: Draft | undefined): boolean =>
    !outer || (!outer.field.immutable && !outer.isOutput && isSent(outer.parent));
  if (!parent || !field.immutable || field.type === 'Map' || !isSent(parent) || !holdsMutable(draft)) return;
  const required = children.filter((child) => child.field.required).slice(0, 1);
  const signs =
    required.length > 0 ? required : children.filter((child) => !child.isOutput && !child.field.min_version);
  const extent = (side: string) =>
    field.type === 'Array'
      ? `${side}.size()`
      : `(${signs.map(({ name }) => `has(${side}.${name})`).join(' || ')})`;
  delete field.immutable;
  field.replace_when = `${extent('self')} != ${extent('oldSelf')}`;
}

export function convertFieldUpdates(resource: SourceResource, templates: Templates): void {
  for (const draft of allDrafts(templates.drafts)) {
    if (!resource.immutable) limitImmutability(draft);
    if (draft.liftedFrom.length > 0 && !draft.parent) inheritFromFlattened(draft);
    const { field, notes } = draft;
    const { source } = [draft, ...draft.liftedFrom].find((one) => one.source.update_url) ?? {};
    if (!source?.update_url) continue;
    const verb = VERBS.find((known) => known === (source.update_verb ?? resource.update_verb ?? 'PUT'));
    if (source.type === 'Fingerprint') {
      // As a Fingerprint it would go out with the general update, which expects another.
      Object.assign(field, { type: 'String', output: true });
      if (!templates.drafts.some((other) => fingerprintOf(other, templates.drafts) === apiNameOf(draft)))
        notes.gap('update_fingerprint', `It is not sent with the request to ${source.update_url}`);
    } else if (!verb || draft.parent) {
      // A top-level ancestor that has the same request sends this field with it.
      let top = draft;
      while (top.parent) top = top.parent;
      if (top === draft || top.source.update_url !== source.update_url)
        notes.gap('update_url', source.update_url);
    } else if (!draft.isOutput) {
      field.update_url = templates.url(source.update_url);
      if (verb !== 'POST') field.update_verb = verb;
      const fingerprint = source.fingerprint_name ?? fingerprintOf(draft, templates.drafts);
      if (fingerprint) field.fingerprint_name = fingerprint;
      if (source.update_id) field.update_id = source.update_id;
      if (draft.liftedFrom.length > 0)
        field.update_name = [...draft.liftedFrom, draft].map(apiNameOf).join('.');
    }
  }
}
