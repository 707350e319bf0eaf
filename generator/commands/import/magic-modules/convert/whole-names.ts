// Many resources have the URL `{{name}}`, the whole path that the server returns. Where the parts of that path are
// known it is spelt out, so that an import can tell them and a resource can be found from its configuration.
import { pathOf as withoutQuery } from '../../../../compiler/model/urls.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { SourceResource } from '../../../../formats/magic-modules/source.js';
import { draftNamed, type Draft } from './fields.js';
import { parseHook } from './hook-names.js';

const WHOLE_NAME = /^(v\d\w*\/)?\{\{name\}\}$/;

/** Import hooks that take the parent's parts out of the name, which shows that the name starts with the collection. */
export const SPLITS_NAME = /(^|_)self_link_as_name_set_/;

export const hasWholeName = (source: SourceResource): boolean => WHOLE_NAME.test(source.self_link ?? '');

export function withSpeltOutName(source: SourceResource, drafts: Draft[], notes: Notes): SourceResource {
  const create = source.create_url || source.base_url || '';
  const collection = withoutQuery(create).replace(/\/$/, '');
  if (!hasWholeName(source) || !draftNamed(drafts, 'name')?.isOutput || !/\/[a-z]\w*s$/.test(collection))
    return source;
  const chosen = /\?\w+Id=\{\{(\w+)\}\}$/.exec(create)?.[1];
  const isChosen = chosen !== undefined && draftNamed(drafts, chosen)?.field.required === true;
  const importHook = source.custom_code?.custom_import;
  if (!isChosen && !(typeof importHook === 'string' && SPLITS_NAME.test(parseHook(importHook).name)))
    return source;
  const url = `${collection}/{{${isChosen ? chosen : 'name'}}}`;
  const speltOut = (template: string | undefined) => template?.replace(/^(v\d\w*\/)?\{\{name\}\}/, () => url);
  notes.repair('self_link', `The URL ${source.self_link ?? ''} is spelt out as ${url}`);
  return {
    ...source,
    self_link: url,
    update_url: speltOut(source.update_url),
    delete_url: speltOut(source.delete_url),
    id_format: url.replace(/^v\d\w*\//, ''),
    import_format: source.import_format?.filter((format) => !/\{\{%?name\}\}$/.test(format)),
  };
}
