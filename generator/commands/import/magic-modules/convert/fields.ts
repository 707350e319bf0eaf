// Converts the keys of fields that need no knowledge of the resource's URLs.
import { didYouMean } from '../../../../compiler/diagnostics/suggest.js';
import { isBuiltIn } from '../../../../compiler/model/named-types.js';
import { camelCase, snakeCase } from '../../../../compiler/model/names.js';
import { compact } from '../../../../compiler/model/walk.js';
import { BUILT_IN_TYPES, type FieldDefinition } from '../../../../compiler/keys/field.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import { FIELD, type SourceField } from '../../../../formats/magic-modules/source.js';
import { secretHint } from '../../secrets.js';

/** A field on its way from one format to the other. */
export interface Draft {
  source: SourceField;
  name: string;
  field: FieldDefinition;
  /** As users see them: the properties of a flattened object count as its parent's. */
  parent?: Draft;
  children: Draft[];
  /** The flattened objects that it was lifted out of, outermost first. */
  liftedFrom: Draft[];
  isOutput: boolean;
  notes: Notes;
}

const KEPT_KEYS = [
  'required',
  'output',
  'immutable',
  'sensitive',
  'flatten_object',
  'url_param_only',
  'client_side',
  'update_mask_fields',
  'default_from_api',
  'ignore_read',
  'send_empty_value',
  'allow_empty_object',
  'is_set',
  'min_size',
  'max_size',
  'key_name',
] as const;

/** The first of each pair wins. */
const CONTRADICTIONS = [
  ['output', 'required'],
  ['output', 'default_value'],
  ['output', 'client_side'],
  ['output', 'ignore_read'],
  ['default_from_api', 'required'],
  ['default_from_api', 'default_value'],
  ['required', 'default_value'],
] as const;

export const pathOf = (draft: Draft): string =>
  draft.parent ? `${pathOf(draft.parent)}.${draft.name}` : draft.name;

export const allDrafts = (drafts: Draft[]): Draft[] =>
  drafts.flatMap((draft) => [draft, ...allDrafts(draft.children)]);

/** Magic Modules refers to fields in snake_case, camelCase and much in between. */
export function draftNamed(drafts: Draft[], name: string): Draft | undefined {
  const plain = (text: string) => text.replaceAll('_', '').toLowerCase();
  return drafts.find((draft) => draft.name === name) ?? drafts.find((one) => plain(one.name) === plain(name));
}

/** Descriptions pass through Go templates there, so braces are escaped in them. */
export const prose = (text: string | undefined): string | undefined =>
  text?.replace(/\{\{"([{}]+)"\}\}/g, '$1').trim() || undefined;

export const isOffered = (version: string | undefined): boolean =>
  version === undefined || version === 'ga' || version === 'beta';

/** Whether the field stays, which is reported if not. */
function isKept(source: SourceField, siblings: SourceField[], notes: Notes): boolean {
  const version = source.exact_version ?? source.min_version;
  const hasGaTwin = () =>
    siblings.some((other) => other.name === source.name && other.exact_version === 'ga');
  if (source.exclude || source.removed_message) notes.omit('excluded_field', 'Magic Modules leaves it out.');
  else if (!isOffered(version)) notes.omit('version', `It exists only in ${version ?? ''}.`);
  else if (source.exact_version === 'beta' && hasGaTwin())
    notes.gap('exact_version', 'It has another form in beta; the GA form serves both.');
  else return true;
  return false;
}

function typedDefault({ type, default_value: value }: SourceField): unknown {
  if (typeof value === 'number' || typeof value === 'boolean')
    return type === 'String' || type === 'Enum' ? String(value) : value;
  if (typeof value !== 'string') return value ?? undefined;
  if (type === 'Boolean' && /^(true|false)$/.test(value)) return value === 'true';
  if ((type === 'Integer' || type === 'Double') && /^-?\d+(\.\d+)?$/.test(value)) return Number(value);
  return value || undefined;
}

function convertType(source: SourceField, draft: Draft): FieldDefinition {
  const { type } = source;
  const { notes } = draft;
  const values = [...new Set(source.enum_values?.map(String))];
  if (!isBuiltIn(type)) {
    notes.refuse('unknown-type', { name: type, suggestion: didYouMean(type, BUILT_IN_TYPES) });
    return { type: 'String' };
  }
  const partOf = { enum_values: 'Enum', properties: 'NestedObject', item_type: 'Array', value_type: 'Map' };
  for (const [key, owner] of Object.entries(partOf)) {
    if (type !== owner && key in source) notes.repair('misplaced_key', `${key} means nothing on a ${type}.`);
  }
  if (type === 'Enum' && values.length === 0) {
    notes.repair('empty_enum', 'An Enum without values became a String.');
    return { type: 'String' };
  }
  if (type === 'Enum') return { type, enum_values: values };
  // Magic Modules checks no Time, and calls durations and times of day so too.
  if (type === 'Time' && !draft.isOutput)
    return { type: 'String', compare: /duration|offset/i.test(draft.name) ? 'duration' : 'time' };
  // `references.ts` restores those that can be kept.
  if (type === 'ResourceRef') return { type: 'String', compare: source.output ? undefined : 'name' };
  if (type === 'NestedObject') return { type, properties: convertChildren(source.properties ?? [], draft) };
  if (type !== 'Array' && type !== 'Map') return { type };
  const key = type === 'Array' ? 'item_type' : 'value_type';
  const item = source[key];
  if (!item) notes.refuse('missing-key/field', { type, name: draft.name, key });
  return { type, [key]: item ? convertItem(item, draft) : 'String' };
}

