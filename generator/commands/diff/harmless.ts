// The changes that need no acknowledgement of their own. Any other change to the model does, whatever its key.
import { differ, type Pair } from './rules/rule.js';

export interface Harmless {
  /** Keys of the model, dotted where they are inside an object. */
  keys: string[];
  /** Which changes of the value. Defaults to all. */
  when?: (change: Pair<unknown>) => boolean;
  reason: string;
}

const isNew = ({ before }: Pair<unknown>) => before === undefined;
const isGone = ({ after }: Pair<unknown>) => after === undefined;
const itemsOf = (list: unknown) => (list ?? []) as object[];
const keepsAll = ({ before, after }: Pair<unknown>) =>
  itemsOf(before).every((old) => itemsOf(after).some((now) => !differ(old, now)));

/** A rule judges these keys of a list's items, and would not notice one that is added later. */
const onlyIn =
  (...judged: string[]) =>
  ({ before, after }: Pair<unknown>) => {
    const others = (list: unknown) =>
      itemsOf(list).flatMap((item) => Object.entries(item).filter(([key]) => !judged.includes(key)));
    return !differ(others(before), others(after));
  };

export const HARMLESS: Harmless[] = [
  {
    keys: ['description', 'displayName', 'deprecation', 'examples', 'incomplete', 'omitted', 'undocumented'],
    reason: 'Descriptions, deprecations, examples and the lists for `drift` change no request.',
  },
  { keys: ['connectedExamples', 'links'], reason: 'Only the docs show them.' },
  { keys: ['version'], reason: "A package's version says nothing of what it does." },
  {
    keys: ['id', 'file', 'path', 'location', 'overrideLocation', 'declaredAt', 'typeName'],
    reason: 'Users do not see where something is written, or whether its type has a name.',
  },
  {
    keys: ['type', 'references', 'implied', 'minVersion', 'apiVersion', 'api_version', 'baseUrls'],
    reason: 'A type or an API version acts only through the fields, URLs and checks that follow from it.',
  },
  {
    keys: ['resources', 'lookups', 'fields', 'item', 'name', 'rename', 'keyName', 'isSet'],
    reason: 'Rules report each resource and field that comes, goes, or has another name or type.',
  },
  {
    keys: ['expandHook', 'flattenHook', 'encoderHook', 'decoderHook'],
    reason: "A rule reports any change to a hook's code. Its file's name and its cases do not matter.",
  },
  {
    keys: ['required', 'output', 'immutable', 'enumValues', 'minItems', 'maxItems', 'constraints'],
    reason: 'Rules report what users may no longer write or update. Allowing more refuses nobody.',
  },
  {
    keys: ['validations'],
    when: onlyIn('regex', 'format', 'min', 'max', 'minLength', 'maxLength', 'forbiddenKeys', 'hint'),
    reason: 'A rule reports a stricter validation. A looser one refuses nobody.',
  },
  {
    keys: ['rules'],
    when: onlyIn('name', 'when', 'require', 'message', 'warning', 'optOut'),
    reason: 'A rule reports a stricter conditional rule. A looser one refuses nobody.',
  },
  {
    keys: ['defaultValue', 'defaultFrom', 'defaultFromApi', 'serverDefault', 'serverDefaultFrom'],
    reason: "Rules report a changed default. Accepting the server's own leaves what users set as it was.",
  },
  {
    keys: ['sensitive', 'ignoreRead'],
    when: isNew,
    reason: 'Rules report a field that becomes sensitive or is no longer read.',
  },
  {
    keys: ['fallback'],
    when: isNew,
    reason: 'A URL variable that gains a fallback was always given before.',
  },
  {
    keys: ['compare', 'readsBackAs', 'serverAdded', 'shared', 'stamp', 'unordered', 'listKey'],
    when: isGone,
    reason:
      'A rule reports an equivalence that is lost. A new one could hide a real change, so it is not here.',
  },
  {
    keys: ['idFormat', 'importFormats', 'iam.idFormat', 'iam.importFormats', 'iam.parentArgument'],
    reason:
      'Rules report an id that changes or can no longer be imported. A further import format refuses nobody.',
  },
  {
    keys: ['update', 'delete', 'list', 'iam'],
    when: (change) => isNew(change) || isGone(change),
    reason: 'Rules report a resource that loses its update, listing or IAM support, or is deleted otherwise.',
  },
  {
    keys: ['timeoutMinutes.create', 'timeoutMinutes.update', 'timeoutMinutes.delete', 'settleSeconds'],
    when: ({ before = 0, after = 0 }) => Number(after) > Number(before),
    reason: 'A longer wait fails nothing that passed.',
  },
  { keys: ['retryOn'], when: keepsAll, reason: 'Retrying a further error fails nothing that passed.' },
  {
    keys: ['scopes'],
    when: ({ before, after }) => keepsAll({ before, after }) && keepsAll({ before: after, after: before }),
    reason: 'The order of scopes means nothing.',
  },
];
