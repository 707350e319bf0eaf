// Turns the hooks of a field into declarative features where the behaviour is the same, and into gaps elsewhere.
import { textOf, variablesOf, type Value } from '../../../../core/index.js';
import type { FieldDefinition } from '../../../../compiler/keys/field.js';
import type { Draft } from './fields.js';
import { parseHook, textIn, type Hook } from './hook-names.js';
import { expandReference, keepReference, type Neighbours } from './references.js';
import { convertValidation } from './validations.js';

export interface HookScope {
  /** The product's and the resource's names, joined. */
  owner: string;
  selfLink: string;
  idFormat: string;
  neighbours: Neighbours;
}

/** Gives the field the hook's behaviour, or returns false if we have no equal of it there. */
type Restatement = (draft: Draft, hook: Hook, scope: HookScope) => boolean;

const holdsText = ({ type, item_type: item }: FieldDefinition) =>
  type === 'String' ||
  type === 'ResourceRef' ||
  (type === 'Array' && (item === 'String' || isReference(item)));
const isReference = (item: FieldDefinition['item_type']) =>
  typeof item === 'object' && item.type === 'ResourceRef';

const set = ({ field }: Draft, keys: FieldDefinition) => Boolean(Object.assign(field, keys));
const identifies = ({ parent, name }: Draft, { selfLink }: HookScope) =>
  !parent && selfLink.includes(`{{${name}}}`);

/** Only the first comparison of a field can hold, except that a name's is implied by others. */
const comparing =
  (compare: NonNullable<FieldDefinition['compare']>): Restatement =>
  ({ field }) => {
    if (
      compare === 'name' &&
      (field.name_format || field.type === 'ResourceRef' || isReference(field.item_type))
    )
      return true;
    const fits = holdsText(field) || field.type === 'Enum' || field.type === 'Time';
    if (!fits || (field.compare ?? compare) !== compare) return false;
    field.compare = compare;
    return true;
  };

/** It takes more spellings for the same than `name` does, so it replaces that. */
const byLastSegment: Restatement = (draft, hook, scope) =>
  comparing('name')(draft, hook, scope) &&
  set(draft, draft.field.name_format ? {} : { compare: 'last_segment' });

function shorten(draft: Draft): boolean {
  if (!holdsText(draft.field)) return false;
  if (draft.field.compare === 'name') delete draft.field.compare;
  return set(draft, { name_format: 'short' });
}

const sendOwnPath: Restatement = (draft, _hook, { selfLink, idFormat }) => {
  if (draft.parent || !holdsText(draft.field) || !idFormat.endsWith(`/{{${draft.name}}}`)) return false;
  delete draft.field.compare;
  return set(draft, { name_format: 'full', ...(idFormat !== selfLink && { name_pattern: idFormat }) });
};

const sendReference: Restatement = (draft, _hook, scope) =>
  expandReference(draft, variablesOf(scope.selfLink), scope.neighbours);

const readLastSegment: Restatement = (draft, hook, scope) => {
  if (identifies(draft, scope) && (draft.field.name_format || !holdsText(draft.field))) return true;
  if (draft.isOutput || identifies(draft, scope)) return shorten(draft);
  // Shortening would change what is sent. State keeps the user's spelling anyway.
  return comparing('name')(draft, hook, scope);
};

const readIdFromName: Restatement = (draft) =>
  !draft.parent &&
  shorten(draft) &&
  set(draft, (draft.field.api_name ?? draft.name) === 'name' ? {} : { read_name: 'name' });

/** A reply that lacks the value counts as holding `value`. */
function readEmptyAs(draft: Draft, value: unknown): boolean {
  if (typeof value === 'object') return false;
  if (!value) return true;
  const zero = { number: '0', boolean: 'false' }[typeof value as string] ?? '';
  return set(draft, { reads_back_as: { [textOf(value as Value)]: [zero] } });
}

const emptyIsDefault: Restatement = (draft, hook) => {
  const value = textIn(hook);
  const { type, default_value: ownDefault } = draft.field;
  if (value === undefined || (type !== 'String' && type !== 'Enum')) return false;
  return readEmptyAs(draft, value) && set(draft, ownDefault === undefined ? { server_default: value } : {});
};

const isJson: Restatement = ({ field }) => field.type === 'Json';

const EXPANDERS = new Map<string, Restatement>([
  ['resource_from_self_link', shorten],
  ['shortname_to_url', sendOwnPath],
  ['resourceref_with_validation', sendReference],
  ['array_resourceref_with_validation', sendReference],
  ['json_schema', isJson],
  ['json_value', isJson],
]);