const ITEM_KEYS = new Set([
  'type',
  'enum_values',
  'properties',
  'item_type',
  'value_type',
  'resource',
  'imports',
  'sensitive',
]);

function convertItem(source: SourceField, draft: Draft): FieldDefinition | string {
  draft.notes.leftovers(source, FIELD);
  // Magic Modules reads little else of an item. Its hooks are taken up with the field's own.
  for (const key of Object.keys(source)) {
    if (
      key in FIELD.properties &&
      !ITEM_KEYS.has(key) &&
      key !== 'diff_suppress_func' &&
      key !== 'validation'
    )
      draft.notes.passOver(`item_type.${key}`);
  }
  const { compare, ...item } = compact(convertType(source, draft));
  if (compare && !draft.isOutput) draft.field.compare = compare;
  return Object.keys(item).length === 1 ? (item.type ?? '') : item;
}

function convertChildren(sources: SourceField[], owner: Draft): FieldDefinition[] {
  const keyName = owner.source.type === 'Map' ? snakeCase(owner.source.key_name ?? '') : undefined;
  // A map's key may be repeated among its value's properties, where it is never sent.
  const { fields, drafts } = convertFields(
    sources.filter((source) => snakeCase(source.name ?? '') !== keyName),
    owner.notes,
    owner,
  );
  owner.children = drafts;
  return fields;
}

function usableName(name: string, notes: Notes): string {
  if (/^[A-Za-z]\w*$/.test(name)) return name;
  const usable = camelCase(name).replace(/^(?![a-z])/, 'field');
  notes.repair('renamed', `"${name}" cannot be a name in generated code, so it is ${usable}.`);
  return usable;
}

/** Magic Modules has several marks for a secret, and leaves some secrets without any. */
function markSecret({ source, field, name, liftedFrom, notes }: Draft): void {
  const marked = [source, source.item_type, source.value_type, ...liftedFrom.map((outer) => outer.source)];
  if (marked.some((one) => one?.sensitive || one?.write_only || one?.write_only_legacy))
    field.sensitive = true;
  // Its properties carry the mark.
  if (field.flatten_object) delete field.sensitive;
  // One whose name ends so is itself a twin, which hand-written code sends.
  const isTwin = source.write_only_legacy || (source.write_only && name.endsWith('Wo'));
  if (source.write_only && !isTwin) field.write_only = true;
  if (isTwin) notes.gap('write_only_legacy', 'The value is kept in state.');
  const isOpen = field.type === 'String' && !field.sensitive && !field.url_param_only;
  const hint = isOpen && secretHint(name, field.description);
  if (!hint) return;
  field.sensitive = true;
  notes.repair('assumed_secret', `It is now sensitive, as ${hint}`);
}

function convertField(source: SourceField, notes: Notes, owner: Draft | undefined): Draft {
  const name = usableName(source.name ?? '', notes);
  const apiName = source.api_name ?? source.name;
  const isLifted = owner?.field.flatten_object === true;
  const field: FieldDefinition = compact({
    name,
    description: prose(source.description ?? source.item_type?.description),
    ...Object.fromEntries(KEPT_KEYS.map((key) => [key, source[key]])),
    flatten_object: source.flatten_object === true && source.type === 'NestedObject',
    api_name: apiName === name ? undefined : apiName,
    min_version: (source.exact_version ?? source.min_version) === 'beta' ? ('beta' as const) : undefined,
    deprecation_message: prose(source.deprecation_message),
  });
  const defaultValue = typedDefault(source);
  if (defaultValue !== undefined) field.default_value = defaultValue;
  const draft: Draft = {
    source,
    name,
    field,
    parent: isLifted ? owner.parent : owner,
    children: [],
    liftedFrom: isLifted ? [...owner.liftedFrom, owner] : [],
    isOutput: owner?.isOutput === true || source.output === true || source.type === 'Fingerprint',
    notes,
  };
  if (draft.parent && field.url_param_only) {
    // Below the top level it can fill no URL, and only keeps the value out of the body.
    delete field.url_param_only;
    field.client_side = true;
  }
  notes.leftovers(source, FIELD);
  Object.assign(field, compact(convertType(source, draft)));
  markSecret(draft);
  // The official provider reads the whole map all the same, into effective_labels or effective_annotations.
  if (/^KeyValue(Labels|Annotations)$/.test(source.type ?? '')) delete field.ignore_read;
  for (const [winner, loser] of CONTRADICTIONS) {
    if (!field[winner] || !(loser in field)) continue;
    Reflect.deleteProperty(field, loser);
    notes.repair('contradiction', `It had both ${winner} and ${loser}; ${winner} was kept.`);
  }
  if (apiName?.includes('.')) notes.gap('api_name', `"${apiName}" is read as a path, not as one key.`);
  return draft;
}

/** `fields` is the list as it is written; `drafts` has flattened objects replaced by their properties. */
export function convertFields(
  sources: SourceField[],
  outer: Notes,
  owner?: Draft,
): { fields: FieldDefinition[]; drafts: Draft[] } {
  const parent = owner?.field.flatten_object ? owner.parent : owner;
  const converted = sources.flatMap((source) => {
    const notes = outer.on(source, { field: `${parent ? `${pathOf(parent)}.` : ''}${source.name ?? ''}` });
    if (!source.name) notes.refuse('missing-key', { key: 'name' });
    return source.name && isKept(source, sources, notes) ? [convertField(source, notes, owner)] : [];
  });
  return {
    fields: converted.map((draft) => draft.field),
    drafts: converted.flatMap((draft) => (draft.field.flatten_object ? draft.children : [draft])),
  };
}
