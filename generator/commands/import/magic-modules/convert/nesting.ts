// Resources that are items of a list in their parent.
import { pathOf as withoutQuery } from '../../../../compiler/model/urls.js';
import { compact } from '../../../../compiler/model/walk.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import { variablesOf } from '../../../../core/index.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { draftNamed, type Draft } from './fields.js';
import { selfLinkOf } from './urls.js';

const keyOf = ({ identity = ['name'] }: SourceResource, drafts: Draft[]) =>
  identity.flatMap((name) => draftNamed(drafts, name) ?? []);

const withMask = (url: string, keys: string[]) => `${withoutQuery(url)}?updateMask=${keys.join('.')}`;

/** Writes out the URLs and ids that Magic Modules derives for such a resource. */
export function withItemUrls(source: SourceResource, drafts: Draft[]): SourceResource {
  if (!source.nested_query) return source;
  const { keys, modify_by_patch: patches } = source.nested_query;
  const [self, key] = [selfLinkOf(source), keyOf(source, drafts)];
  const path = [withoutQuery(source.base_url ?? self), ...key.map(({ name }) => `{{${name}}}`)].join('/');
  const isInId = key.every((one) =>
    variablesOf(source.id_format ?? '').some((name) => draftNamed([one], name)),
  );
  return {
    ...source,
    import_format: source.import_format ?? (isInId ? [path] : undefined),
    ...(patches &&
      source.update_mask && {
        update_mask: undefined,
        create_url: withMask(source.create_url ?? self, keys),
        update_url: withMask(source.update_url ?? self, keys),
        delete_url: withMask(source.delete_url ?? self, keys),
      }),
  };
}

export function convertNesting(
  source: SourceResource,
  resource: ResourceDefinition,
  drafts: Draft[],
  notes: Notes,
): void {
  if (!source.nested_query) return;
  const { keys, is_list_of_ids, modify_by_patch } = source.nested_query;
  const inId = variablesOf(resource.id_format ?? '');
  const inUrl = variablesOf(resource.self_link ?? '{{name}}');
  const key = keyOf(source, drafts).filter(({ name }) => !inUrl.includes(name));
  const others = key.filter(({ name }) => !inId.includes(name));
  if (key.length === 0 || others.some(({ isOutput }) => isOutput))
    return notes.gap('nested_query', keys.join('.'));
  resource.nested_query = compact({ keys, is_list_of_ids, modify_by_patch });
  if (modify_by_patch) delete resource.update_style;
  delete resource.exclude_list;
  delete resource.collection_url_key;
  if (others.length > 0) resource.identity = others.map(({ name }) => name);
}