const FLATTENERS = new Map<string, Restatement>([
  ['name_from_self_link', readLastSegment],
  ['id_from_name', readIdFromName],
  ['default_if_empty', (draft) => readEmptyAs(draft, draft.field.default_value)],
  ['json_schema', isJson],
  ['float64_to_int', ({ field }) => field.type === 'Integer'],
]);

const COMPARISONS = new Map<string, Restatement>([
  ['CompareSelfLinkOrResourceName', comparing('name')],
  ['CompareSelfLinkRelativePaths', comparing('name')],
  ['CompareResourceNames', byLastSegment],
  ['ProjectNumberDiffSuppress', comparing('name')],
  ['ProjectIDDiffSuppress', comparing('name')],
  ['CaseDiffSuppress', comparing('case')],
  ['CompareCaseInsensitive', comparing('case')],
  ['DurationDiffSuppress', comparing('duration')],
  ['Base64DiffSuppress', comparing('base64')],
  ['LastSlashDiffSuppress', comparing('trailing_slash')],
  ['EmptyOrDefaultStringSuppress', emptyIsDefault],
  // Nothing and zero are always the same here, unless an empty object is declared to mean something.
  ['EmptyOrFalseSuppressBoolean', ({ field }) => field.type === 'Boolean'],
  ['EmptyOrUnsetBlockDiffSuppress', ({ field }) => !field.allow_empty_object],
]);

const SET_HASHES = new Map<string, Restatement>([
  ['SelfLinkNameHash', comparing('name')],
  ['SelfLinkRelativePathHash', comparing('name')],
  ['CaseInsensitiveHash', comparing('case')],
]);

const NORMALISES_JSON =
  /^func\(v interface\{\}\) string \{ s, _ := structure\.NormalizeJsonString\(v\); return s \}$/;

/**
 * An unknown hook on an id that is read back short most likely builds the resource's path, so that is sent. It
 * still counts as a gap, unless it is named for its resource and `name`.
 */
function expanderFor(hook: Hook, { source }: Draft, scope: HookScope): Restatement | undefined {
  const known = EXPANDERS.get(hook.name);
  if (known || parseHook(source.custom_flatten ?? '').name !== 'name_from_self_link') return known;
  const isCertain = hook.name.replaceAll('_', '') === `${scope.owner}name`.toLowerCase();
  return (draft) => sendOwnPath(draft, hook, scope) && isCertain;
}

export function convertFieldHooks(draft: Draft, scope: HookScope): void {
  const { source, field, notes } = draft;
  const convert = (
    kind: string,
    written: string | undefined,
    find: (hook: Hook) => Restatement | undefined,
  ) => {
    if (!written) return;
    const hook = parseHook(written);
    if (find(hook)?.(draft, hook, scope)) notes.convert(kind, hook.name, written);
    else notes.gap(kind, hook.label, written);
  };
  const isJsonHook = (written = '') => /^json_(schema|value)$/.test(parseHook(written).name);
  if (
    field.type === 'String' &&
    isJsonHook(source.custom_flatten) &&
    (draft.isOutput || isJsonHook(source.custom_expand))
  )
    field.type = 'Json';
  // Magic Modules never calls these hooks where a field is not sent, or not read.
  if (source.custom_expand && (draft.isOutput || field.url_param_only))
    notes.passOver('custom_expand (never sent)');
  else convert('custom_expand', source.custom_expand, (hook) => expanderFor(hook, draft, scope));
  if (source.custom_flatten && field.url_param_only) notes.passOver('custom_flatten (never read)');
  else convert('custom_flatten', source.custom_flatten, (hook) => FLATTENERS.get(hook.name));
  keepReference(draft, scope.neighbours);
  for (const written of [source.diff_suppress_func, source.item_type?.diff_suppress_func])
    convert('diff_suppress_func', written, (hook) => COMPARISONS.get(hook.name));
  convert('set_hash_func', source.set_hash_func, (hook) => SET_HASHES.get(hook.name));
  if (NORMALISES_JSON.test(source.state_func ?? '') && (field.type === 'Json' || field.type === 'String')) {
    notes.recognise('NormalizeJsonString');
    if (field.type === 'String') field.compare = 'json';
  } else convert('state_func', source.state_func, () => undefined);
  for (const validation of [source.validation, source.item_validation, source.item_type?.validation])
    convertValidation(validation, field, notes);
}
